// Paths as a LocalScript would spell them, which need no player's name.

import { readPath } from "../../model/path-syntax";
import type { Paths } from "../../model/paths";

const Players = game.GetService("Players");
const RunService = game.GetService("RunService");

/** What follows the leading names, if the path starts with them. */
function after(path: string, names: string): string | undefined {
  const rest = path.gsub("^game%.", "")[0].match(`^${names}(.*)$`)[0] as string | undefined;
  return rest === "" || rest?.match("^[%.%[]")[0] !== undefined ? rest : undefined;
}

/** Puts the client's player in place of `Players.LocalPlayer`. */
export function withLocalPlayer(path: string, paths: Paths, player?: Player): string {
  const rest = after(path, "Players%.LocalPlayer");
  if (rest === undefined || (!player && (RunService.IsEdit() || RunService.IsServer()))) return path;
  return paths.print(player ?? Players.LocalPlayer) + rest;
}

/** Also takes a path that starts at `PlayerGui`, or at one of the children of `top`, which holds the GUI. */
export function resolveGui(path: string, top: Instance, paths: Paths): Instance {
  const rest = after(path, "PlayerGui");
  if (rest !== undefined) return paths.resolve(paths.print(top) + rest);
  const first = readPath(path)[0]?.name;
  const isRelative =
    first !== undefined &&
    path.sub(1, first.size()) === first &&
    top.FindFirstChild(first) &&
    !game.FindFirstChild(first);
  return paths.resolve(isRelative ? `${paths.print(top)}.${path}` : withLocalPlayer(path, paths));
}

/** The path of the player's copy, for one in StarterGui. */
export function copyOfStarter(path: string): string {
  const rest = after(path, "StarterGui");
  return rest === undefined ? path : `PlayerGui${rest}`;
}
