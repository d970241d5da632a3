import * as z from "zod";
import { instancePath, manyOf, word } from "../input/fields.ts";
import { Detailed } from "../output/reply.ts";
import { defineTool } from "../tool.ts";
import { workspacePath } from "../workspace.ts";

export const syncScripts = defineTool({
  name: "sync_scripts",
  description:
    "Sync the scripts below root with .luau files, named as in Rojo. Conflicts and deletions apply only to the " +
    "files listed in force.",
  kind: "destructive",
  scope: "edit",
  input: {
    action: z.enum(["export", "import", "status"]),
    directory: word,
    root: instancePath.optional(),
    force: manyOf(word).optional(),
  },
  async run({ action, directory, root, force }, call) {
    const { sync } = await import("../../sync/sync.ts");
    const { report, failed } = await sync(call, {
      action,
      directory: await workspacePath(call, directory),
      home: call.resources.config.home,
      root,
      force,
    });
    return new Detailed(report, { isError: failed });
  },
});
