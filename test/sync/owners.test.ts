import { expect, test } from "vitest";
import { useSync } from "./rig.ts";

const { rig, sync, write, luau } = useSync();
const path = "ServerScriptService.Main";
const edit = { path, edits: [{ oldText: "--", newText: "-- x" }] };
const replyTo = async (tool, args) => (await rig.call(tool, args)).text;

test("each way to write a script that a project owns names its file, and a broken project fails no write", async () => {
  write({
    "default.project.json": { tree: { $className: "DataModel", ServerScriptService: { $path: "src" } } },
    "src/Main.server.luau": "-- main",
  });
  await sync("import");
  const note = `Rojo will overwrite ${path} from ${rig.path("game/src/Main.server.luau")}`;
  const writeMain = () => replyTo("write_script", { path, source: "-- written" });
  await expect.poll(writeMain, { timeout: 20_000 }).toContain(note);
  expect(await replyTo("batch", { calls: [{ tool: "edit_script", arguments: edit }] })).toContain(note);
  expect(await replyTo("find_and_replace_in_scripts", { find: "written", replace: "replaced" })).toContain(note);
  expect(await replyTo("set_property", { path, property: "Source", value: "-- set" })).toContain(note);
  expect(await replyTo("write_script", { path: "ServerStorage.Other", source: "" })).not.toContain("Rojo");

  write({ "default.project.json": "{" });
  await expect.poll(writeMain, { timeout: 70_000 }).not.toContain("Rojo");
  expect(await luau("return server.Main.Source")).toBe("-- written");
});
