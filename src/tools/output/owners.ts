import { UserError } from "../../host/errors.ts";
import { logError } from "../../log.ts";
import type { Applied } from "../../place/plans.ts";
import type { ToolCall } from "../tool.ts";
import { workspaceOf } from "../workspace.ts";

const wroteScript = ({ after, properties }: Applied): boolean =>
  after !== undefined || properties?.some(([name]) => name === "Source") === true;

/** Names the files from which Rojo will overwrite the scripts that a call has written. It never fails the call. */
export async function noteOwners(call: ToolCall, applied: Applied[]): Promise<void> {
  const paths = applied
    .flatMap((result) => result.each ?? result)
    .filter(wroteScript)
    .flatMap((result) => result.paths);
  if (paths.length === 0 || call.location.context !== "edit") return;
  try {
    const workspace = await workspaceOf(call);
    const note = await (await import("../../sync/owners.ts")).ownersNote(workspace, paths);
    if (note) call.notes.add(note);
  } catch (error) {
    // Many clients open no workspace.
    if (!(error instanceof UserError)) logError("looking for a script's Rojo project", error);
  }
}
