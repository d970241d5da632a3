// Scripts as files: comparing the place's with a directory's, and carrying changes either way.

import { ToolError } from "../errors.ts";
import type { Caller } from "../studio/caller.ts";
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
  root?: string | undefined;
  force?: string[] | undefined;
}

export interface SyncResult {
  report: Record<string, unknown>;
  /** Some files could not be written. The report names them. */
  failed: boolean;
}

/** Where the sides agree, that is what later changes are measured from. */
function baseOf({ verdict, script, base, label }: Item): Base[] {
  if (verdict.state !== "same" || !script) return base ? [base] : [];
  const replaced = base?.replaced?.filter((print) => print !== script.print);
  return [{ file: label, print: script.print, path: script.path, replaced }];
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

async function run(caller: Caller, { action, directory, root, force = [] }: SyncRequest): Promise<SyncResult> {
  if (action === "status" && force.length > 0) throw new ToolError("force needs a direction: export or import.");
  const survey = await takeSurvey(caller, directory, root);
  const { items, placeId } = survey;
  if (action === "import" && !items.some(({ file, base }) => file ?? base)) {
    throw new ToolError(`${directory} holds no .luau or .lua files. Check the path, or export to it first.`);
  }
  markForced(survey, force);
  const done = action === "status" ? {} : await (action === "export" ? exportScripts : importScripts)(caller, survey);
  if (action !== "status") await saveState(directory, { root: survey.root, placeId, scripts: items.flatMap(baseOf) });

  const written = done[`${action}ed`] ?? [];
  if (written.length > FILES_NAMED) written.splice(FILES_NAMED, Infinity, `and ${written.length - FILES_NAMED} more`);
  const left = outstanding(survey);
  if (["conflicts", "deletedInStudio", "deletedOnDisk"].some((list) => left[list]?.length)) {
    caller.notes.add(
      "Conflicts and deletions wait for force: [files]. An export then keeps Studio's side, an import the file's.",
    );
  }
  const lists = Object.entries({ ...left, ...done }).filter(
    ([name, list]) => list.length > 0 || name === `${action}ed`,
  );
  const unchanged = items.filter(({ verdict }) => verdict.state === "same").length;
  const report = { directory, root: survey.root, unchanged, ...Object.fromEntries(lists) };
  return { report, failed: Boolean(done.failed?.length) };
}

const queues = new Map<string, Promise<unknown>>();

/** Calls about one directory take turns, so that each starts from the state that the last one left. */
export function sync(caller: Caller, request: SyncRequest): Promise<SyncResult> {
  const work = (): Promise<SyncResult> => run(caller, request);
  const turn = (queues.get(request.directory) ?? Promise.resolve()).then(() =>
    request.action === "status" ? work() : whileLocked(request.directory, work),
  );
  queues.set(
    request.directory,
    turn.then(
      () => {},
      () => {},
    ),
  );
  return turn;
}
