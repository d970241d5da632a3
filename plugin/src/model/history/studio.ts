// The one typed wrapper around ChangeHistoryService.

import { attempt } from "../../diagnostics/events";

const service = game.GetService("ChangeHistoryService");

export type Direction = "undo" | "redo";

export const opposite = (direction: Direction): Direction => (direction === "undo" ? "redo" : "undo");

/** The name of the step that Studio would undo or redo next. Nothing if there is none, or its history is off. */
export function nextInStudio(direction: Direction): string | undefined {
  // Both return two values, which the typings don't say. A conditional expression would drop the second.
  const ask = (): unknown => {
    if (direction === "undo") return service.GetCanUndo();
    return service.GetCanRedo();
  };
  // A history that is off may throw.
  const [ok, can, name] = pcall(ask) as unknown as LuaTuple<[boolean, unknown, string | undefined]>;
  return ok && can === true ? (name ?? "") : undefined;
}

/** Our own moves and recordings fire the same events as the user's, and possibly later. */
const ownMoves: string[] = [];
const ownRecordings = new Set<string>();

export function moveStudio(direction: Direction): void {
  ownMoves.push(`${direction} ${nextInStudio(direction)}`);
  try {
    if (direction === "undo") service.Undo();
    else service.Redo();
  } catch (thrown) {
    ownMoves.pop();
    throw thrown;
  }
}

/** Nothing if Studio refuses, as it does during solo play and while the user drags something. */
export function beginRecording(name: string): string | undefined {
  const id = service.TryBeginRecording(name);
  if (id !== undefined) ownRecordings.add(name);
  return id;
}

/** With `append`, it becomes part of the step before it. */
export function commitRecording(id: string, append: boolean): void {
  const { Append, Commit } = Enum.FinishRecordingOperation;
  // A playtest that starts meanwhile ends the recording, and finishing it again would throw.
  if (service.IsRecordingInProgress(id)) service.FinishRecording(id, append ? Append : Commit);
}

/** A recording outlives a plugin reload, and would block all of ours. Only Cancel can end one without its id. */
export function finishLeftoverRecording(): void {
  if (!service.IsRecordingInProgress()) return;
  attempt("ending a leftover recording", () => service.FinishRecording("", Enum.FinishRecordingOperation.Cancel));
}

/** Reports what the user and other plugins do in Studio's history. */
export function listenToOthers(
  moved: (direction: Direction, name: string) => void,
  made: (name: string) => void,
): void {
  const hear = (direction: Direction) => (name: string) => {
    if (ownMoves[0] === `${direction} ${name}`) ownMoves.shift();
    else moved(direction, name);
  };
  service.OnUndo.Connect(hear("undo"));
  service.OnRedo.Connect(hear("redo"));
  service.OnRecordingFinished.Connect((name, _shown, _id, operation) => {
    if (!ownRecordings.delete(name) && operation === Enum.FinishRecordingOperation.Commit) made(name);
  });
}
