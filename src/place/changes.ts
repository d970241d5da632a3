// Reading and changing the place through the plugin. This file turns planned changes into one write.

import type { Change, ChangeResult, Recording } from "../../plugin/src/protocol/index.d.ts";
import { describeError, ToolError, within } from "../errors.ts";
import { MAX_INSTANCES, MAX_SCRIPT_BYTES } from "../limits.ts";
import type { Caller } from "../studio/caller.ts";
import { OperationError } from "../studio/errors.ts";
import type { Source } from "../studio/script-store.ts";
import { withLf } from "../text/lines.ts";
import { readScripts, toSource } from "./scripts.ts";

/** A script's new text, computed from its present one. It is applied only if that is still the text. */
export interface Rewrite {
  op: "rewrite";
  path: string;
  /** The revision that the caller read, if it named one. */
  revision?: string | undefined;
  className?: string | undefined;
  /** Says that `transform` ignores the present text, which may then hold bytes that aren't UTF-8. */
  whole?: true;
  transform(text: string): string;
}

export type Planned = Change | Rewrite;

export interface Applied extends ChangeResult {
  /** For a script: its text before and after. */
  before?: Source;
  after?: string;
}

interface Options {
  /** Names the part of the arguments that a change came from. */
  label?: (index: number) => string | undefined;
  confirm?: string | undefined;
}

export const RECORDING_NOTES: Record<Recording, string> = {
  recorded: "",
  refused: "Studio refused to record this, as it does during solo play, so Studio's own undo won't cover it.",
  playtest: "This change is in the running game, and ends with the playtest.",
};

function rewrite(plan: Rewrite, before: Source): Change & { op: "source" } {
  const { path, revision, className } = plan;
  if (revision !== undefined && revision !== before.revision) {
    throw new ToolError(
      `${path} has changed since revision ${revision}; it is now ${before.revision}. Read it again, then redo the edit.`,
    );
  }
  if (typeof before.raw !== "string" && !plan.whole) {
    throw new ToolError(`${path} holds bytes that aren't UTF-8, which an edit would damage. Use write_script.`);
  }
  const text = withLf(plan.transform(before.text));
  if (Buffer.byteLength(text) > MAX_SCRIPT_BYTES) throw new ToolError(`${path} would be over the limit of 10 MB.`);
  return { op: "source", path, text, expect: before.raw, ...(className && { className }) };
}

/** Turns rewrites into conditional writes, each computed from the text that the changes before it leave. */
function compose(
  plans: Planned[],
  stored: Map<string, Source>,
  learned: Map<number, Source>,
  options: Options,
): { changes: Change[]; befores: Map<number, Source> } {
  const texts = new Map(stored);
  const befores = new Map<number, Source>();
  const changes = plans.map((plan, index): Change => {
    if (plan.op === "source") texts.set(plan.path, toSource(plan.text));
    if (plan.op !== "rewrite") {
      // Any of these can change which script a path means.
      if (plan.op === "remove" || (plan.op === "set" && plan.properties)) texts.clear();
      return plan;
    }
    const before = learned.get(index) ?? texts.get(plan.path);
    if (!before) return { op: "source", path: plan.path, text: "", probe: true };
    const label = options.label?.(index);
    const change = label ? within(label, () => rewrite(plan, before)) : rewrite(plan, before);
    befores.set(index, before);
    texts.set(plan.path, toSource(change.text));
    return change;
  });
  return { changes, befores };
}

async function readRewritten(plans: Planned[], caller: Caller): Promise<Map<string, Source>> {
  const paths = new Set(plans.flatMap((plan) => (plan.op === "rewrite" ? [plan.path] : [])));
  const reads = [...paths].map(async (path): Promise<[string, Source][]> => {
    try {
      const scripts = await readScripts(caller, { paths: [path] });
      return scripts.map((script) => [path, script]);
    } catch (error) {
      // An earlier change may make this path. If not, the write fails with the same error.
      if (error instanceof OperationError && error.failure.kind === "unknown" && plans.length > 1) return [];
      throw error;
    }
  });
  return new Map((await Promise.all(reads)).flat());
}

function checkSize(plans: Planned[]): void {
  const instances = plans.reduce(
    (sum, plan) =>
      sum + (plan.op === "create" ? plan.blueprints.length : plan.op === "clone" ? plan.offsets.length : 1),
    0,
  );
  if (instances > MAX_INSTANCES) {
    throw new ToolError(`This call would make or change ${instances} instances; the limit is 10,000. Split it up.`);
  }
}

/** Applies all the changes as one undo step, or none of them. */
export async function applyChanges(caller: Caller, plans: Planned[], options: Options = {}): Promise<Applied[]> {
  checkSize(plans);
  const stored = await readRewritten(plans, caller);
  const learned = new Map<number, Source>();
  for (;;) {
    const { changes, befores } = compose(plans, stored, learned, options);
    try {
      const { results, recording, notes } = await caller.ask("change", { changes }, { confirm: options.confirm });
      for (const note of [...notes, RECORDING_NOTES[recording]]) if (note) caller.notes.add(note);
      return results.map((result, index): Applied => {
        const change = changes[index];
        if (change?.op !== "source") return result;
        const replaced = result.replaced ?? change.expect;
        const before = befores.get(index) ?? (replaced === undefined ? undefined : toSource(replaced));
        return { ...result, ...(before && { before }), after: change.text };
      });
    } catch (error) {
      if (!(error instanceof OperationError) || error.failure.item === undefined) throw error;
      const { item, current } = error.failure;
      // A script that an earlier change made, moved or wrote can only be read from inside the write. That attempt
      // has been rolled back, so it is safe to make another with the text in hand.
      if (current !== undefined && plans[item]?.op === "rewrite" && plans.length > 1 && !learned.has(item)) {
        learned.set(item, toSource(current));
        continue;
      }
      const label = options.label?.(item);
      const outcome = error.failure.rolledBack ? " Nothing was changed." : "";
      throw new ToolError(`${label ? `${label}: ` : ""}${describeError(error)}${outcome}`);
    }
  }
}

/** What the user is asked about. Only deletions need it. */
export function describeDeletions(plans: Planned[]): string | undefined {
  const paths = plans.flatMap((plan) => (plan.op === "remove" ? [plan.path] : []));
  return paths.length > 0 ? `Delete, with everything inside:\n${paths.join("\n")}` : undefined;
}
