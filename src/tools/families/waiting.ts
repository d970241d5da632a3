import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { LogEntry } from "../../../plugin/src/protocol/index.d.ts";
import { ToolError } from "../../errors.ts";
import { readState } from "../../playtest/control.ts";
import { formatLogEntry } from "../../playtest/log-line.ts";
import { describeFailure } from "../../studio/errors.ts";
import { clip } from "../../text/clip.ts";
import { compilePattern } from "../../text/pattern.ts";
import { printValue } from "../../values/print.ts";
import { readValue } from "../../values/read.ts";
import { chooseContext, hasClient, naming } from "../context.ts";
import { anyValue, instancePath, timeoutSeconds, word } from "../input/fields.ts";
import type { Reply } from "../output/reply.ts";
import type { ToolCall } from "../tool.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_SECONDS = 10;
/** Slow enough for a plugin that polls to stay within Studio's HTTP budget. */
const LOOK_MS = { websocket: 50, poll: 300 };
const LINES_SHOWN = 5;

async function awaitLine(call: ToolCall, pattern: string, since: string | undefined, seconds: number): Promise<Reply> {
  const deadline = Date.now() + seconds * 1000;
  const [, epoch, seq] = /^(\w+)-(\d+)$/.exec(since ?? "") ?? [];
  if (since !== undefined && seq === undefined)
    throw new ToolError("since takes a cursor from wait_for or read_console.");
  const { context: choice } = call.invocation;
  const context = choice === "auto" ? undefined : choice === "client" ? "client-1" : choice;
  // Log lines are full of brackets, so a pattern that isn't valid RE2 can only be meant as text.
  const regex = await compilePattern(pattern, true, true).catch(() => undefined);
  // What an action logs is often there before this call is, so earlier lines count.
  let after = seq === undefined ? ((await readState(call)).log?.after ?? 0) : Number(seq);
  let seen: LogEntry[] = [];
  for (;;) {
    const log = await call.ask("logs", { after, context });
    if (epoch !== undefined && epoch !== log.epoch)
      throw new ToolError("That cursor is from before the plugin reloaded.");
    const match = log.entries.find(({ text }) => text.includes(pattern) || (regex?.search(text) ?? -1) !== -1);
    if (match) return { line: formatLogEntry(match), cursor: `${log.epoch}-${match.seq}` };
    seen = [...seen, ...log.entries].slice(-LINES_SHOWN);
    after = log.latest;
    if (Date.now() >= deadline) break;
    await sleep(LOOK_MS[call.location.window.link], undefined, { signal: call.signal });
  }
  const last = seen.map((entry) => clip(formatLogEntry(entry), 500)).join("\n");
  throw new ToolError(`No line matched in ${seconds} s. ${last ? `The last were:\n${last}` : "Nothing was logged."}`);
}

export const waitFor = defineTool({
  name: "wait_for",
  description:
    "Wait (10 s) for a log line (text or RE2; from the playtest's start, or the cursor since), or for path to " +
    "exist and its property to equal value or, without value, change. value alone means property Value.",
  kind: "read",
  core: true,
  scope: "window",
  input: {
    log: word.optional(),
    since: z.string().optional(),
    path: instancePath.optional(),
    property: word.optional(),
    value: anyValue.optional(),
    timeoutSeconds,
  },
  async run({ log, since, path, property: named, value, timeoutSeconds: seconds = DEFAULT_SECONDS }, call) {
    call.activity = "Waiting for the condition";
    if (log !== undefined && (path ?? named ?? value) === undefined) return awaitLine(call, log, since, seconds);
    if (path === undefined || (log ?? since) !== undefined) {
      throw new ToolError("Give either log (with since, if you like) or path (with property and value).");
    }
    const property = named ?? (value === undefined ? undefined : "Value");
    // The server never sees what a client's scripts do to its GUI.
    const context = await chooseContext(
      call,
      /\b(PlayerGui|LocalPlayer)\b/.test(path) && hasClient(call) ? "client" : "auto",
    );
    const query = { path, property, value: value === undefined ? undefined : readValue(value), seconds };
    const seen = await call.ask("watch", query, { context, timeoutSeconds: seconds + 5 });
    const now = seen.value === undefined ? undefined : printValue(seen.value);
    if (seen.held) return { ...naming(call, context), path, ...(property !== undefined && { property, value: now }) };
    const last = seen.missing
      ? describeFailure({ kind: "unknown", ...seen.missing })
      : `${property} is ${clip(JSON.stringify(now), 2000)}.`;
    throw new ToolError(`It did not happen in ${seconds} s. Last seen in ${context}: ${last}`);
  },
});
