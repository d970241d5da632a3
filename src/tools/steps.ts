// The steps of a scenario: calls of other tools inside `run_playtest`.

import { describeError, ToolError, within } from "../errors.ts";
import type { Step } from "../playtest/verdict/steps.ts";
import { RunningCall } from "./call.ts";
import { checkWindowGate } from "./gate.ts";
import { flatten } from "./output/render.ts";
import type { Arguments, Invocation, ToolCall } from "./tool.ts";

export type Resolve = (name: string, args: Arguments) => Invocation;

const PLAYING = ["interact", "simulate_mouse_input", "simulate_keyboard_input", "character_navigation", "run_luau"];

function inPlaytest(invocation: Invocation, { location: { window } }: ToolCall): Invocation {
  const { tool, studio, context } = invocation;
  if (tool.kind !== "read" && !PLAYING.includes(tool.name)) {
    throw new ToolError(`a step is a read, wait_for, or one of: ${PLAYING.join(", ")}.`);
  }
  if (![undefined, window.id, window.placeName].includes(studio) || (tool.kind !== "read" && context === "edit")) {
    throw new ToolError("a step runs in the playtest. Leave studio and context out, or name the server or a client.");
  }
  checkWindowGate([tool], [window]);
  // Left to choose, it would go to the edited place if the playtest had ended.
  const chosen = context === "auto" && (tool.scope ?? "any") === "any" ? "server" : context;
  return { ...invocation, studio: window.id, context: chosen };
}

async function runInside({ resources, client, signal }: ToolCall, invocation: Invocation): ReturnType<Step["run"]> {
  const { tool, args } = invocation;
  const call = new RunningCall(invocation, resources, { ...client, signal });
  try {
    if (!("run" in tool)) throw new Error(`${tool.name} can't be a step.`);
    await call.admit();
    const { body, extras } = flatten(await tool.run(args, call), call);
    return { text: body, failed: extras.isError === true, pictures: extras.pictures ?? [] };
  } catch (error) {
    return { text: describeError(error), failed: true, pictures: [] };
  }
}

/** Checks them all before anything starts. Each still passes the gate when its turn comes. */
export function prepareSteps(
  call: ToolCall,
  given: { tool: string; arguments?: Arguments | undefined }[],
  resolve: Resolve,
): Step[] {
  return given.map((one, index): Step => {
    const invocation = within(`steps[${index}] (${one.tool})`, () =>
      inPlaytest(resolve(one.tool, one.arguments ?? {}), call),
    );
    return { tool: invocation.tool.name, run: () => runInside(call, invocation) };
  });
}
