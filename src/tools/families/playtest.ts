import * as z from "zod";
import { ToolError } from "../../errors.ts";
import {
  awaitContexts,
  beginPlaytest,
  clientsIn,
  launchOf,
  liveContexts,
  readState,
  stopPlaytest,
} from "../../playtest/control.ts";
import { foldEchoes, formatLine, readOutput } from "../../playtest/output.ts";
import { numPlayers, playMode } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import type { ToolCall } from "../tool.ts";
import { defineTool } from "../tool.ts";

const NO_PLAYER = 'Mode "run" has no player. For a character, GUI or input, restart with mode "play".';

async function describePlaytest(call: ToolCall): Promise<Record<string, unknown>> {
  const { running, server, problem } = await readState(call);
  return { running, mode: server?.mode, contexts: await liveContexts(call), problem };
}

export const playtestControl = defineTool({
  name: "playtest_control",
  description:
    'Start or stop a playtest, whoever began it; returns when that is done. Mode "run" (default) has no player, ' +
    'so pass "play" for a character, GUI or input. Edits reach a playtest only by restart.',
  kind: "write",
  core: true,
  experimental: true,
  scope: "window",
  input: { action: z.enum(["start", "stop", "restart", "status"]), mode: playMode.optional(), numPlayers },
  async run({ action, mode, numPlayers }, call) {
    if (action === "status") return describePlaytest(call);
    if (action === "stop") {
      const stopped = await stopPlaytest(call);
      return { running: false, ...(!stopped && { note: "No playtest was running." }) };
    }
    if (call.location.context !== "edit") {
      throw new ToolError(
        "That is a play server without a window, which can only be stopped. get_status lists the windows.",
      );
    }
    const earlier = action === "restart" ? (await readState(call)).server : undefined;
    const launch = launchOf(mode, numPlayers, {
      mode: earlier?.mode ?? "run",
      players: clientsIn(earlier?.contexts ?? []).length,
    });
    if (action === "restart") await stopPlaytest(call);
    await beginPlaytest(call, launch);
    const { problem, server } = await awaitContexts(call, launch);
    if (problem !== undefined && server?.agent !== false) throw new ToolError(`The playtest is running. ${problem}`);
    if (launch.mode === "run" && (mode ?? earlier) === undefined) call.notes.add(NO_PLAYER);
    return { running: true, mode: launch.mode, contexts: await liveContexts(call), problem };
  },
});

export const enablePlaytestAgent = defineTool({
  name: "enable_playtest_agent",
  description: "Whether the plugin joins playtests (on by default). Adds nothing to the place.",
  kind: "write",
  experimental: true,
  scope: "edit",
  input: { enabled: z.boolean().default(true) },
  async run({ enabled }, call) {
    const { running } = await call.ask("playAgent", { enabled });
    const next = enabled
      ? "The next playtest has server and client contexts. If its server can't connect, turn on Allow HTTP Requests " +
        "(File > Experience Settings > Security)."
      : "The next playtest can be started and stopped, but has no contexts and its output is not kept.";
    return { enabled, next: running ? `The running playtest stays as it is. ${next}` : next };
  },
});

/** Room for the heading and the notes. */
const MARGIN = 400;

export const getPlaytestOutput = defineTool({
  name: "get_playtest_output",
  description: "The playtest's log from all contexts, also after it stops. drain: only lines not yet returned.",
  kind: "read",
  paged: true,
  experimental: true,
  scope: "window",
  input: { drain: z.boolean().default(true) },
  async run({ drain }, call) {
    const { log, running, problem } = await readState(call);
    if (!log) return "No playtest has run since the plugin loaded. read_console shows Studio's Output.";
    const { context, offset } = call.invocation;
    if (drain && (offset > 0 || context !== "auto")) {
      throw new ToolError("offset and context need drain: false. To drain the next lines, just call it again.");
    }
    const { entries, dropped } = await readOutput(call, log, drain ? log.drained : log.after);
    const only = context === "client" ? "client-1" : context;
    let taken = entries.filter((entry) => only === "auto" || entry.context === only);
    if (drain) {
      // Only what this reply can show is marked as read.
      let room = call.resources.config.maxOutput - MARGIN;
      const over = taken.findIndex((entry) => {
        room -= formatLine({ ...entry, contexts: [entry.context] }).length + 1;
        return room < 0;
      });
      if (over !== -1) taken = taken.slice(0, Math.max(1, over));
      const last = taken.at(-1);
      if (last) await call.ask("playDrain", { through: last.seq });
    }
    const waiting = drain ? entries.length - taken.length : 0;
    const heading = [
      running ? "The playtest is running." : "The playtest has ended.",
      ...(waiting > 0 ? [`${waiting} more lines wait: call it again.`] : []),
      ...(dropped > 0 ? [`${dropped} older lines were dropped.`] : []),
    ].join(" ");
    if (problem !== undefined) call.notes.add(problem);
    const empty = drain ? "No new lines." : "No lines.";
    return new Listing(foldEchoes(taken).map(formatLine), { unit: "lines", heading, empty });
  },
});
