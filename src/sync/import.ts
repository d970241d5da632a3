import type { Change } from "../../plugin/src/protocol/index.d.ts";
import { ToolError } from "../errors.ts";
import { applyChanges } from "../place/changes.ts";
import type { Caller } from "../studio/caller.ts";
import { pathBelow } from "../text/path.ts";
import type { Backup } from "./backup.ts";
import { agreed } from "./base.ts";
import type { Item, Survey } from "./survey.ts";

function refuse(problems: string[], advice: string): void {
  if (problems.length > 0) throw new ToolError(`Nothing was imported. ${advice}\n${problems.join("\n")}`);
}

/** `folders` holds those that earlier changes have made sure of. */
function changesFor({ script, file, names }: Item, root: string, folders: Set<string>): Change[] {
  const text = file?.problem === undefined ? file?.text : undefined;
  if (script) {
    // Writing the text that it has proves, before a deletion, that nobody has changed it since.
    const write: Change = { op: "source", path: script.path, text: text ?? script.text, expect: script.raw };
    return file ? [write] : [write, { op: "remove", path: script.path }];
  }
  const above = names.slice(1).map((_, index) => pathBelow(root, names.slice(0, index + 1)));
  const missing = above.filter((path) => !folders.has(path));
  for (const path of missing) folders.add(path);
  const className = file?.className;
  return [
    ...missing.map((path): Change => ({ op: "folder", path })),
    { op: "source", path: pathBelow(root, names), text: text ?? "", expect: "", createAs: className, className },
  ];
}

/** What force asks for and can't be done. */
async function impossible(caller: Caller, forced: Item[]): Promise<string[]> {
  const doomed = forced.flatMap(({ script, file, label }) => (script && !file ? [{ label, path: script.path }] : []));
  const paths = doomed.map(({ path }) => path);
  const records = paths.length > 0 ? await caller.ask("read", { paths, properties: [] }) : [];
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
export async function importScripts(
  caller: Caller,
  { root, items }: Survey,
  backup: Backup,
): Promise<Record<string, unknown[]>> {
  const stopping = items.filter(
    ({ verdict: { state }, forced }) => state === "unreadable" || (state === "conflict" && !forced),
  );
  refuse(
    stopping.map(({ label, verdict }) => `${label}: ${verdict.why}`),
    "To settle a conflict, name its file in force: an import then keeps the file's side, an export Studio's.",
  );
  refuse(
    await impossible(
      caller,
      items.filter(({ forced }) => forced),
    ),
    "Some of what force asks for can't be done.",
  );

  // Parents first, so that a new script with children is not made a Folder.
  const due = items
    .filter(({ verdict, forced }) => forced || verdict.state === "changedOnDisk")
    .sort((a, b) => a.names.length - b.names.length);
  const folders = new Set<string>();
  const steps = due.flatMap((item) => changesFor(item, root, folders).map((change) => ({ item, change })));
  if (steps.length === 0) return { imported: [] };
  const lines = due.map(({ script, file, label }) => `${file ? (script ? "change" : "create") : "delete"} ${label}`);
  for (const { script, label, forced } of due) {
    const raw = script?.raw;
    if (typeof raw === "string") await backup.keep(label, raw, forced === true);
  }
  const applied = await applyChanges(
    caller,
    steps.map(({ change }) => change),
    { label: (index) => steps[index]?.item.label, confirm: ["Import scripts from disk:", ...lines].join("\n") },
  );

  for (const [index, { item, change }] of steps.entries()) {
    if (change.op !== "source") continue;
    const { file, label } = item;
    const path = applied[index]?.paths[0] ?? change.path;
    item.base =
      file?.print === undefined
        ? undefined
        : agreed(item, { file: label, print: file.print, path, className: file.className });
    item.verdict = { state: "done" };
  }
  return {
    imported: due.filter(({ file }) => file).map(({ label }) => label),
    deleted: due.filter(({ file }) => !file).map(({ label }) => label),
    syntaxErrors: applied.flatMap(({ syntaxErrors }) => syntaxErrors ?? []),
  };
}
