// Pairs a play server that the user started with its window, when Studio has no PluginConnectionService. Each
// window that has left edit mode, and has no play server yet, keeps an entry in a list that all can read.

import type { Storage } from "../../settings/storage";
import { isId } from "../ids";

const KEY = "NikMCP_Playtests";
/** An entry is renewed each second, so an older one is from a window that has crashed. */
const STALE_SECONDS = 10;
/** A write can be lost, so an entry may be missing for a moment. One that stands alone this long is the only one. */
const SETTLE_SECONDS = 0.6;

type WindowList = Map<string, { placeId: number; time: number }>;

function readList(storage: Storage): WindowList {
  const stored = storage.read(KEY);
  const list: WindowList = new Map();
  for (const [playtest, entry] of typeIs(stored, "table") ? (stored as WindowList) : list) {
    const valid = isId(playtest) && typeIs(entry, "table") && typeIs(entry.time, "number");
    if (valid && math.abs(os.time() - entry.time) <= STALE_SECONDS) list.set(playtest, entry);
  }
  return list;
}

/** Call it repeatedly, since another window's write can undo ours. */
export function listAsUnpaired(storage: Storage, playtest: string, open: boolean): void {
  const list = readList(storage);
  if (list.get(playtest)?.time === (open ? os.time() : undefined)) return;
  if (open) list.set(playtest, { placeId: game.PlaceId, time: os.time() });
  else list.delete(playtest);
  storage.write(KEY, list.isEmpty() ? undefined : list);
}

/** Yields. The playtest of the one window that this play server can belong to, if there is just one. */
export function findUnpairedWindow(storage: Storage, seconds: number): string | undefined {
  const deadline = os.clock() + seconds;
  const lastSeen = new Map<string, number>();
  let firstSeen: number | undefined;
  while (os.clock() < deadline) {
    const now = os.clock();
    for (const [playtest, { placeId }] of readList(storage)) if (placeId === game.PlaceId) lastSeen.set(playtest, now);
    const recent = [...lastSeen].filter(([, time]) => now - time < SETTLE_SECONDS);
    firstSeen = recent.isEmpty() ? undefined : (firstSeen ?? now);
    if (recent.size() === 1 && recent[0][1] === now && now - (firstSeen ?? now) >= SETTLE_SECONDS) return recent[0][0];
    task.wait(0.05);
  }
  return undefined;
}
