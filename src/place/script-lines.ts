// Scripts as numbered lines.

import { ToolError } from "../errors.ts";
import type { Caller } from "../studio/caller.ts";
import { splitLines, withLf } from "../text/lines.ts";
import { readExcerpts, readScripts, type Script, type ScriptExcerpt } from "./scripts.ts";

export interface LineRange {
  first: number;
  last?: number | undefined;
}

export interface NumberedLines {
  /** The script's path, class, length and revision. */
  heading: string;
  length: number;
  at(index: number): string;
}

async function readRevision(caller: Caller, path: string, revision: string): Promise<Script> {
  const reading = readScripts(caller, { paths: [path] });
  // The script of an old revision may since have been deleted.
  const [script] = await reading.catch(() => []);
  if (script?.revision === revision) return script;
  const earlier = (await readScripts(caller, { replaced: true, revision })).find((one) => one.revision === revision);
  if (earlier) return earlier;
  await reading;
  throw new ToolError(
    `Revision ${revision} is not among the replaced texts that are kept: the last 64 MB, until the plugin reloads. ${path} is now at ${script?.revision}.`,
  );
}

function linesIn(
  script: Script | ScriptExcerpt,
  { first, last }: LineRange,
): { lines: string[]; lineCount: number; revision: string } {
  if ("excerpt" in script) return { ...script.excerpt, lines: splitLines(withLf(script.excerpt.text)) };
  const all = splitLines(script.text);
  return { lines: all.slice(first - 1, last), lineCount: all.length, revision: script.revision };
}

/** That range of each script, or of an earlier revision of the first. */
export async function readLines(
  caller: Caller,
  paths: string[],
  range: LineRange,
  revision?: string,
): Promise<NumberedLines[]> {
  const { first, last } = range;
  if (last !== undefined && last < first) throw new ToolError(`endLine ${last} is before startLine ${first}.`);
  const scripts =
    revision !== undefined
      ? [await readRevision(caller, paths[0] ?? "", revision)]
      : await (first === 1 && last === undefined ? readScripts(caller, { paths }) : readExcerpts(caller, paths, range));
  return scripts.map((script) => {
    const { lines, lineCount, revision } = linesIn(script, range);
    // Among several, a short one shows its heading alone.
    if (first > Math.max(1, lineCount) && scripts.length === 1) {
      throw new ToolError(`Line ${first} is past the end: ${script.path} has ${lineCount} lines.`);
    }
    if ("raw" in script && typeof script.raw !== "string") {
      caller.notes.add("Bytes that aren't UTF-8 are shown as \uFFFD.");
    }
    return {
      heading: `${script.path} [${script.className}] ${lineCount} lines, revision ${revision}`,
      length: lines.length,
      at: (index) => `${first + index}\t${lines[index]}`,
    };
  });
}

/** Each script's heading, then its lines. */
export const joinScripts = (scripts: NumberedLines[]): string[] =>
  scripts.flatMap(({ heading, length, at }) => [heading, ...Array.from({ length }, (_, index) => at(index))]);
