import { describeError } from "../errors.ts";
import type { Caller } from "../studio/caller.ts";

/**
 * For a write that succeeded and sent no change to the edited place. As a step of its own, it keeps the next `undo`
 * from taking the write before it. A plugin before 0.2.0 does nothing with it.
 */
export async function recordEmptyStep(caller: Caller): Promise<void> {
  // A play server that was not paired with its window has no edited place.
  if (!caller.location.window.contexts.includes("edit")) return;
  await caller.ask("change", { changes: [] }, { context: "edit" }).catch((error: unknown) => {
    caller.notes.add(`This call is not an undo step, so undo would take the one before: ${describeError(error)}`);
  });
}
