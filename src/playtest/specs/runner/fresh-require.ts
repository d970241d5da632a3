/**
 * Defines `freshRequire`, for where there is `loadstring`. Edit outlives a run, so each run gets modules, `_G` and
 * `shared` of its own, and its waits and delays end with it. `sleepers` are the threads that are in such a wait.
 */
export const FRESH_REQUIRE = `
local runner, inherited = coroutine.running(), getfenv()
local sleepers = {}
local function isOver() return coroutine.status(runner) == "dead" end

local function endingWithRun(sleep)
	return function(seconds)
		sleepers[coroutine.running()] = true
		local waited, now = sleep(seconds)
		sleepers[coroutine.running()] = nil
		if isOver() then coroutine.yield() end
		if now then return waited, now end
		return waited
	end
end

local globals = { _G = {}, shared = {}, task = table.clone(task), wait = endingWithRun(wait) }
setmetatable(globals, { __index = inherited })
globals.task.wait = endingWithRun(task.wait)
function globals.task.delay(seconds, work, ...)
	if type(work) ~= "function" then return task.delay(seconds, work, ...) end
	return task.delay(seconds, function(...) if not isOver() then work(...) end end, ...)
end

local function bind(chunk, own) return setfenv(chunk, setmetatable(own, { __index = globals })) end

-- Source can lag behind what the editor shows.
local function compile(module)
	local isEdited = input.inEdit and module:IsDescendantOf(game)
	local text = if isEdited then game:GetService("ScriptEditorService"):GetEditorSource(module) else module.Source
	local chunk, problem = loadstring(text, "=" .. module:GetFullName())
	return chunk or error(problem, 0)
end

-- Jest compiles each module itself, from Source and under its full name, and would drop the text of a syntax error.
function globals.loadstring(text, name)
	for _, module in withFullName(name or "", "ModuleScript") do
		if module.Source == text then return bind(compile(module), {}) end
	end
	local chunk, problem = loadstring(text, name)
	return chunk and bind(chunk, {}), problem
end

local function follow(path, from)
	local steps = string.split(path, "/")
	local starts = { ["."] = from.Parent, [".."] = from.Parent.Parent, ["@self"] = from, ["@game"] = game }
	local at = starts[table.remove(steps, 1)]
	for _, step in steps do
		if at and step ~= "" and step ~= "." then at = if step == ".." then at.Parent else at:FindFirstChild(step) end
	end
	return at or error('require("' .. path .. '") leads to nothing', 3)
end

local loaded = {}
local function freshRequire(module)
	if typeof(module) ~= "Instance" or not module:IsA("ModuleScript") then return require(module) end
	while loaded[module] and loaded[module].loader do
		if loaded[module].loader == coroutine.running() then error(module:GetFullName() .. " was required recursively", 3) end
		globals.task.wait()
	end
	if loaded[module] then return loaded[module].value end
	local chunk = bind(compile(module), {
		script = module,
		require = function(target) return freshRequire(if type(target) == "string" then follow(target, module) else target) end,
	})
	loaded[module] = { loader = coroutine.running() }
	local results = table.pack(xpcall(chunk, function(thrown) return debug.traceback(tostring(thrown)) end))
	loaded[module] = nil
	if not results[1] then error(results[2], 0) end
	if results.n ~= 2 then error(module:GetFullName() .. " did not return exactly one value", 0) end
	loaded[module] = { value = results[2] }
	return results[2]
end
`;
