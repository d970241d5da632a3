import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { ContextName } from "../../../plugin/src/protocol/index.d.ts";
import { describeError, ToolError } from "../../errors.ts";
import { readScripts } from "../../place/scripts.ts";
import {
  awaitContexts,
  beginPlaytest,
  clientsIn,
  launchOf,
  liveContexts,
  readState,
  stopPlaytest,
} from "../../playtest/control.ts";
import { CulpritFinder } from "../../playtest/culprit.ts";
import { foldEchoes, formatLine, readOutput } from "../../playtest/output.ts";
import { DEFAULT_WIDTH, type Screenshot, takeScreenshot } from "../../playtest/screenshot.ts";
import { clip } from "../../text/clip.ts";
import { printTagged } from "../../values/print.ts";
import { numPlayers, playCode, playMode, timeoutSeconds } from "../input/fields.ts";
import { Detailed } from "../output/reply.ts";
import type { ToolCall } from "../tool.ts";
import { defineTool } from "../tool.ts";
import { captureViewport } from "./capture.ts";
import { runLuau } from "./luau.ts";

/** How long the game runs when there is no check to wait for. */
const WATCH_SECONDS = 3;
const ERRORS_SHOWN = 10;
const LINES_SHOWN = 30;
const LINE_CHARACTERS = 300;

interface Check {
  context: ContextName;
  passed: boolean;
  returned?: unknown[];
  error?: string;
  /** The line of the check that raised the error. */
  source?: string | undefined;
}

async function runCheck(
  call: ToolCall,
  context: ContextName,
  code: string,
  seconds: number | undefined,
): Promise<Check> {
  const failure = (error: string): Check => {
    const line = Number(/run_luau:(\d+):/.exec(error)?.[1]);
    const source = code.split("\n")[line - 1]?.trim();
    return { context, passed: false, error: clip(error, 2000), source: source && clip(source, LINE_CHARACTERS) };
  };
  try {
    const { returned, error } = await call.ask("eval", { code, vm: "game" }, { context, timeoutSeconds: seconds });
    if (error !== undefined) return failure(error);
    return { context, passed: returned[0] !== false, returned: returned.map(printTagged) };
  } catch (error) {
    return failure(describeError(error));
  }
}

/** The game's errors, each with its line, and the end of the rest of the log. */
async function collect(
  call: ToolCall,
  checks: Check[],
): Promise<{ errors: object[]; total: number; output: string[] }> {
  const { log } = await readState(call);
  const lines = foldEchoes(log ? (await readOutput(call, log, log.after)).entries : []);
  const fromGame = lines.filter(({ level, contexts }) => level === "error" && contexts.some((name) => name !== "edit"));
  // A check's own syntax error reaches the log too.
  const distinct = new Map<string, (typeof lines)[number]>();
  for (const line of fromGame) {
    if (line.text.startsWith("run_luau:") && checks.some(({ error }) => error?.startsWith("Syntax error"))) continue;
    const first = distinct.get(line.text);
    const contexts = [...new Set([...(first?.contexts ?? []), ...line.contexts])];
    distinct.set(line.text, { ...(first ?? line), contexts, count: (first?.count ?? 0) + line.count });
  }
  const shown = [...distinct.values()].slice(0, ERRORS_SHOWN);
  const finder = new CulpritFinder(shown.length > 0 ? await readScripts(call, { root: "game" }) : []);
  const errors = shown.map((error) => ({
    context: error.contexts.join(", "),
    message: clip(error.text, 1000),
    ...(error.count > 1 && { count: error.count }),
    ...finder.find(error),
    ...((error.stack?.length ?? 0) > 1 && { stack: error.stack?.slice(0, 5) }),
  }));
  const others = lines.filter(({ level }) => level !== "error");
  const output = others.slice(-LINES_SHOWN).map((line) => clip(formatLine(line), LINE_CHARACTERS));
  if (others.length > LINES_SHOWN)
    output.unshift(`… ${others.length - LINES_SHOWN} earlier lines: get_playtest_output`);
  return { errors, total: distinct.size, output };
}

export const runPlaytest = defineTool({
  name: "run_playtest",
  description:
    "Start a playtest, run Luau checks in the game, stop, and give one verdict. It fails if a check throws or " +
    "returns false, or a script errors; errors come with their source line.",
  kind: "destructive",
  core: true,
  experimental: true,
  scope: "edit",
  input: {
    mode: playMode.default("play"),
    numPlayers,
    serverCode: playCode.optional(),
    clientCode: playCode.optional(),
    screenshot: z.boolean().optional(),
    timeoutSeconds,
  },
  includes: ({ serverCode, clientCode, screenshot }) => [
    ...((serverCode ?? clientCode) === undefined ? [] : [runLuau]),
    ...(screenshot ? [captureViewport] : []),
  ],
  async run({ mode, numPlayers, serverCode, clientCode, screenshot, timeoutSeconds }, call) {
    const launch = launchOf(mode, numPlayers, { mode, players: 1 });
    if (mode === "run" && (clientCode !== undefined || screenshot)) {
      throw new ToolError('Mode "run" has no client for clientCode or a screenshot. Use mode "play".');
    }
    if (!call.location.window.permissions.playtestAgent) {
      throw new ToolError("The playtest agent is off, so nothing could be checked. Call enable_playtest_agent first.");
    }
    const question = [
      "Start a playtest, then stop it.",
      ...(serverCode === undefined ? [] : [`Run this Luau on its server:\n${serverCode}`]),
      ...(clientCode === undefined ? [] : [`Run this Luau on its clients:\n${clientCode}`]),
    ];
    const { signal } = call;
    // Even a cancelled call stops the playtest that it has started, so the start itself is not cancelled midway.
    const regardless = new AbortController().signal;
    await beginPlaytest(call, launch, { confirm: question.join("\n"), signal: regardless });
    let checks: Check[];
    let shot: Screenshot | undefined;
    try {
      const { problem } = await awaitContexts(call, launch);
      if (problem !== undefined) throw new ToolError(`Nothing was checked. ${problem}`);
      call.activity = "Playing";
      const clients = clientsIn(await liveContexts(call));
      checks = await Promise.all([
        ...(serverCode === undefined ? [] : [runCheck(call, "server", serverCode, timeoutSeconds)]),
        ...(clientCode === undefined
          ? []
          : clients.map((client) => runCheck(call, client, clientCode, timeoutSeconds))),
      ]);
      if (checks.length === 0) await sleep((timeoutSeconds ?? WATCH_SECONDS) * 1000, undefined, { signal });
      if (screenshot) {
        shot = await takeScreenshot(call, "client-1", {}, DEFAULT_WIDTH).catch((error: unknown) => {
          call.notes.add(`No screenshot: ${describeError(error)}`);
          return undefined;
        });
      }
    } finally {
      await stopPlaytest(call, regardless).catch((error: unknown) => {
        call.notes.add(`The playtest may still be running: ${describeError(error)}`);
      });
    }
    const { errors, total, output } = await collect(call, checks);
    const passed = total === 0 && checks.every((check) => check.passed);
    const verdict = {
      verdict: passed ? "passed" : "failed",
      ...(total > 0 && { errors }),
      ...(total > errors.length && { moreErrors: total - errors.length }),
      ...(checks.length > 0 && { checks }),
      ...(output.length > 0 && { output }),
    };
    return new Detailed(verdict, { pictures: shot ? [shot.picture] : [] });
  },
});
