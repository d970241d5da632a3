import { lstat, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { describeError } from "../errors.ts";
import { refuseReadOnly } from "../host/files.ts";
import type { Caller } from "../studio/caller.ts";
import type { Backup } from "./backup.ts";
import { agreed } from "./base.ts";
import { readContent } from "./disk.ts";
import type { Item, Survey } from "./survey.ts";

async function move(item: Item, to: string, directory: string): Promise<void> {
  const target = join(directory, to);
  if (await lstat(target).catch(() => undefined)) throw new Error(`${to} is in the way.`);
  await mkdir(dirname(target), { recursive: true });
  await rename(join(directory, item.label), target);
  item.label = to;
  if (item.base) item.base = { ...item.base, file: to };
}

async function store(item: Item, directory: string, backup: Backup): Promise<void> {
  const { script, file, label } = item;
  const path = join(directory, label);
  if (file) await backup.keep(label, await readFile(path), item.forced === true);
  if (file && (await readContent(path)).print !== file.print) throw new Error("It was saved during the export.");
  if (file) refuseReadOnly(path);
  if (!script) {
    await rm(path);
  } else if (file) {
    await writeFileAtomic(path, script.text);
  } else {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, script.text, { flag: "wx" });
  }
  item.base =
    script && agreed(item, { file: label, print: script.print, path: script.path, className: script.className });
  item.verdict = { state: "done" };
}

/** Writes what changed in Studio. A file that can't be written is reported, and the others still are. */
export async function exportScripts(
  caller: Caller,
  { directory, items }: Survey,
  backup: Backup,
  lost: AbortSignal,
): Promise<Record<string, unknown[]>> {
  const due = new Set(items.filter(({ verdict, forced }) => forced || verdict.state === "changedInStudio"));
  const replaced = [...due].filter(({ file }) => file).map(({ label }) => label);
  const confirm = [`Overwrite or delete, in ${directory}:`, ...replaced].join("\n");
  if (replaced.length > 0) await caller.ask("approve", {}, { confirm });

  const [exported, deleted, moved, failed]: [string[], string[], string[], unknown[]] = [[], [], [], []];
  for (const item of items) {
    const { label, moveTo } = item;
    if (!moveTo && !due.has(item)) continue;
    try {
      caller.signal.throwIfAborted();
      lost.throwIfAborted();
      if (moveTo) {
        await move(item, moveTo, directory);
        moved.push(`${label} -> ${moveTo}`);
      }
      if (!due.has(item)) continue;
      await store(item, directory, backup);
      (item.script ? exported : deleted).push(item.label);
    } catch (error) {
      failed.push({ file: item.label, why: describeError(error) });
    }
  }
  return { failed, exported, deleted, moved };
}
