import * as z from "zod";
import { ToolError } from "../../errors.ts";
import { readOutline } from "../../place/outline.ts";
import { readScripts, type Script } from "../../place/scripts.ts";
import { clip } from "../../text/clip.ts";
import { splitLines } from "../../text/lines.ts";
import { sortedByPath } from "../../text/order.ts";
import { Pace } from "../../text/pace.ts";
import { compilePattern, findLines, luaPatternHint } from "../../text/pattern.ts";
import { count, instancePath, positive, word } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import type { ToolCall } from "../tool.ts";
import { defineTool } from "../tool.ts";

const root = instancePath.default("game");
const MATCH_LENGTH = 300;

async function readRevision(call: ToolCall, path: string, revision: string | undefined): Promise<Script> {
  const reading = readScripts(call, { paths: [path] });
  // The script of an old revision may since have been deleted.
  const [script] = await (revision === undefined ? reading : reading.catch(() => []));
  if (script && (revision ?? script.revision) === script.revision) return script;
  const earlier = (await readScripts(call, { replaced: true })).find((one) => one.revision === revision);
  if (earlier) return earlier;
  await reading;
  throw new ToolError(
    `Revision ${revision} is not among the last 50 texts that writes replaced. ${path} is now at ${script?.revision}.`,
  );
}

export const getScriptSource = defineTool({
  name: "get_script_source",
  description:
    "A script's numbered lines as its editor shows them, with its revision. An older revision reads replaced text.",
  kind: "read",
  core: true,
  paged: true,
  scope: "scripts",
  input: {
    path: instancePath,
    startLine: positive.optional(),
    endLine: positive.optional(),
    revision: word.optional(),
  },
  async run({ path, startLine = 1, endLine, revision }, call) {
    if (endLine !== undefined && endLine < startLine)
      throw new ToolError(`endLine ${endLine} is before startLine ${startLine}.`);
    const script = await readRevision(call, path, revision);
    const lines = splitLines(script.text);
    if (startLine > Math.max(1, lines.length)) {
      throw new ToolError(`Line ${startLine} is past the end: ${script.path} has ${lines.length} lines.`);
    }
    if (typeof script.raw !== "string") call.notes.add("Bytes that aren't UTF-8 are shown as \uFFFD.");
    const range = lines.slice(startLine - 1, endLine);
    return new Listing(
      { length: range.length, at: (index) => `${startLine + index}\t${range[index]}` },
      {
        unit: "lines",
        heading: `${script.path} [${script.className}] ${lines.length} lines, revision ${script.revision}`,
        empty: "The script is empty.",
      },
    );
  },
});

export const listScripts = defineTool({
  name: "list_scripts",
  description: "Every script below root, with its class and number of lines.",
  kind: "read",
  paged: true,
  scope: "scripts",
  input: { root },
  async run({ root }, call) {
    const scripts = sortedByPath(await readScripts(call, { root }));
    const line = ({ path, className, text }: Script): string =>
      `${path} [${className}] ${splitLines(text).length} lines`;
    return new Listing(scripts.map(line), { unit: "scripts" });
  },
});

export const getFileTree = defineTool({
  name: "get_file_tree",
  description: "The scripts below root, nested in their containers.",
  kind: "read",
  paged: true,
  scope: "scripts",
  input: { root },
  async run({ root }, call) {
    const outline = await readOutline(call, root, { filter: { isA: "LuaSourceContainer" } });
    const line = (row: number): string =>
      `${"  ".repeat(outline.depth(row))}${outline.name(row)} [${outline.className(row)}]`;
    // A walk's filter is for what lies below its root.
    const atRoot = /^(Local|Module)?Script$/.test(outline.className(0)) ? 1 : 0;
    const heading = `${atRoot + (outline.walk.matches?.length ?? 0)} scripts`;
    return new Listing([0, ...outline.descendants(0)].map(line), { unit: "lines", heading });
  },
});

export const grepScripts = defineTool({
  name: "grep_scripts",
  description: "Find lines in all scripts below root, as path:line: text. pattern is literal, or RE2 with regex.",
  kind: "read",
  core: true,
  paged: true,
  scope: "scripts",
  input: {
    pattern: word,
    root,
    regex: z.boolean().default(false),
    caseSensitive: z.boolean().default(true),
    contextLines: count.refine((lines) => lines <= 100, "must be at most 100").default(0),
    limit: positive.default(500),
  },
  async run({ pattern: source, root, regex, caseSensitive, contextLines, limit }, call) {
    if (source.includes("\n"))
      throw new ToolError("The pattern is matched against one line at a time, so it can't hold a line break.");
    const pattern = await compilePattern(source, regex, caseSensitive);
    const scripts = await readScripts(call, { root });
    const matches = await findLines(sortedByPath(scripts), pattern, new Pace(call.timeoutMs, call.signal));
    const at = (entry: number): string | undefined => {
      const match = matches[entry];
      if (!match) return undefined;
      const first = Math.max(0, match.index - contextLines);
      const shown = match.lines.slice(first, match.index + contextLines + 1).map((line, i) => {
        const [mark, column] = first + i === match.index ? [":", match.column] : ["-", 0];
        return `${match.path}${mark}${first + i + 1}${mark} ${clip(line, MATCH_LENGTH, column)}`;
      });
      return shown.join("\n");
    };
    const empty = `No matches in ${scripts.length} scripts.${luaPatternHint(source)}`;
    return new Listing({ length: matches.length, at }, { unit: "matches", limit, empty });
  },
});

export const getScriptAnalysis = defineTool({
  name: "get_script_analysis",
  description: "Syntax errors in a script, or in all below a container, from Studio's compiler. Nothing is run.",
  kind: "read",
  paged: true,
  scope: "scripts",
  input: { path: root },
  async run({ path }, call) {
    const scripts = await call.ask("sources", { of: { root: path }, compile: true });
    const errors = sortedByPath(scripts).flatMap(({ syntaxError }) => syntaxError ?? []);
    return new Listing(errors, { unit: "syntax errors", heading: `${scripts.length} scripts checked` });
  },
});
