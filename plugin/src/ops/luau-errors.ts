// What an error in the user's Luau says of where it was raised.

import { readable } from "../model/text";

/** What errors call the user's code, as in `run_luau:3: …`. */
export const CHUNK_NAME = "run_luau";

const MAX_FRAMES = 20;
/** The name that all of the plugin's own frames start with. */
const PLUGIN = `${debug.info(1, "s")[0].match("^[^.]*")[0]}.`;

export interface LuauError {
  error: string;
  stack?: string[];
}

let passing: { thrown: unknown; trace: string } | undefined;

/** An error handler for where an error is caught only to be thrown again, which would lose its inner frames. */
export function noteTrace(thrown: unknown): unknown {
  if (passing?.thrown !== thrown) passing = { thrown, trace: debug.traceback() };
  return thrown;
}

/** The engine's own errors carry no line, so the stack supplies it. */
export function withStack(message: string, trace: string): LuauError {
  const frames = trace
    .split("\n")
    .filter((frame) => frame.find(":%d+")[0] !== undefined && frame.sub(1, PLUGIN.size()) !== PLUGIN)
    .filter((frame) => frame.find("MCP_RuntimeAgent", 1, true)[0] === undefined);
  const position = frames[0]?.match("^.*:%d+")[0];
  const isPlaced = position === undefined || message.find("^[^\n]-:%d+: ")[0] !== undefined;
  const stack = frames.move(0, math.min(frames.size(), MAX_FRAMES) - 1, 0, []).map(readable);
  if (frames.size() > MAX_FRAMES) stack.push("…");
  return { error: readable(isPlaced ? message : `${position}: ${message}`), stack };
}

/** Runs where the error was raised. */
export function describeError(thrown: unknown): LuauError {
  const trace = passing && passing.thrown === thrown ? passing.trace : debug.traceback();
  passing = undefined;
  const inner = typeIs(thrown, "table") ? rawget(thrown, "message") : undefined;
  return withStack(tostring(inner ?? thrown), trace);
}
