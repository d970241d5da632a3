// Playtests: starting and stopping them, their output, their verdict and their pictures.

import { setTimeout as sleep } from "node:timers/promises";
import type { ContextName, PlayMode, PlayState } from "../../plugin/src/protocol/index.d.ts";
import { ToolError } from "../errors.ts";
import type { AskOptions, Caller } from "../studio/caller.ts";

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

export const readState = (caller: Caller): Promise<PlayState> => caller.ask("playState", {});

export const clientsIn = (contexts: ContextName[]): ContextName[] =>
  contexts.filter((name) => name.startsWith("client"));

/** The contexts of the call's window that answer now. */
export async function liveContexts(caller: Caller): Promise<ContextName[]> {
  return (await caller.window())?.contexts ?? [];
}

export async function beginPlaytest(caller: Caller, launch: Launch, options: AskOptions = {}): Promise<void> {
  caller.activity = "Starting the playtest";
  await caller.ask("playStart", launch, { timeoutSeconds: START_SECONDS, ...options });
}

/** Waits for the server and every client to answer. Returns the state in which that has happened, or never will. */
export async function awaitContexts(caller: Caller, { players }: Launch): Promise<PlayState> {
  const deadline = Date.now() + START_SECONDS * 1000;
  let linkDeadline: number | undefined;
  for (let look = 0; ; look++) {
    const contexts = await liveContexts(caller);
    const complete = contexts.includes("server") && clientsIn(contexts).length >= players;
    if (complete || look % LOOKS_PER_ASK === 0) {
      const state = await readState(caller);
      if (!state.running) throw new ToolError("The playtest ended as it started. get_playtest_output may say why.");
      if (complete || state.problem !== undefined) return state;
      const unlinked = state.server && !contexts.includes("server");
      linkDeadline = unlinked ? (linkDeadline ?? Date.now() + LINK_SECONDS * 1000) : undefined;
      if (Date.now() > (linkDeadline ?? deadline)) return { ...state, problem: describeAbsence(contexts, players) };
    }
    await sleep(LOOK_MS, undefined, { signal: caller.signal });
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
export async function stopPlaytest(caller: Caller, signal = caller.signal): Promise<boolean> {
  caller.activity = "Stopping the playtest";
  const stopped = await caller.ask("playStop", {}, { timeoutSeconds: STOP_SECONDS, signal });
  const deadline = Date.now() + (caller.location.context === "edit" ? LINK_SECONDS : STOP_SECONDS) * 1000;
  for (;;) {
    if (!(await caller.window())?.playing) return stopped;
    if (Date.now() > deadline)
      throw new ToolError("Studio was told to stop, but a playtest still runs. Ask get_status.");
    await sleep(LOOK_MS, undefined, { signal });
  }
}
