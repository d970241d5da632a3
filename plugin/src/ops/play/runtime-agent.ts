// A plugin has its own require cache. Only a real script of the game sees the modules that the game has loaded.

import type { Call } from "../../executor/operation";
import { fail } from "../../model/failure";

/** A bindable copies tables, drops mixed keys and refuses cycles, so tables cross it as lists of keys and values. */
const SOURCE = `
local stoppers = {}

local function flatten(value, open)
	if type(value) == "function" or type(value) == "thread" then return tostring(value) end
	if type(value) ~= "table" then return value end
	if open[value] then return "(a table that contains itself)" end
	open[value] = true
	local flat = {}
	for key, item in next, value do
		table.insert(flat, flatten(key, open))
		table.insert(flat, flatten(item, open))
	end
	open[value] = nil
	return flat
end

script:WaitForChild("Run").OnInvoke = function(module, stopReason)
	if stopReason then
		if stoppers[module] then stoppers[module](stopReason) end
		return
	end
	local report, waiting = { lines = {} }, nil
	local function printer(show, prefix)
		return function(...)
			local words = table.pack(...)
			for index = 1, words.n do words[index] = tostring(words[index]) end
			local line = table.concat(words, " ")
			show(line)
			if stoppers[module] then table.insert(report.lines, prefix .. line) end
		end
	end
	local function finish(ok, result)
		report[if ok then "values" else "error"] = result
		stoppers[module] = nil
		if waiting then task.spawn(waiting) end
	end
	local thread = coroutine.create(function()
		finish(xpcall(function()
			return flatten(table.pack(require(module)(printer(print, ""), printer(warn, "warning: "))), {})
		end, function(thrown)
			report.trace = debug.traceback()
			return tostring(type(thrown) == "table" and rawget(thrown, "message") or thrown)
		end))
	end)
	stoppers[module] = function(reason)
		-- Expected to throw if the thread has just ended.
		pcall(task.cancel, thread)
		finish(false, reason)
	end
	task.spawn(thread)
	if stoppers[module] then
		waiting = coroutine.running()
		coroutine.yield()
	end
	return report
end
`;

export interface AgentReport {
  lines: string[];
  /** As `table.pack` makes them. */
  values?: object;
  error?: string;
  trace?: string;
}

let door: BindableFunction | undefined;

/** Made on first use, in the running game only. */
function openDoor(call: Call): BindableFunction {
  if (door?.IsDescendantOf(game)) return door;
  const onServer = call.context === "server";
  const home = onServer
    ? game.GetService("ServerScriptService")
    : game.GetService("Players").LocalPlayer.FindFirstChildOfClass("PlayerScripts");
  if (!home) fail("unavailable", "The player has no PlayerScripts yet, so nothing ran. Try again.");
  const agent = new Instance(onServer ? "Script" : "LocalScript");
  agent.Name = "MCP_RuntimeAgent";
  agent.Archivable = false;
  agent.Source = SOURCE;
  door = new Instance("BindableFunction");
  door.Name = "Run";
  door.Parent = agent;
  // It starts as soon as it has a parent.
  agent.Parent = home;
  return door;
}

function revive(value: unknown): unknown {
  if (!typeIs(value, "table")) return value;
  const flat = value as defined[];
  const revived = new Map<unknown, unknown>();
  for (let at = 0; at < flat.size(); at += 2) revived.set(revive(flat[at]), revive(flat[at + 1]));
  return revived;
}

/** Yields until the module's function has ended, or the call has. */
export function runBesideGame(holder: ModuleScript, call: Call): AgentReport {
  const agent = openDoor(call);
  call.onAbort((reason) => agent.Invoke(holder, `The code was stopped before its end: ${reason}`));
  const report = agent.Invoke(holder) as AgentReport;
  return { ...report, values: revive(report.values) as object | undefined };
}
