import * as z from "zod";
import { ToolError } from "../../errors.ts";
import { readState } from "../../playtest/control.ts";
import { formatLogEntry } from "../../playtest/log-line.ts";
import { compilePattern } from "../../text/pattern.ts";
import { positive, word } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

export const readConsole = defineTool({
  name: "read_console",
  description:
    "The latest lines of Studio's Output, from all contexts unless one is named. pattern is plain text or RE2. " +
    "Pass the returned cursor as since for only newer lines.",
  kind: "read",
  core: true,
  paged: true,
  scope: "window",
  input: {
    count: positive.default(100),
    levelFilter: z.enum(["error", "warning", "info", "output"]).optional(),
    pattern: word.optional(),
    since: z.string().optional(),
  },
  async run({ count, levelFilter, pattern, since }, call) {
    const [, epoch, seq] = /^(\w+)-(\d+)$/.exec(since ?? "") ?? [];
    if (since !== undefined && seq === undefined) throw new ToolError("since takes a cursor that read_console gave.");
    const { context: choice } = call.invocation;
    const context = choice === "auto" ? undefined : choice === "client" ? "client-1" : choice;
    const query = {
      context,
      level: levelFilter,
      last: pattern === undefined && since === undefined ? count : undefined,
    };
    let log = await call.ask("logs", { ...query, after: Number(seq ?? 0) });
    if (epoch !== undefined && epoch !== log.epoch) {
      call.notes.add("That cursor is from before the plugin reloaded, so this starts from the first line kept.");
      log = await call.ask("logs", query);
    }
    // Log lines are full of brackets, so a pattern that isn't valid RE2 can only be meant as text.
    const regex = pattern === undefined ? undefined : await compilePattern(pattern, true, true).catch(() => undefined);
    const matching = log.entries.filter(
      ({ text }) => text.includes(pattern ?? "") || (regex?.search(text) ?? -1) !== -1,
    );

    // From a cursor the oldest come first, so that following cursors skips no line.
    const entries = since === undefined ? matching.slice(-count) : matching.slice(0, count);
    const waiting = since === undefined ? 0 : matching.length - entries.length;
    // Output outlives a playtest, so an error that has been fixed would pass for a new one.
    const start = call.location.window.playing && entries.length > 0 ? (await readState(call)).log?.after : undefined;
    const stale = entries.filter(({ seq }) => seq <= (start ?? 0)).length;
    const heading = [
      `cursor: ${log.epoch}-${waiting > 0 ? entries.at(-1)?.seq : log.latest}`,
      ...(waiting > 0 ? [`${waiting} newer lines follow it`] : []),
      ...(stale > 0 ? [`the first ${stale} of ${entries.length} entries are from before this playtest`] : []),
      ...(log.dropped > 0 ? [`${log.dropped} older lines were dropped`] : []),
    ].join("; ");
    return new Listing(entries.map(formatLogEntry), { unit: "lines", heading });
  },
});
