import { setTimeout as sleep } from "node:timers/promises";
import type { ContextName, PlayMode, PlayState } from "../../../plugin/src/protocol/index.d.ts";
import type { AskOptions, ToolCall } from "../call.ts";
import { ToolError } from "../errors.ts";

const START_SECONDS = 120;
const STOP_SECONDS = 45;
/** How long a play server's copy that has loaded may take to reach the bridge. */
const LINK_SECONDS = 15;
const LOOK_MS = 40;
/** Asking Studio costs a request of its HTTP budget, so it is done on only some of the looks. */
const LOOKS_PER_ASK = 6;

export interface Launch {
  mode: PlayMode;
  players: number;
}

export function launchOf(mode: PlayMode | undefined, numPlayers: number | undefined, otherwise: Launch): Launch {
  if (mode === "run" && numPlayers !== undefined) {
    throw new ToolError('Mode "run" has no players. Use mode "play", or leave numPlayers out.');
  }
  const chosen = mode ?? (numPlayers === undefined ? otherwise.mode : "play");
  return { mode: chosen, players: chosen === "run" ? 0 : (numPlayers ?? Math.max(1, otherwise.players)) };
}

export const readState = (call: ToolCall): Promise<PlayState> => call.ask("playState", {});

export const clientsIn = (contexts: ContextName[]): ContextName[] =>
  contexts.filter((name) => name.startsWith("client"));

/** The contexts of the call's window that answer now. */
export async function liveContexts(call: ToolCall): Promise<ContextName[]> {
  const { windows } = await call.resources.studio.status();
  return windows.find(({ id }) => id === call.location.window.id)?.contexts ?? [];
}

export async function beginPlaytest(call: ToolCall, launch: Launch, options: AskOptions = {}): Promise<void> {
  call.activity = "Starting the playtest";
  await call.ask("playStart", launch, { timeoutSeconds: START_SECONDS, ...options });
}

/** Waits for the server and every client to answer. Returns the state in which that has happened, or never will. */
export async function awaitContexts(call: ToolCall, { players }: Launch): Promise<PlayState> {
  const deadline = Date.now() + START_SECONDS * 1000;
  let linkDeadline: number | undefined;
  for (let look = 0; ; look++) {
    const contexts = await liveContexts(call);
    const complete = contexts.includes("server") && clientsIn(contexts).length >= players;
    if (complete || look % LOOKS_PER_ASK === 0) {
      const state = await readState(call);
      if (!state.running) throw new ToolError("The playtest ended as it started. get_playtest_output may say why.");
      if (complete || state.problem !== undefined) return state;
      const unlinked = state.server && !contexts.includes("server");
      linkDeadline = unlinked ? (linkDeadline ?? Date.now() + LINK_SECONDS * 1000) : undefined;
      if (Date.now() > (linkDeadline ?? deadline)) return { ...state, problem: describeAbsence(contexts, players) };
    }
    await sleep(LOOK_MS, undefined, { signal: call.caller.signal });
  }
}

function describeAbsence(contexts: ContextName[], players: number): string {
  if (contexts.includes("server")) return `Only ${clientsIn(contexts).length} of ${players} clients answered in time.`;
  return (
    "The playtest's server did not reach nikmcp. Stop the playtest, turn on Allow HTTP Requests " +
    "(File > Experience Settings > Security), and start it again."
  );
}

/** Returns whether there was a playtest, once edit mode is back and the bridge knows it. */
export async function stopPlaytest(call: ToolCall, signal = call.caller.signal): Promise<boolean> {
  call.activity = "Stopping the playtest";
  const stopped = await call.ask("playStop", {}, { timeoutSeconds: STOP_SECONDS, signal });
  const deadline = Date.now() + (call.location.context === "edit" ? LINK_SECONDS : STOP_SECONDS) * 1000;
  for (;;) {
    const { windows } = await call.resources.studio.status();
    if (!windows.some(({ id, playing }) => id === call.location.window.id && playing)) return stopped;
    if (Date.now() > deadline)
      throw new ToolError("Studio was told to stop, but a playtest still runs. Ask get_status.");
    await sleep(LOOK_MS, undefined, { signal });
  }
}
