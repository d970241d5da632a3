// Whether the edited place has changed since a call read it, for a server that pages a copy of what it read. Most
// events are heard only from a read until the first change, so neither writes nor the user's work pay for them.

import { Latch } from "../threads/latch";
import { isInPlace } from "./in-place";

/** A server asks as soon as it has the read's answer. After this, a read that nobody asked about is let go. */
const ASKED_WITHIN_SECONDS = 10;
const CALLS_KEPT = 1000;

/** A time in which nothing has been seen to change. */
interface Calm {
  /** The calls that began to read in it. */
  calls: string[];
  ended: Latch<true>;
  /** How many reads and waits are going on, and when the last one ended. */
  users: number;
  usedAt: number;
}

let calm: Calm | undefined;

export function noteChange(): void {
  const ending = calm;
  calm = undefined;
  ending?.ended.set(true);
}

function hear(instance: Instance): void {
  if (!calm) return;
  const isUnwanted = calm.users === 0 && os.clock() - calm.usedAt > ASKED_WITHIN_SECONDS;
  if (isUnwanted || (instance !== game.GetService("Workspace").CurrentCamera && isInPlace(instance))) noteChange();
}

let hearsRemovals = false;

/** By the time that `game` tells of a removal, nothing shows whether it was from the place or from a plugin's widget. */
function hearRemovals(): void {
  hearsRemovals = true;
  const listen = (service: Instance): void => {
    if (isInPlace(service)) service.DescendantRemoving.Connect(noteChange);
  };
  for (const service of game.GetChildren()) listen(service);
  game.ChildAdded.Connect(listen);
}

function beginCalm(): Calm {
  if (!hearsRemovals) hearRemovals();
  const history = game.GetService("ChangeHistoryService");
  const connections = [
    game.DescendantAdded.Connect(hear),
    game.GetService("ScriptEditorService").TextDocumentDidChange.Connect(noteChange),
    // Only these tell of the user's changes to attributes and tags.
    history.OnRecordingFinished.Connect(noteChange),
    history.OnUndo.Connect(noteChange),
    history.OnRedo.Connect(noteChange),
  ];
  // An error is expected of a later Studio, since the event is deprecated.
  pcall(() => connections.push(game.ItemChanged.Connect(hear)));
  const ended = new Latch<true>();
  ended.listen(() => {
    for (const connection of connections) connection.Disconnect();
  });
  return { calls: [], ended, users: 0, usedAt: 0 };
}

function use(used: Calm): () => void {
  used.users += 1;
  return () => {
    used.users -= 1;
    used.usedAt = os.clock();
  };
}

/** Call it before a call's first read, and what it returns after. */
export function noteRead(call: string): () => void {
  calm ??= beginCalm();
  if (calm.calls.push(call) > CALLS_KEPT) calm.calls.shift();
  return use(calm);
}

/** Yields until the place has changed since that call's first read, or until `stop` is set. */
export function awaitChange(call: string, stop: Latch<true>): boolean {
  const watched = calm;
  if (!watched?.calls.includes(call)) return true;
  const [release, stopListening] = [use(watched), watched.ended.listen(() => stop.set(true))];
  stop.wait();
  stopListening();
  release();
  return watched !== calm;
}
