// Scripts as files: comparing the place's with a directory's, and carrying changes either way.

import { mkdir, stat } from "node:fs/promises";
import { ToolError } from "../errors.ts";
import type { Caller } from "../studio/caller.ts";
import { Backup } from "./backup.ts";
import { agreed, stillOpen } from "./base.ts";
import { exportScripts } from "./export.ts";
import { importScripts } from "./import.ts";
import { whileLocked } from "./lock.ts";
import { type Base, saveState } from "./state.ts";
import { type Item, markForced, type Survey, takeSurvey } from "./survey.ts";

/** Of those that were synced. Whatever still needs attention is listed in full. */
const FILES_NAMED = 50;

export interface SyncRequest {
  action: "export" | "import" | "status";
  /** A real path inside the workspace. */
  directory: string;
  /** nikmcp's own folder. */
  home: string;
  root?: string | undefined;
  force?: string[] | undefined;
}

export interface SyncResult {
  report: Record<string, unknown>;
  /** Some files could not be written. The report names them. */
  failed: boolean;
}

/** Where the sides agree, that is what later changes are measured from. */
function baseOf(item: Item): Base | undefined {
  const { verdict, script, base, label } = item;
  if (verdict.state === "done") return base;
  if (verdict.state !== "same" || !script) return stillOpen(item);
  return agreed(item, { file: label, print: script.print, path: script.path, className: script.className });
}

/** What is left to do, gravest first. */
function outstanding({ items, links }: Survey): Record<string, unknown[]> {
  const having = (state: string): Item[] => items.filter(({ verdict }) => verdict.state === state);
  const explained = (state: string): unknown[] =>
    having(state).map(({ label, script, verdict }) => ({ file: label, path: script?.path, why: verdict.why }));
  const changes = ["changedInStudio", "changedOnDisk", "deletedInStudio", "deletedOnDisk"];
  return {
    conflicts: explained("conflict"),
    unreadable: explained("unreadable"),
    skipped: [...explained("skipped"), ...links.map((file) => ({ file, why: "Links are not followed." }))],
    ...Object.fromEntries(changes.map((state) => [state, having(state).map(({ label }) => label)])),
  };
}

async function run(caller: Caller, request: SyncRequest, lost: AbortSignal): Promise<SyncResult> {
  const { action, directory, home, root, force = [] } = request;
  if (action === "status" && force.length > 0) throw new ToolError("force needs a direction: export or import.");
  const survey = await takeSurvey(caller, directory, root);
  const { items, placeId, state } = survey;
  if (action === "import" && !items.some(({ file, base }) => file ?? base)) {
    throw new ToolError(`${directory} holds no .luau or .lua files. Check the path, or export to it first.`);
  }
  markForced(survey, force);
  const backup = new Backup(home);
  const done =
    action === "status"
      ? {}
      : await (action === "export" ? exportScripts : importScripts)(caller, survey, backup, lost);
  lost.throwIfAborted();
  const scripts = items.flatMap((item) => baseOf(item) ?? []);
  if (action !== "status") await saveState(directory, { root: survey.root, placeId, scripts }, state);

  for (const list of [done[`${action}ed`] ?? [], backup.forced]) {
    if (list.length > FILES_NAMED) list.splice(FILES_NAMED, Infinity, `and ${list.length - FILES_NAMED} more`);
  }
  const left = outstanding(survey);
  if (["conflicts", "deletedInStudio", "deletedOnDisk"].some((list) => left[list]?.length)) {
    caller.notes.add(
      "Conflicts and deletions wait for force: [files]. An export then keeps Studio's side, an import the file's.",
    );
  }
  const lists = Object.entries({ ...left, ...done, overwrittenKeptIn: backup.forced }).filter(
    ([name, list]) => list.length > 0 || name === `${action}ed`,
  );
  const unchanged = items.filter(({ verdict }) => verdict.state === "same").length;
  const report = { directory, root: survey.root, unchanged, ...Object.fromEntries(lists) };
  return { report, failed: Boolean(done.failed?.length) };
}

async function runLocked(caller: Caller, request: SyncRequest): Promise<SyncResult> {
  const { action, directory, root } = request;
  // Whatever keeps it from being a folder is reported by the survey.
  const isFolder = (await stat(directory).catch(() => undefined))?.isDirectory();
  if (action === "status" || (action === "import" && !isFolder))
    return run(caller, request, new AbortController().signal);
  if (!isFolder) {
    // The lock needs the directory, and a call that must fail should not leave one behind.
    markForced(await takeSurvey(caller, directory, root), request.force ?? []);
    await mkdir(directory, { recursive: true });
  }
  return whileLocked(directory, (lost) => run(caller, request, lost));
}

const queues = new Map<string, Promise<unknown>>();

/** Calls about one directory take turns, so that each starts from the state that the last one left. */
export function sync(caller: Caller, request: SyncRequest): Promise<SyncResult> {
  const turn = (queues.get(request.directory) ?? Promise.resolve()).then(() => runLocked(caller, request));
  queues.set(request.directory, Promise.allSettled([turn]));
  return turn;
}
