// Makes a step of whatever a piece of Luau does to the edited place.

import { settle } from "../../threads/settle";
import { Paths } from "../paths";
import { removedText } from "../revisions";
import { isOpen, isUncommitted, readSource } from "../scripts";
import { awaitTexts, noteTyped, watchTexts } from "../text-watch";
import { movesOfOthers } from "./follow";
import { Sighting } from "./sighting";
import type { Step } from "./step";

const mentions = (code: string, words: string[]): boolean =>
  words.some((word) => code.find(word, 1, true)[0] !== undefined);

/** Studio doesn't say who changed a text, and the user can type while the code waits. */
function wasTyped(target: LuaSourceContainer, code: string): boolean {
  if (!isOpen(target) || mentions(code, ["UpdateSourceAsync", "EditTextAsync"])) return false;
  return isUncommitted(target) || !mentions(code, ["Source", "require"]);
}

/** Studio's history leaves cameras out. Where the user's camera looks is no change. */
function watchLens(step: Step): () => void {
  const camera = game.GetService("Workspace").CurrentCamera;
  if (!camera) return () => {};
  const before = camera.FieldOfView;
  return () => {
    const after = camera.FieldOfView;
    if (after === before) return;
    const setTo = (value: number) => (): void => {
      camera.FieldOfView = value;
    };
    const aspect = { instance: camera, name: "FieldOfView", read: (): unknown => camera.FieldOfView };
    setTo(before)();
    step.apply({ aspect, undo: setTo(before), redo: setTo(after) });
  };
}

/** `run` runs the code, and must not throw. */
export function recordLuau(step: Step, code: string, run: () => void): void {
  awaitTexts();
  settle();
  step.begin();
  const moves = movesOfOthers();
  const sighting = new Sighting(mentions(code, ["SetAttribute", "AddTag", "RemoveTag", "Terrain", "require"]));
  const [stopTexts, stopLens] = [watchTexts(), watchLens(step)];
  run();
  settle();
  // What an undo or redo changed meanwhile belongs to that step, and can't be told from the code's doing.
  const isOwn = movesOfOthers() === moves;
  const changes = stopTexts();
  sighting.stop(isOwn);
  stopLens();

  step.unjournalled.push(sighting);
  const { holders } = step;
  for (const instance of sighting.added) holders.roots.undo.push(instance);
  for (const instance of sighting.removed) holders.roots.redo.push(instance);
  const paths = new Paths(() => {});
  for (const { target, from, to } of changes) {
    if (from === undefined || to === undefined) holders.noteText(target, from ?? to);
    if (from === undefined) continue;
    // The code may have written a script and then removed it.
    const last = to ?? readSource(target);
    if (last === from || !isOwn) step.replaced.push(removedText(target, from));
    else if (wasTyped(target, code)) noteTyped(target);
    else step.noteText({ target, path: paths.print(target), from, to: last });
  }
}
