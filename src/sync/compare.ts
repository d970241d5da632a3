import type { Pair } from "./pair.ts";

/** How a script's two sides stand, against what they were when they last agreed. */
export type Verdict =
  /** Neither side has it any more, this call has just synced it, or the project doesn't reach it. */
  | { state: "gone" | "done" | "notInProject"; why?: never }
  | { state: "same" | "changedInStudio" | "changedOnDisk" | "deletedInStudio" | "deletedOnDisk"; why?: never }
  /** Only `force` settles a conflict. An unreadable file may hold a change, so like a conflict it stops an import. */
  | { state: "conflict" | "unreadable" | "skipped"; why: string };

const conflict = (why: string): Verdict => ({ state: "conflict", why });
const skipped = (why: string): Verdict => ({ state: "skipped", why });

const doubt = ({ script }: Pair): Verdict =>
  conflict(`Other scripts have the same path, so it may not be ${script?.path}, which force would change.`);

export function judge(pair: Pair): Verdict {
  const { script, file, base, obstacle } = pair;
  if (obstacle) return skipped(obstacle);
  if (file?.problem !== undefined) return { state: "unreadable", why: file.problem };
  const inStudio = script?.print !== base?.print;
  const onDisk = file?.print !== base?.print;

  if (!script && !file) return { state: "gone" };
  if (!file) {
    if (!base) return { state: "changedInStudio" };
    if (inStudio) return conflict("It was changed in Studio, and its file was deleted.");
    return pair.unsure ? doubt(pair) : { state: "deletedOnDisk" };
  }
  if (!script) {
    if (base) return onDisk ? conflict("It was changed on disk, and deleted in Studio.") : { state: "deletedInStudio" };
    return pair.hasNamesake
      ? skipped("A new script needs a name of its own. Rename the file.")
      : { state: "changedOnDisk" };
  }

  // If it is the script in Studio whose class is new, an export renames the file.
  const renamed = !base || base.className !== file.className;
  if (script.className !== file.className && renamed) {
    const advice =
      script.running.runContext === "Client" && file.className === "LocalScript"
        ? "Its file ends in .server.luau, with the RunContext in a meta file; or the project sets emitLegacyScripts to false."
        : "Rename the file, or delete the script.";
    return skipped(`It is a ${script.className} in Studio, and a script's class can't change. ${advice}`);
  }
  if (script.print === file.print) return { state: "same" };
  if (!base) return conflict("The two sides differ, and have never been synced.");
  if (inStudio && onDisk) return conflict("It was changed on both sides.");
  if (base.replaced?.includes(script.print)) {
    return conflict("Studio is back at an earlier text: a change was undone, or the place was not saved.");
  }
  if (base.overwritten?.includes(file.print ?? "")) {
    return conflict("The file is back at a text from before an export, so only Studio has what was exported.");
  }
  if (onDisk && pair.unsure) return doubt(pair);
  return { state: inStudio ? "changedInStudio" : "changedOnDisk" };
}
