import { readCensus } from "../../place/census.ts";
import { readOutline } from "../../place/outline.ts";
import { printProperties } from "../../values/print.ts";
import { instancePath, manyOf } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

const SELECTION_SHOWN = 20;

export const getPlaceInfo = defineTool({
  name: "get_place_info",
  description:
    "The place's name and ids, the selection, the camera, and the open scripts with cursor and selected text.",
  kind: "read",
  input: {},
  async run(_, call) {
    const { facts, selection, camera, editor } = await call.ask("place", {});
    return {
      ...printProperties(facts),
      selection: selection.slice(0, SELECTION_SHOWN),
      ...(selection.length > SELECTION_SHOWN && { selected: selection.length }),
      ...(camera && { camera: printProperties(camera) }),
      ...(editor && { editor }),
    };
  },
});

export const getServices = defineTool({
  name: "get_services",
  description:
    "The services that hold the user's work, with their numbers of children. Any other is reachable by class name.",
  kind: "read",
  paged: true,
  input: {},
  async run(_, call) {
    const outline = await readOutline(call, "game", { maxDepth: 1 });
    const line = (row: number): string =>
      `${outline.path(row)} [${outline.className(row)}] ${outline.childCount(row)} children`;
    return new Listing(outline.children(0).map(line), { unit: "services" });
  },
});

export const getProjectStructure = defineTool({
  name: "get_project_structure",
  description: "How many instances each service holds, by class.",
  kind: "read",
  paged: true,
  input: {},
  async run(_, call) {
    const { lines, instances } = await readCensus(call);
    return new Listing(lines, { unit: "services", heading: `${instances} instances` });
  },
});

export const getSelection = defineTool({
  name: "get_selection",
  description: "The paths of what is selected in Studio.",
  kind: "read",
  core: true,
  paged: true,
  scope: "edit",
  input: {},
  run: async (_, call) =>
    new Listing((await call.ask("place", {})).selection, { unit: "selected instances", empty: "Nothing is selected." }),
});

export const setSelection = defineTool({
  name: "set_selection",
  description: "Select instances in Studio. An empty list clears the selection.",
  kind: "write",
  core: true,
  scope: "edit",
  input: { paths: manyOf(instancePath) },
  run: async ({ paths }, call) => ({ selection: await call.ask("select", { paths }) }),
});
