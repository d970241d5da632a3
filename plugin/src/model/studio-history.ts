// The one typed wrapper around ChangeHistoryService.

const service = game.GetService("ChangeHistoryService");

export type Direction = "undo" | "redo";

/** The name of the step that Studio would undo or redo next. Nothing if there is none, or its history is off. */
export function nextInStudio(direction: Direction): string | undefined {
  // Both return two values, which the typings don't say. A conditional expression would drop the second.
  const ask = (): unknown => {
    if (direction === "undo") return service.GetCanUndo();
    return service.GetCanRedo();
  };
  const [ok, can, name] = pcall(ask) as unknown as LuaTuple<[boolean, unknown, string | undefined]>;
  return ok && can === true ? (name ?? "") : undefined;
}

export function moveStudio(direction: Direction): void {
  if (direction === "undo") service.Undo();
  else service.Redo();
}

/** Nothing if Studio refuses, as it does during solo play and while the user drags something. */
export const beginRecording = (name: string): string | undefined => service.TryBeginRecording(name);

/** With `append`, it becomes part of the step before it. */
export function commitRecording(id: string, append: boolean): void {
  const { Append, Commit } = Enum.FinishRecordingOperation;
  // A playtest that starts meanwhile ends the recording, and finishing it again would throw.
  if (service.IsRecordingInProgress(id)) service.FinishRecording(id, append ? Append : Commit);
}

/** A recording outlives a plugin reload, and would block all of ours. Only Cancel can end one without its id. */
export function finishLeftoverRecording(): void {
  if (service.IsRecordingInProgress()) pcall(() => service.FinishRecording("", Enum.FinishRecordingOperation.Cancel));
}
