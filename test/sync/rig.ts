import { rmSync } from "node:fs";
import { beforeEach } from "vitest";
import { useRig } from "../cloud/rig.ts";
import { changedBy, filesIn, writeFiles } from "./files.ts";

/** One window and one workspace for a file's tests. Each test finds no folder `game`, and a place with no scripts. */
export function useSync(defaults = {}) {
  const rig = useRig({ studio: {} });
  const clearPlace = () =>
    rig.studio.eval(`for _, one in { game.ReplicatedStorage, game.ServerScriptService, game.ServerStorage,
      game.StarterPlayer.StarterPlayerScripts } do one:ClearAllChildren() end`);
  beforeEach(async () => {
    rmSync(rig.path("game"), { recursive: true, force: true });
    await clearPlace();
  });
  const argumentsFor = (action, args) => ({ action, directory: "game", ...defaults, ...args });
  const sync = (action, args) => rig.ok("sync_scripts", argumentsFor(action, args));
  return {
    rig,
    sync,
    clearPlace,
    refusal: async (action, args) => (await rig.call("sync_scripts", argumentsFor(action, args))).error,
    write: (files) => writeFiles(rig.path("game"), files),
    files: () => filesIn(rig.path("game")),
    exportChanges: (args) => changedBy(rig.path("game"), () => sync("export", args)),
    /** With `make(class, name, parent)`, which gives a script its name as its text. */
    luau: (code) =>
      rig.studio.eval(`local function make(class, name, parent)
        local one = Instance.new(class)
        one.Name = name
        if one:IsA("LuaSourceContainer") then one.Source = "-- " .. name end
        one.Parent = parent
        return one
      end
      local shared, server, storage = game.ReplicatedStorage, game.ServerScriptService, game.ServerStorage
      ${code}`),
    /** What is below the instance, each with its class and how it runs. */
    outline: async (top) =>
      (
        await rig.studio.eval(`local lines = {}
          for _, one in ${top}:GetDescendants() do
            local line = one:GetFullName():sub(#${top}:GetFullName() + 2) .. " " .. one.ClassName
            if one.ClassName == "Script" then line ..= " " .. one.RunContext.Name end
            if one:IsA("BaseScript") and not one.Enabled then line ..= " disabled" end
            table.insert(lines, line)
          end
          return lines`)
      ).sort(),
  };
}
