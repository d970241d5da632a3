// The Luau that runs one framework's specs in Studio, and what it sends back.

import type { FrameworkName } from "../frameworks.ts";
import { FRESH_REQUIRE } from "./fresh-require.ts";
import { JEST } from "./jest.ts";
import { TEST_EZ } from "./test-ez.ts";

export interface RawFailure {
  /** The spec's full name, if the failure belongs to one. */
  spec?: string;
  /** Absent for a spec that failed outside its tests. */
  test?: string;
  /** The last words of `test`, as the spec has them. */
  title?: string;
  /** The message, then its trace. */
  text: string;
  hung?: boolean;
}

export interface Report {
  passed: number;
  skipped: number;
  failures: RawFailure[];
  focused?: boolean;
  /** Why the framework can't run in this context. */
  unable?: string;
}

const START = `
local report = { passed = 0, skipped = 0, failures = {} }

local function readable(value)
	local text = string.sub(tostring(value), 1, 20000)
	local valid, bad = utf8.len(text)
	while not valid do
		text = string.sub(text, 1, bad - 1) .. "?" .. string.sub(text, bad + 1)
		valid, bad = utf8.len(text)
	end
	return text
end

local function addFailure(spec, test, text, hung)
	table.insert(report.failures, { spec = spec and readable(spec), test = test and readable(test), text = readable(text), hung = hung })
end

local families = {}
local function childrenNamed(parent, name)
	if not families[parent] then
		local family = {}
		for _, child in parent:GetChildren() do
			-- Some of the engine's services refuse to be read.
			local isOpen, childName = pcall(function() return child.Name end)
			if isOpen then
				family[childName] = family[childName] or {}
				table.insert(family[childName], child)
			end
		end
		families[parent] = family
	end
	return families[parent][name] or {}
end

-- Names can hold dots, and siblings can share one.
local function withFullName(fullName, className, parent, found)
	found = found or {}
	for dot in string.gmatch(fullName, "()%.") do
		for _, child in childrenNamed(parent or game, string.sub(fullName, 1, dot - 1)) do
			withFullName(string.sub(fullName, dot + 1), className, child, found)
		end
	end
	for _, child in childrenNamed(parent or game, fullName) do
		if child:IsA(className) then table.insert(found, child) end
	end
	return found
end

local ABSENT = " is not in the running game: it is not Archivable, or a script has moved it."
local function loadFramework(load)
	return load(withFullName(input.framework, "ModuleScript")[1] or error(input.framework .. ABSENT, 0))
end
`;

/** A framework's part has defined `run`, and `collect`, which gets the thread of a run that has not ended. */
const END = `
local ended = false
local worker = task.spawn(function()
	local ok, problem = xpcall(run, function(thrown) return debug.traceback(tostring(thrown)) end)
	if not ok then addFailure(nil, nil, problem) end
	ended = true
end)
local deadline = os.clock() + input.seconds
while not ended and os.clock() < deadline do task.wait() end
collect(if ended then nil else worker)
if not ended then task.cancel(worker) end
return game:GetService("HttpService"):JSONEncode(report)`;

/** A string literal, in which no byte can end it or be read as code. */
const literal = (text: string): string =>
  `"${Buffer.from(text)
    .toString("latin1")
    .replace(/[^\w .,:/]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`)}"`;

export const runnerCode = (framework: FrameworkName, input: object): string =>
  [
    `local input = game:GetService("HttpService"):JSONDecode(${literal(JSON.stringify(input))})`,
    START,
    FRESH_REQUIRE,
    framework === "Jest" ? JEST : TEST_EZ,
    END,
  ].join("\n");
