import { readFileName } from "./names.ts";
import type { Pair } from "./pairing.ts";

/** How a script's two sides stand, against what they were when they last agreed. */
export type Verdict =
  /** Neither side has it any more, or this call has just synced it. */
  | { state: "gone" | "done"; why?: never }
  | { state: "same" | "changedInStudio" | "changedOnDisk" | "deletedInStudio" | "deletedOnDisk"; why?: never }
  /** Only `force` settles a conflict. An unreadable file may hold a change, so like a conflict it stops an import. */
  | { state: "conflict" | "unreadable" | "skipped"; why: string };

const conflict = (why: string): Verdict => ({ state: "conflict", why });
const skipped = (why: string): Verdict => ({ state: "skipped", why });

export function judge(pair: Pair, wholePlace: boolean): Verdict {
  const { script, file, base, obstacle } = pair;
  if (obstacle) return skipped(obstacle);
  if (wholePlace && pair.names.length < 2) return skipped("It is not inside a service's folder, such as Workspace.");
  if (file?.problem !== undefined) return { state: "unreadable", why: file.problem };
  const inStudio = script?.print !== base?.print;
  const onDisk = file?.print !== base?.print;

  if (!script && !file) return { state: "gone" };
  if (!file) {
    if (!base) return { state: "changedInStudio" };
    return inStudio ? conflict("It was changed in Studio, and its file was deleted.") : { state: "deletedOnDisk" };
  }
  if (!script) {
    if (base) return onDisk ? conflict("It was changed on disk, and deleted in Studio.") : { state: "deletedInStudio" };
    return pair.hasTwin
      ? skipped("A new script needs a name of its own. Rename the file.")
      : { state: "changedOnDisk" };
  }

  // If it is the script in Studio whose class is new, an export renames the file.
  const renamed = !base || readFileName(base.file)?.className !== file.className;
  if (script.className !== file.className && renamed) {
    return skipped(`It is a ${script.className} in Studio, and a script's class can't change. Rename the file.`);
  }
  if (script.print === file.print) return { state: "same" };
  if (!base) return conflict("The two sides differ, and have never been synced.");
  if (inStudio && onDisk) return conflict("It was changed on both sides.");
  if (base.replaced?.includes(script.print)) {
    return conflict("Studio has a text from before an import: that was undone, or the place was not saved.");
  }
  if (onDisk && pair.unsure)
    return conflict(`Other scripts have the same path, so it may not be ${script.path}, which force would change.`);
  return { state: inStudio ? "changedInStudio" : "changedOnDisk" };
}
