import { ToolError } from "../errors.ts";
import { applyChanges } from "../place/changes.ts";
import { recordEmptyStep } from "../place/history.ts";
import type { Caller } from "../studio/caller.ts";
import { agreed } from "./base.ts";
import { planImport, runningDue, textIsDue } from "./import-plan.ts";
import type { Job } from "./job.ts";
import { readMany } from "./studio-side.ts";
import type { Item } from "./survey.ts";

function refuse(problems: string[], advice: string): void {
  if (problems.length > 0) throw new ToolError(`Nothing was imported. ${advice}\n${problems.join("\n")}`);
}

/** What force asks for and can't be done. */
async function impossible(caller: Caller, items: Item[]): Promise<string[]> {
  const forced = items.filter((item) => item.forced);
  const doomed = forced.flatMap(({ script, file, label }) => (script && !file ? [{ label, path: script.path }] : []));
  const records = await readMany(
    caller,
    doomed.map(({ path }) => path),
  );
  return [
    ...forced
      .filter(({ hasNamesake }) => hasNamesake)
      .map(({ label }) => `${label}: A new script needs a name of its own. Rename the file.`),
    ...doomed
      .filter((_, index) => records[index]?.children)
      .map(({ label, path }) => `${label}: Deleting ${path} would delete its children. Use delete_instance.`),
  ];
}

/** Applies what changed on disk as one undo step, or none of it. */
export async function importScripts({ caller, survey, classes, backup }: Job): Promise<Record<string, unknown[]>> {
  const { items, mapping } = survey;
  const stopping = items.filter(
    ({ verdict: { state }, forced }) => state === "unreadable" || (state === "conflict" && !forced),
  );
  refuse(
    stopping.map(({ label, verdict }) => `${label}: ${verdict.why}`),
    "To settle a conflict, name its file in force: an import then keeps the file's side, an export Studio's.",
  );
  refuse(await impossible(caller, items), "Some of what force asks for can't be done.");

  const due = items.filter((item) => textIsDue(item) || runningDue(item));
  const steps = await planImport(caller, survey, due);
  if (steps.length === 0) {
    await recordEmptyStep(caller);
    return { imported: [] };
  }
  for (const { script, label, forced } of due.filter(textIsDue)) {
    if (typeof script?.raw === "string") await backup.keep(label, script.raw, forced === true);
  }
  const lines = [
    ...due.map(({ script, file, label }) => `${file ? (script ? "change" : "create") : "delete"} ${label}`),
    ...steps.flatMap(({ container }) =>
      container ? `create the ${container.className} ${container.names.join(".")}` : [],
    ),
  ];
  const applied = await applyChanges(
    caller,
    steps.map(({ change }) => change),
    { label: (index) => steps[index]?.label, confirm: ["Import scripts from disk:", ...lines].join("\n") },
  );

  for (const item of due) {
    if (item.script) item.script.running = { ...item.script.running, ...runningDue(item) };
    Object.assign(item, { toStudio: undefined }, item.forced && { toDisk: undefined });
  }
  const created: string[] = [];
  for (const [index, { item, container }] of steps.entries()) {
    const [path = ""] = applied[index]?.paths ?? [];
    if (container && container.className !== "Folder") {
      created.push(`${path} [${container.className}]`);
      const folder = mapping.folderOf(container.names);
      if (folder !== undefined) classes.agreed[folder] = container.className;
    }
    if (!item) continue;
    const { print, className = "" } = item.file ?? {};
    item.base = print === undefined ? undefined : agreed(item, { print, path, className });
    item.verdict = { state: "done" };
  }
  return {
    imported: due.filter(({ file }) => file).map(({ label }) => label),
    deleted: due.filter(({ file }) => !file).map(({ label }) => label),
    created,
    syntaxErrors: applied.flatMap(({ syntaxErrors }) => syntaxErrors ?? []),
  };
}
