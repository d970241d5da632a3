/**
 * TestEZ's own entry stops at the first spec that does not load, and tells nothing until the last test has ended.
 * So this loads the specs, and gives them to its planner and its runner.
 */
export const TEST_EZ = `
local load = if input.inEdit then freshRequire else require
local specOf, loading, session = {}, nil, nil

-- From the spec up, as TestEZ wants it. An init.spec stands for its folder.
local function pathOf(spec)
	local path, at = {}, if spec.Name == "init.spec" then spec.Parent else spec
	while at and at ~= game do
		table.insert(path, (string.gsub(at.Name, "%.spec$", "")))
		at = at.Parent
	end
	return path
end

local function loadSpecs()
	local modules = {}
	for _, fullName in input.specs do
		local specs = withFullName(fullName, "ModuleScript")
		if #specs == 0 then addFailure(fullName, nil, fullName .. ABSENT) end
		for _, spec in specs do
			local path, order = pathOf(spec), ""
			for _, name in path do order = string.lower(name) .. " " .. order end
			loading = fullName
			local ok, method = pcall(load, spec)
			if not ok then
				addFailure(fullName, nil, method)
			elseif type(method) ~= "function" then
				addFailure(fullName, nil, "A TestEZ spec returns a function, and this returns a " .. typeof(method) .. ".")
			else
				specOf[method] = fullName
				table.insert(modules, { method = method, path = path, pathStringForSorting = order })
			end
		end
	end
	loading = nil
	return modules
end

-- Gives each node below a plan or a result its spec, and the words that the spec has for it.
local function visit(parent, see, spec, words)
	for _, node in parent.children do
		local plan = node.planNode or node
		local own = if specOf[plan.callback] or not plan.callback and plan.type ~= "It" then nil
			else (if words then words .. " " else "") .. tostring(plan.phrase)
		see(node, plan, specOf[plan.callback] or spec, own)
		visit(node, see, specOf[plan.callback] or spec, own)
	end
end

local function run()
	local TestEZ = loadFramework(load)
	local plan = TestEZ.TestPlanner.createPlan(loadSpecs())
	visit(plan, function(_, node, spec, words)
		if input.name and node.type == "It" and not string.find(string.lower(words), string.lower(input.name), 1, true) then
			node.modifier = "Skip"
		end
	end)
	-- The session holds the results so far. The runner makes it first of all, and shows it to nobody.
	local newSession = TestEZ.TestSession.new
	function TestEZ.TestSession.new(...)
		TestEZ.TestSession.new = newSession
		session = newSession(...)
		return session
	end
	TestEZ.TestRunner.runPlan(plan)
end

local function collect(stuck)
	local hang = { spec = loading }
	if session then
		report.focused = session.hasFocusNodes
		visit(session.results, function(node, plan, spec, words)
			if node == session.nodeStack[#session.nodeStack] then hang = { spec = spec, test = words } end
			if #node.errors > 0 then
				addFailure(spec, words, node.errors[1])
			elseif plan.type == "It" and node.status == "Success" then
				report.passed += 1
			elseif plan.type == "It" and node.status == "Skipped" then
				report.skipped += 1
			end
		end)
	end
	if stuck then addFailure(hang.spec, hang.test, debug.traceback(stuck), true) end
end
`;
