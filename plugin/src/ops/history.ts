import type { Operation } from "../executor/operation";
import { fail } from "../model/failure";
import { done, inRecording, type PastStep, undone } from "../model/history";
import { Paths } from "../model/paths";
import { readSource, writeSource } from "../model/scripts";
import { type Direction, moveStudio, nextInStudio } from "../model/studio-history";
import { readable } from "../model/text";
import type { HistoryResult } from "../protocol";

const opposite = (direction: Direction): Direction => (direction === "undo" ? "redo" : "undo");
const stacksFor = (direction: Direction): [from: PastStep[], to: PastStep[]] =>
  direction === "undo" ? [done, undone] : [undone, done];

/** Catches up with steps of ours that the user has undone or redone in Studio. */
function followUser(direction: Direction): void {
  const [from, to] = stacksFor(direction);
  const [passed, pending] = [nextInStudio(opposite(direction)), nextInStudio(direction)];
  const passedAt = from.findIndex(({ name, inStudio }) => inStudio && name === passed);
  const pendingAt = from.findIndex(({ name, inStudio }) => inStudio && name === pending);
  const first = passedAt !== -1 ? passedAt : pendingAt + 1;
  if (passedAt === -1 && pendingAt === -1) return;
  for (let at = from.size() - 1; at >= first; at--) {
    const past = from[at];
    if (!past.inStudio) continue;
    // Studio may have left the step's script texts as they were, and those are still ours to restore.
    if (direction === "undo" && [...past.step.scripts].some(([target, { after }]) => isShowing(target, after))) {
      past.step.entries.clear();
      past.inStudio = false;
      past.above = pending;
    } else {
      from.remove(at);
      to.push(past);
    }
  }
}

const isShowing = (target: LuaSourceContainer, text: string): boolean =>
  target.IsDescendantOf(game) && readSource(target) === text;

function checkScripts({ name, step }: PastStep, direction: Direction, paths: Paths): void {
  for (const [target, { before, after }] of step.scripts) {
    if (!target.IsDescendantOf(game) || [before, after].includes(readSource(target))) continue;
    const loss = `To ${direction} "${name}" would overwrite that`;
    fail(
      "protected",
      `${paths.print(target)} has changed since. ${loss}, so nothing was done. Pass force: true to go ahead.`,
    );
  }
}

/** Studio's history may not cover script text. Returns the paths of the step's scripts. */
function restoreScripts({ step }: PastStep, direction: Direction, paths: Paths): string[] {
  const restored: string[] = [];
  for (const [target, { before, after }] of step.scripts) {
    if (!target.IsDescendantOf(game)) continue;
    const [path, current, text] = [paths.print(target), readSource(target), direction === "undo" ? before : after];
    if (current !== text) writeSource(target, path, current, text);
    restored.push(path);
  }
  return restored;
}

function replay({ step: { entries } }: PastStep, direction: Direction): void {
  if (direction === "redo") for (const entry of entries) entry.redo();
  else for (let at = entries.size() - 1; at >= 0; at--) entries[at].undo();
}

function moveTree(past: PastStep, direction: Direction): void {
  if (!past.inStudio) {
    replay(past, direction);
  } else if (nextInStudio(direction) === past.name) {
    moveStudio(direction);
    if (nextInStudio(direction) === past.name) fail("engine", `Studio did not ${direction} "${past.name}".`);
  } else {
    // Any recording clears Studio's redo list, even that of a run_luau that changed nothing.
    past.inStudio = inRecording(past.name, () => replay(past, direction));
  }
}

/** Whether the step is next in line, with nothing of the user's in between. */
function isNext(past: PastStep, direction: Direction): boolean {
  if (past.inStudio && nextInStudio(direction) === past.name) return true;
  const untouched = nextInStudio("undo") === past.above || nextInStudio("undo") === undefined;
  return untouched && (!past.inStudio || (direction === "redo" && past.step.complete && !past.rolledBack));
}

function moveOthers(direction: Direction, force: boolean, ours: PastStep | undefined): HistoryResult {
  const name = nextInStudio(direction);
  if (name === undefined) {
    if (!ours || direction === "redo") return { scripts: [] };
    fail("unavailable", `Studio's history does not offer "${ours.name}" now. If a playtest is running, stop it first.`);
  }
  if (!force) {
    const whose = "the user's, another plugin's, or from before this plugin loaded";
    fail(
      "protected",
      `The step to ${direction} is "${readable(name)}", which is ${whose}. Pass force: true to ${direction} it.`,
    );
  }
  moveStudio(direction);
  return { step: readable(name), scripts: [] };
}

export const history: Operation<"history"> = {
  access: "tree",
  run: ({ direction, force }, call) => {
    followUser("undo");
    followUser("redo");
    const [from, to] = stacksFor(direction);
    for (;;) {
      const past: PastStep | undefined = from[from.size() - 1];
      if (!past || !isNext(past, direction)) return moveOthers(direction, force, past);
      if (!force) checkScripts(past, direction, new Paths(call.breathe));
      moveTree(past, direction);
      // Printing paths must not be interrupted halfway through a step.
      const paths = new Paths(() => {});
      const [ok, scripts] = pcall(restoreScripts, past, direction, paths);
      if (!ok) {
        moveTree(past, opposite(direction));
        pcall(restoreScripts, past, opposite(direction), paths);
        throw scripts;
      }
      from.pop();
      to.push(past);
      past.above = nextInStudio("undo");
      if (!past.rolledBack) return { step: past.name, scripts };
    }
  },
};
