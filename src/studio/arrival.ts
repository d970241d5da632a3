// Telling the window that a launch opened from any other that connects meanwhile.

import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "../errors.ts";
import type { Studio, StudioWindow } from "./studio.ts";

const WAIT_SECONDS = 120;
const LOOK_MS = 100;
/** A place's name can arrive after its plugin has loaded. */
const NAMING_MS = 3000;
const PLACE_FILE = /\.rbxlx?$/i;

type Sought = { placeId: number } | { fileName: string };

export function shows(window: StudioWindow, sought: Sought): boolean {
  if (!window.contexts.includes("edit")) return false;
  if ("placeId" in sought) return window.placeId === sought.placeId;
  return window.placeId === 0 && [sought.fileName, sought.fileName.replace(PLACE_FILE, "")].includes(window.placeName);
}

/** Roblox does not document what a place from a file is called, so any other name but a file's may be its. */
const mayShow = (window: StudioWindow, sought: Sought): boolean =>
  window.contexts.includes("edit") &&
  window.placeId === 0 &&
  "fileName" in sought &&
  !PLACE_FILE.test(window.placeName);

export interface Launch {
  sought: Sought;
  /** The windows that were connected before it. */
  before: StudioWindow[];
  /** How Studio ended, if it has failed. */
  failure(): string | undefined;
}

/** `certain` says that the window has the place's id or the file's name. */
export async function awaitWindow(
  studio: Studio,
  { sought, before, failure }: Launch,
  signal: AbortSignal,
): Promise<{ window: StudioWindow; certain: boolean }> {
  const deadline = Date.now() + WAIT_SECONDS * 1000;
  let guessAt = Number.POSITIVE_INFINITY;
  for (; Date.now() < deadline; await sleep(LOOK_MS, undefined, { signal })) {
    const arrived = (await studio.status()).windows.filter(({ id }) => !before.some((old) => old.id === id));
    const window = arrived.find((one) => shows(one, sought));
    if (window) return { window, certain: true };
    const ended = failure();
    if (ended) throw new ToolError(`Studio ended (${ended}) before its plugin connected.`);
    const [guess, ...others] = arrived.filter((one) => mayShow(one, sought));
    if (!guess) continue;
    guessAt = Math.min(guessAt, Date.now() + NAMING_MS);
    if (Date.now() < guessAt) continue;
    if (others.length === 0) return { window: guess, certain: false };
    throw new ToolError("Studio was started, but several windows connected, none by the file's name. See get_status.");
  }
  throw new ToolError(
    `Studio was started, but no window with that place connected in ${WAIT_SECONDS} s. Do not open it again: Studio ` +
      'may be updating, or waiting for the user to sign in or answer a question. See get_status, or "nikmcp doctor".',
  );
}
