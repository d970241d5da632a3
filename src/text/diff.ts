import { structuredPatch } from "diff";
import { clip } from "./clip.ts";
import type { Difference } from "./draft.ts";

const MAX_LINES = 40;

/** The first changed lines, as a unified diff. */
export function shortDiff(differences: Difference[], most: number = MAX_LINES): string {
  const lines: string[] = [];
  for (const { before, after, above, below, oldLine, newLine } of differences) {
    const options = { context: 1, maxEditLength: 500 };
    const patch = structuredPatch("", "", above + before + below, above + after + below, "", "", options);
    if (!patch) return "Too many lines differ to show.";
    const lead = above === "" ? 0 : 1;
    for (const { oldStart, oldLines, newStart, newLines, lines: body } of patch.hunks) {
      lines.push(`@@ -${oldLine - lead + oldStart},${oldLines} +${newLine - lead + newStart},${newLines} @@`);
      lines.push(...body.filter((line) => !line.startsWith("\\")).map((line) => clip(line, 200)));
    }
  }
  const rest = lines.length > most ? [`… ${lines.length - most} more lines`] : [];
  return [...lines.slice(0, most), ...rest].join("\n");
}
