import * as z from "zod";
import { ToolError } from "../../errors.ts";
import { countByScript, grep, showMatch } from "../../place/grep.ts";
import { readOutline } from "../../place/outline.ts";
import { joinScripts, readLines } from "../../place/script-lines.ts";
import { readScripts, type Script } from "../../place/scripts.ts";
import { drawScripts } from "../../place/tree.ts";
import { countLines } from "../../text/lines.ts";
import { sortedByPath } from "../../text/order.ts";
import { count, instancePath, manyOf, positive, someOf, word } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

const root = instancePath.default("game");

export const getScriptSource = defineTool({
  name: "get_script_source",
  description:
    "A script's numbered lines as its editor shows them, with its revision. An older revision reads replaced text.",
  kind: "read",
  core: true,
  paged: true,
  scope: "scripts",
  input: {
    path: instancePath.optional(),
    paths: someOf(instancePath).optional().describe("Several scripts, in place of path"),
    startLine: positive.optional(),
    endLine: positive.optional(),
    revision: word.optional(),
  },
  async run({ path, paths, startLine = 1, endLine, revision }, call) {
    const wanted = [...(path === undefined ? [] : [path]), ...(paths ?? [])];
    if (wanted.length === 0) throw new ToolError('Argument "path" is required, or "paths" for several scripts.');
    if (wanted.length > 1 && revision !== undefined)
      throw new ToolError("A revision is of one script: give only path.");
    const scripts = await readLines(call, wanted, { first: startLine, last: endLine }, revision);
    const [only] = scripts;
    return only && scripts.length === 1
      ? new Listing(only, { unit: "lines", heading: only.heading, empty: "The script is empty." })
      : new Listing(joinScripts(scripts), { unit: "lines" });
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
    const line = ({ path, className, text }: Script): string => `${path} [${className}] ${countLines(text)} lines`;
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
    const { lines, scripts } = drawScripts(await readOutline(call, root, { filter: { isA: "LuaSourceContainer" } }));
    return new Listing(lines, { unit: "lines", heading: `${scripts} scripts` });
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
    exclude: manyOf(instancePath).default([]).describe("Scripts or containers to skip"),
    filesOnly: z.boolean().default(false).describe("List only the scripts"),
    limit: positive.default(500).describe("Per page"),
  },
  async run({ contextLines, filesOnly, limit, ...search }, call) {
    const { matches, empty } = await grep(call, search);
    if (filesOnly) return new Listing(countByScript(matches), { unit: "scripts", limit, empty });
    const at = (entry: number): string | undefined => matches[entry] && showMatch(matches[entry], contextLines);
    return new Listing({ length: matches.length, at }, { unit: "matches", limit, empty });
  },
});
