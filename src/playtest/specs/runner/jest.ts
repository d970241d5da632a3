/** Runs each project through Jest's `runCLI`, with a reporter that keeps what a run that never ends has got to. */
export const JEST = String.raw`
local runs = {}

local function newReporter(state)
	local reporter = {}
	function reporter:onTestFileStart(test) state.current = test.script end
	function reporter:onTestFileResult(test, file, results)
		state.current, state.results, state.scripts[file] = nil, results, test.script
	end
	local module = Instance.new("ModuleScript")
	module.Source = "return { new = function(_, options) return options.make() end }"
	return { reporter = module, options = { make = function() return reporter end } }
end

local function describe(thrown)
	if type(thrown) ~= "table" or not thrown.message then return tostring(thrown) end
	local message, stack = tostring(thrown.message), tostring(thrown.stack or "")
	return if string.find(stack, message, 1, true) then stack else message .. "\n" .. stack
end

local function run()
	local compiles, chunk = pcall(loadstring, "return")
	compiles = compiles and chunk ~= nil
	if not compiles and not pcall(function() debug.loadmodule(Instance.new("ModuleScript")) end) then
		report.unable = "Jest loads modules with loadstring, which a client never has, and a server only with ServerScriptService.LoadStringEnabled."
		return
	end
	local Jest = loadFramework(if compiles then freshRequire else require)
	for _, project in input.projects do
		local folders = withFullName(project.folder, "Instance")
		if #folders == 0 then addFailure(nil, nil, project.folder .. ABSENT) end
		for _, folder in folders do
			local state = { folder = folder, scripts = {} }
			table.insert(runs, state)
			local status, outcome = Jest.runCLI(folder, {
				ci = true,
				bail = 0,
				passWithNoTests = true,
				config = project.config,
				reporters = { newReporter(state) },
				testNamePattern = input.pattern,
				testPathPattern = { project.paths },
			}, { folder }):awaitStatus()
			if status == "Resolved" then
				state.results, state.ended = outcome.results, true
			else
				addFailure(nil, nil, describe(outcome))
			end
		end
	end
end

local function collectFile(file, spec)
	local before = #report.failures
	for _, test in file.testResults do
		if test.status == "passed" then
			report.passed += 1
		elseif test.status == "failed" then
			addFailure(spec, test.fullName, test.failureMessages[1] or "It failed.")
			report.failures[#report.failures].title = readable(test.title)
		else
			report.skipped += 1
		end
	end
	if file.testExecError then
		addFailure(spec, nil, describe(file.testExecError))
	elseif #report.failures == before and file.failureMessage and file.failureMessage ~= "" then
		addFailure(spec, nil, file.failureMessage)
	end
end

local function collect(stuck)
	for _, state in runs do
		local before, files = #report.failures, if state.results then state.results.testResults else {}
		-- A release without custom reporters tells only the path, which starts with the folder's own name.
		local above = string.sub(state.folder:GetFullName(), 1, -#state.folder.Name - 1)
		for _, file in files do
			local spec = state.scripts[file]
			collectFile(file, if spec then spec:GetFullName() else above .. string.gsub(file.testFilePath, "/", "."))
		end
		if state.ended and #files > 0 and not state.results.success and #report.failures == before then
			addFailure(nil, nil, "Jest failed the run although no test failed, as it does for an obsolete snapshot.")
		end
	end
	if not stuck then return end
	local spec, traces = runs[#runs] and runs[#runs].current, {}
	for thread in sleepers do
		local trace = debug.traceback(thread)
		if spec and string.find(trace, spec:GetFullName() .. ":", 1, true) then table.insert(traces, trace) end
	end
	addFailure(spec and spec:GetFullName(), nil, if #traces == 1 then traces[1] else "", true)
end
`;
