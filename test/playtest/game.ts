import type { ToolClient } from "../e2e/harness/index.ts";
import type { SimulatedStudio } from "../studio/studio.ts";

export const GUI = "Players.Player1.PlayerGui";

export const start = (client: ToolClient, mode = "play", more = {}) =>
  client.ok("playtest_control", { action: "start", mode, ...more });

export const stop = (client: ToolClient, more = {}) => client.ok("playtest_control", { action: "stop", ...more });

/** The first value that the code returns. */
export const luau = async (client: ToolClient, code: string, more = {}) =>
  (await client.ok("run_luau", { code, ...more })).json.returned[0];

const CLASSES = { ServerScriptService: "Script", ReplicatedStorage: "ModuleScript" };

/** The user adds a script of the class that runs in that place. */
export function addScript(studio: SimulatedStudio, parent: string, name: string, source: string) {
  return studio.edit(
    "Add a script",
    `local made = Instance.new("${CLASSES[parent as keyof typeof CLASSES] ?? "LocalScript"}")
    made.Name, made.Source = "${name}", [==[${source}]==]
    made.Parent = game.${parent}`,
  );
}

export const PLAYER_SCRIPTS = "StarterPlayer.StarterPlayerScripts";

/** The plugin's settings that a playtest has left behind. */
export const leftovers = (studio: SimulatedStudio) =>
  [...studio.settings].flatMap(([key, value]) => (/Mail|Relay|Playtests/.test(key) && value !== null ? [key] : []));
