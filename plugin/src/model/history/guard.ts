// What `undo` and `redo` refuse unless they are forced.

import { fail } from "../failure";
import type { Paths } from "../paths";
import { readSource } from "../scripts";
import { readable } from "../text";
import type { Step } from "./step";
import type { Direction } from "./studio";
import { type Client, done, MEGABYTES_KEPT, type OwnPast, type Past, STEPS_KEPT, undone } from "./timeline";

export const BOUND = `nikmcp keeps its last ${STEPS_KEPT} steps, or fewer if they hold over ${MEGABYTES_KEPT} MB`;

export function refuseOthers({ kind, name }: Past, direction: Direction): never {
  const step = `The step to ${direction} is "${readable(name)}"`;
  if (kind === "forgotten") {
    const offer = "Pass force: true to let Studio undo it, which may leave out script text.";
    fail("limit", `${step}, which is too far back: ${BOUND}. ${offer}`);
  }
  const whose = "the user's, another plugin's, or from before this plugin loaded";
  fail("protected", `${step}, which is ${whose}. Pass force: true to ${direction} it.`);
}

/** A client with steps of its own further down meant one of those. One with none, such as the command line, did not. */
export function checkOwner(past: OwnPast, direction: Direction, caller: Client): void {
  const isCallers = (one: Past): boolean =>
    one.kind === "own" && (one.client.id === caller.id || (direction === "redo" && one.undoneBy?.id === caller.id));
  if (isCallers(past) || !(direction === "undo" ? done : undone).some(isCallers)) return;
  const whose = `The step to ${direction} is "${past.name}", by another client (${readable(past.client.name)})`;
  fail("protected", `${whose}. Yours is below it, so nothing was done. Pass force: true to ${direction} theirs.`);
}

/** Whether the step has put that text into the script, or found it there. */
export function isTextOf(step: Step, target: LuaSourceContainer, text: string): boolean {
  const write = step.scripts.get(target);
  return write ? text === write.from || text === write.to : text === step.holders.texts.get(target);
}

export function checkUntouched(
  name: string,
  step: Step,
  direction: Direction,
  paths: Paths,
  breathe: () => void,
): void {
  const refuse = (what: string, loss: string): never => {
    const outcome = `To ${direction} "${name}" would ${loss}, so nothing was done`;
    fail("protected", `${what} has changed since. ${outcome}. Pass force: true to go ahead.`);
  };
  for (const target of step.holders.scriptsLeaving(direction, breathe)) {
    if (isTextOf(step, target, readSource(target)) || step.keepsInPlace(target, direction)) continue;
    refuse(paths.print(target), "remove it");
  }
  for (const [target] of step.scripts) {
    breathe();
    if (!target.IsDescendantOf(game) || isTextOf(step, target, readSource(target))) continue;
    refuse(paths.print(target), "overwrite that");
  }
  const aspect = step.journal.changedSince(direction);
  if (aspect) refuse(`The ${readable(aspect.name)} of ${paths.print(aspect.instance)}`, "overwrite that");
}
