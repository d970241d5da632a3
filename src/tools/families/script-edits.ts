import * as z from "zod";
import { ToolError, within } from "../../errors.ts";
import { MAX_SCRIPT_BYTES } from "../../limits.ts";
import { type Applied, applyChanges, type Planned } from "../../place/changes.ts";
import { readScripts } from "../../place/scripts.ts";
import { shortDiff } from "../../text/diff.ts";
import { insertLines, replaceLines, replaceText, splitLines, withLf } from "../../text/lines.ts";
import { sortedByPath } from "../../text/order.ts";
import { compilePattern, luaPatternHint } from "../../text/pattern.ts";
import { revisionOf } from "../../text/revision.ts";
import { instancePath, positive, someOf, sourceText, word } from "../input/fields.ts";
import { defineTool } from "../tool.ts";

const script = { path: instancePath, revision: word.optional() };

function reportWrite([write]: Applied[]): Record<string, unknown> {
  const { paths = [], created, before, after = "" } = write ?? {};
  return {
    path: paths[0],
    ...(created ? { created } : { previousRevision: before?.revision }),
    revision: revisionOf(after),
    lines: splitLines(after).length,
  };
}

const reportEdit = (applied: Applied[]): Record<string, unknown> => ({
  ...reportWrite(applied),
  diff: shortDiff(applied[0]?.before?.text ?? "", applied[0]?.after ?? ""),
});

export const writeScript = defineTool({
  name: "write_script",
  description:
    "Replace a script's whole text, or create it (a Script, unless className says otherwise). " +
    "Returns the revision and any syntax error. With revision, only if it is unchanged since.",
  kind: "write",
  core: true,
  scope: "edit",
  input: { ...script, source: sourceText, className: z.enum(["Script", "LocalScript", "ModuleScript"]).optional() },
  changes: ({ path, source, className, revision }) => [
    revision === undefined
      ? { op: "source", path, text: withLf(source), className, createAs: className ?? "Script" }
      : { op: "rewrite", path, revision, className, whole: true, transform: () => source },
  ],
  report: reportWrite,
});

export const editScript = defineTool({
  name: "edit_script",
  description: "Replace exact text in a script. Each oldText must match once, unless replaceAll. Returns a short diff.",
  kind: "write",
  core: true,
  scope: "edit",
  input: {
    ...script,
    edits: someOf(z.object({ oldText: word, newText: sourceText, replaceAll: z.boolean().optional() })),
  },
  changes({ path, revision, edits }) {
    const transform = (source: string): string =>
      edits.reduce(
        (text, { oldText, newText, replaceAll = false }, index) =>
          within(`edits[${index}]`, () => replaceText(text, oldText, newText, replaceAll)),
        source,
      );
    return [{ op: "rewrite", path, revision, transform }];
  },
  report: reportEdit,
});

export const editScriptLines = defineTool({
  name: "edit_script_lines",
  description: "Replace lines startLine to endLine, both included.",
  kind: "write",
  scope: "edit",
  input: { ...script, startLine: positive, endLine: positive, newText: sourceText },
  changes: ({ path, revision, startLine, endLine, newText }) => [
    { op: "rewrite", path, revision, transform: (text) => replaceLines(text, startLine, endLine, newText) },
  ],
  report: reportEdit,
});

export const insertScriptLines = defineTool({
  name: "insert_script_lines",
  description: "Insert lines before line. One past the last line appends.",
  kind: "write",
  scope: "edit",
  input: { ...script, line: positive, newText: sourceText },
  changes: ({ path, revision, line, newText }) => [
    { op: "rewrite", path, revision, transform: (text) => insertLines(text, line, newText) },
  ],
  report: reportEdit,
});

export const deleteScriptLines = defineTool({
  name: "delete_script_lines",
  description: "Delete lines startLine to endLine, both included.",
  kind: "write",
  scope: "edit",
  input: { ...script, startLine: positive, endLine: positive },
  changes: ({ path, revision, startLine, endLine }) => [
    { op: "rewrite", path, revision, transform: (text) => replaceLines(text, startLine, endLine, "") },
  ],
  report: reportEdit,
});

export const findAndReplaceInScripts = defineTool({
  name: "find_and_replace_in_scripts",
  description: "Replace text in all scripts below root, all or nothing. Literal, or RE2 with regex ($1 in replace).",
  kind: "destructive",
  scope: "edit",
  input: {
    find: word,
    replace: sourceText.default(""),
    root: instancePath.default("game"),
    regex: z.boolean().default(false),
    caseSensitive: z.boolean().default(true),
    dryRun: z.boolean().optional(),
  },
  async run({ find, replace, root, regex, caseSensitive, dryRun }, call) {
    const pattern = await compilePattern(withLf(find), regex, caseSensitive);
    const found = sortedByPath(await readScripts(call, { root }));
    const deadline = Date.now() + call.resources.config.commandTimeoutMs;
    const edits = found.flatMap((before) => {
      const { text, count } = within(before.path, () => pattern.replace(before.text, replace, deadline));
      if (count === 0) return [];
      if (typeof before.raw !== "string") {
        throw new ToolError(
          `${before.path} holds bytes that aren't UTF-8, which an edit would damage. Nothing changed.`,
        );
      }
      if (Buffer.byteLength(text) > MAX_SCRIPT_BYTES)
        throw new ToolError(`${before.path} would be over the limit of 10 MB.`);
      return [{ before, path: before.path, text: withLf(text), count }];
    });
    const replacements = edits.reduce((sum, { count }) => sum + count, 0);
    if (edits.length === 0) call.notes.add(`Nothing matched.${luaPatternHint(find)}`);
    if (dryRun || edits.length === 0) {
      const scripts = edits.map(({ before, path, text, count }) => ({
        path,
        count,
        diff: shortDiff(before.text, text),
      }));
      return { dryRun, replacements, scripts };
    }
    const plans = edits.map(({ before, path, text }): Planned => ({ op: "source", path, text, expect: before.raw }));
    const summary = `Replace ${JSON.stringify(find)} with ${JSON.stringify(replace)}, ${replacements} times, in:`;
    const applied = await applyChanges(call, plans, {
      confirm: [summary, ...edits.map(({ path }) => path)].join("\n"),
    });
    const scripts = applied.map((write, index) => ({
      ...reportWrite([write]),
      count: edits[index]?.count,
      syntaxError: write.syntaxErrors?.[0],
    }));
    return { replacements, scripts };
  },
});
