import { structuredPatch } from "diff";
import { clip } from "./clip.ts";

const MAX_LINES = 40;

/** The first changed lines, as a unified diff. */
export function shortDiff(before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", { context: 1, maxEditLength: 500 });
  if (!patch) return "Too many lines differ to show.";
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines.filter((line) => !line.startsWith("\\")).map((line) => clip(line, 200)),
  ]);
  const rest = lines.length > MAX_LINES ? [`… ${lines.length - MAX_LINES} more lines`] : [];
  return [...lines.slice(0, MAX_LINES), ...rest].join("\n");
}
