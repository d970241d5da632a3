import type { Change } from "../../plugin/src/protocol/index.d.ts";
import type { Caller } from "../studio/caller.ts";
import { applyChanges } from "./changes.ts";

/** Inserts an asset or a model file as one undo step, and says what became of its scripts. */
export async function insertModel(caller: Caller, change: Change & { op: "insert" }): Promise<Record<string, unknown>> {
  const [inserted] = await applyChanges(caller, [change]);
  const { paths, count, scripts = [] } = inserted ?? {};
  if (scripts.length > 0 && !change.keepScripts) {
    caller.notes.add("Its scripts were removed, with what was inside them. keepScripts: true keeps them.");
  }
  return { paths, instances: count, [change.keepScripts ? "scripts" : "removedScripts"]: scripts };
}
