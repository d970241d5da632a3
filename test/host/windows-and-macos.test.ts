// The folders of each system, laid out in a temporary home. Nothing here runs on that system.
import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { CLIENTS, installedFiles } from "../../src/host/clients/catalog.ts";
import { findPluginFolder } from "../../src/host/plugin-folder.ts";
import { sandbox } from "../cli/sandbox.ts";

const settings = (folder: string) => `\uFEFF<roblox>\r\n<QDir name="PluginsDir">${folder}</QDir>\r\n</roblox>`;

test.each([
  ["win32", "AppData/Local/Roblox/Plugins", "AppData/Local/Roblox"],
  ["darwin", "Documents/Roblox/Plugins", "Library/Roblox"],
] as const)("on %s the plugin folder is the usual one, unless Studio's settings move it", (platform, usual, roblox) => {
  const box = sandbox();
  const found = () => findPluginFolder({ platform, home: box.home, env: {} });
  expect(found().path).toBe(box.path(usual));
  box.write(`${roblox}/GlobalSettings_13.xml`, settings(""));
  expect(found().path).toBe(box.path(usual));
  box.write(`${roblox}/GlobalSettings_13.xml`, settings(box.path("R&amp;D caf&#233;")));
  expect(found()).toMatchObject({ path: box.path("R&D café"), source: "Studio's settings" });
  for (const relative of ["Plugins", "./test plugins", "C:Plugins"]) {
    box.write(`${roblox}/GlobalSettings_13.xml`, settings(relative));
    expect(found).toThrow(`is "${relative}". That is no full path`);
  }
});

test("packaged Claude Desktop's own file is the one that counts on Windows", () => {
  const box = sandbox();
  const desktop = CLIENTS.find(({ id }) => id === "claude-desktop");
  const files = () => installedFiles(desktop, { platform: "win32", home: box.home, env: {} });
  const packaged = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude";
  expect(files()).toEqual([]);
  mkdirSync(box.path(packaged), { recursive: true });
  expect(files()).toEqual([box.path(`${packaged}/claude_desktop_config.json`)]);
  // A new file in the package would hide the servers in this one.
  const usual = box.write("AppData/Roaming/Claude/claude_desktop_config.json", "{}");
  expect(files()).toEqual([usual]);
  const own = box.write(`${packaged}/claude_desktop_config.json`, "{}");
  expect(files()).toEqual([own]);
});
