// What the user does in Studio, beside edits and typing.

import type { SimulatedStudio } from "../studio/studio.ts";

export const HISTORY = 'game:GetService("ChangeHistoryService")';
export const EDITOR = 'game:GetService("ScriptEditorService")';

export const ctrlZ = (studio: SimulatedStudio) => studio.eval(`${HISTORY}:Undo()`);
export const ctrlY = (studio: SimulatedStudio) => studio.eval(`${HISTORY}:Redo()`);

export const closeTab = (studio: SimulatedStudio, script: string) =>
  studio.eval(`${EDITOR}:FindScriptDocument(${script}):CloseAsync()`);

export const shownText = (studio: SimulatedStudio, script: string) =>
  studio.eval<string>(`return ${EDITOR}:GetEditorSource(${script})`);
