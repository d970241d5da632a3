import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { universeOf } from "../../cloud/universe.ts";
import { ToolError } from "../../errors.ts";
import { thisMachine } from "../../host/machine.ts";
import { baseplateFile } from "../../place/baseplate.ts";
import { awaitWindow, shows } from "../../studio/arrival.ts";
import type { StudioWindow } from "../../studio/studio.ts";
import { word } from "../input/fields.ts";
import { defineTool, type ToolCall } from "../tool.ts";
import { cloudFor, robloxId } from "../web.ts";
import { workspacePath } from "../workspace.ts";

async function placeFile(call: ToolCall, given: string): Promise<string> {
  const path = await workspacePath(call, given);
  if (!/\.rbxlx?$/i.test(path)) throw new ToolError(`${path} is not a place: it must end in .rbxl or .rbxlx.`);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new ToolError(`There is no file ${path}.`);
  return path;
}

/** Not in a temporary folder, since the user's Save writes to this file. */
async function newBaseplate({ resources }: ToolCall): Promise<string> {
  const file = join(resources.config.home, "places", `Baseplate-${crypto.randomUUID().slice(0, 8)}.rbxlx`);
  (await import("../../host/write.ts")).writeText(file, baseplateFile());
  return file;
}

type Place = { filePath: string } | { placeId: number; universeId?: number | undefined };

async function argumentsFor(call: ToolCall, place: Place): Promise<string[]> {
  if ("filePath" in place) return ["--task", "EditFile", "--localPlaceFile", place.filePath];
  const { placeId, universeId = await universeOf(cloudFor(call), placeId) } = place;
  return ["--task", "EditPlace", "--placeId", String(placeId), "--universeId", String(universeId)];
}

async function open(call: ToolCall, given: Place | undefined): Promise<Record<string, unknown>> {
  const { findStudio, startStudio } = await import("../../host/studio-program.ts");
  const { studio } = call.resources;
  const machine = thisMachine();
  const program = findStudio(machine);
  const place = given ?? { filePath: await newBaseplate(call) };
  const sought = "filePath" in place ? { fileName: basename(place.filePath) } : place;
  const describe = ({ id, placeName }: StudioWindow): Record<string, unknown> => ({ studio: id, placeName, ...place });

  const before = (await studio.status()).windows;
  const same = before.find((window) => shows(window, sought));
  // Files in two folders can share a name. Studio keeps a lock beside the one that it has open.
  if (same && ("placeId" in place || existsSync(`${place.filePath}.lock`))) {
    return { ...describe(same), alreadyOpen: true };
  }

  const args = await argumentsFor(call, place);
  call.signal.throwIfAborted();
  call.activity = "Waiting for Studio to open the place";
  const { failure } = await startStudio(program, args, machine);
  const { window, certain } = await awaitWindow(studio, { sought, before, failure }, call.signal);
  if (!certain) call.notes.add("No other window has connected, but it lacks the file's name. Look before you edit it.");
  if (before.length > 0) call.notes.add("Several windows are open now, so pass this studio to each call.");
  return describe(window);
}

/** One launch at a time, so that each knows its own window. */
let latest: Promise<unknown> = Promise.resolve();

export const openPlace = defineTool({
  name: "open_place",
  description:
    "Start Studio on a place file in the workspace, a published place or, with neither, a new baseplate. " +
    "Returns the window's id once it connects.",
  help:
    "It waits 120 s. A place that is open already is not opened again. A new baseplate is a file in `places` below " +
    "`NIKMCP_HOME`. `NIKMCP_STUDIO` names Studio's executable, which is needed on Linux. No tool saves or closes Studio.",
  kind: "write",
  scope: "none",
  web: true,
  input: { filePath: word.optional(), placeId: robloxId.optional(), universeId: robloxId.optional() },
  argumentHelp: { universeId: "The experience of `placeId`. Left out, it is looked up on Roblox." },
  async run({ filePath, placeId, universeId }, call) {
    if (filePath && placeId) throw new ToolError("Give filePath or placeId, not both.");
    if (universeId && !placeId) throw new ToolError("universeId goes only with placeId.");
    const file = filePath ? { filePath: await placeFile(call, filePath) } : undefined;
    const start = (): Promise<Record<string, unknown>> => open(call, placeId ? { placeId, universeId } : file);
    // An earlier launch's failure has gone to its own caller.
    const opening = latest.then(start, start);
    latest = opening;
    return opening;
  },
});
