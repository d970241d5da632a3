import type { Job } from "./job.ts";
import type { Item } from "./survey.ts";

/** For the lists that need no decision. Whatever does is listed in full. */
const ENTRIES_NAMED = 50;
const SHORTENED = ["exported", "imported", "created", "metaFiles", "overwrittenKeptIn", "notInProject", "notImported"];

type Lists = Record<string, unknown[]>;

const isStuck = ({ file, verdict }: Item): boolean =>
  file?.generated === true && (verdict.state === "changedInStudio" || verdict.state === "deletedInStudio");

/** What is left to do, gravest first. */
function outstanding({ survey: { items, mapping }, classes }: Job): Lists {
  const having = (state: string): Item[] => items.filter((item) => item.verdict.state === state && !isStuck(item));
  const explained = (state: string): unknown[] =>
    having(state).map(({ label, script, verdict }) => ({ file: label, path: script?.path, why: verdict.why }));
  const labels = (state: string, also: Item[] = []): string[] =>
    [...new Set([...having(state), ...also])].map(({ label }) => label);
  const why = "Its module differs in Studio, and is generated from it. Edit the file, or import it with force.";
  const generated = items.filter(isStuck).map(({ label, script }) => ({ file: label, path: script?.path, why }));
  return {
    conflicts: explained("conflict"),
    unreadable: explained("unreadable"),
    skipped: [...explained("skipped"), ...generated, ...classes.differing, ...mapping.skipped],
    warnings: mapping.warnings,
    changedInStudio: labels(
      "changedInStudio",
      items.filter(({ toDisk }) => toDisk),
    ),
    changedOnDisk: labels(
      "changedOnDisk",
      items.filter(({ toStudio }) => toStudio),
    ),
    deletedInStudio: labels("deletedInStudio"),
    deletedOnDisk: labels("deletedOnDisk"),
    notInProject: labels("notInProject"),
  };
}

export const isUnchanged = ({ verdict, toDisk, toStudio }: Item): boolean =>
  verdict.state === "same" && !toDisk && !toStudio;

export function reportOf(job: Job, action: string, unchanged: number, done: Lists): Record<string, unknown> {
  const { directory, root, mapping } = job.survey;
  const left = outstanding(job);
  if (["conflicts", "deletedInStudio", "deletedOnDisk"].some((list) => left[list]?.length)) {
    job.caller.notes.add(
      "Conflicts and deletions wait for force: [files]. An export then keeps Studio's side, an import the file's.",
    );
  }
  const notImported = action === "export" ? [] : mapping.notImported;
  const lists = Object.entries({ ...left, ...done, overwrittenKeptIn: job.backup.forced, notImported })
    .filter(([name, list]) => list.length > 0 || name === `${action}ed`)
    .map(([name, list]) => {
      const more = SHORTENED.includes(name) ? list.length - ENTRIES_NAMED : 0;
      return [name, more > 0 ? [...list.slice(0, ENTRIES_NAMED), `and ${more} more`] : list];
    });
  return { directory, project: mapping.project, root, unchanged, ...Object.fromEntries(lists) };
}
