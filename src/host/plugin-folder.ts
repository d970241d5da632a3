import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, resolve, win32 } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { logError } from "../log.ts";
import { userPath } from "./config.ts";
import { UserError } from "./errors.ts";
import { namesIn, readText } from "./files.ts";
import { localAppData, type Machine } from "./machine.ts";
import { ifExpanded } from "./unexpanded.ts";

export interface PluginFolder {
  path: string;
  /** What chose it. */
  source: string;
  /** Where Studio keeps its settings, if the folder was found from there. */
  settingsFile?: string;
}

const CHOOSE = "In Studio, Plugins > Plugins Folder opens it. Give it as --dir FOLDER or in MCP_PLUGINS_DIR.";

/** The folder that is set in Studio's settings, spelled as Studio's own system spells it. */
function chosenInStudio(settingsFile: string): string | undefined {
  const element = /<QDir name="PluginsDir">[^<]*<\/QDir>/.exec(readText(settingsFile) ?? "");
  return (element && new XMLParser({ parseTagValue: false, htmlEntities: true }).parse(element[0]).QDir) || undefined;
}

function folderOf(robloxFolder: string, usual: PluginFolder, locally: (path: string) => string | false): PluginFolder {
  const settingsFile = join(robloxFolder, "GlobalSettings_13.xml");
  const chosen = chosenInStudio(settingsFile);
  const path = chosen && (win32.isAbsolute(chosen) ? locally(chosen) : chosen);
  if (path && !isAbsolute(path)) {
    throw new UserError(
      `The Plugins Dir in Studio's settings is "${chosen}". That is no full path, so only Studio knows where it leads. ${CHOOSE}`,
    );
  }
  const folder = path && resolve(path) !== usual.path ? { path: resolve(path), source: "Studio's settings" } : usual;
  return { ...folder, settingsFile };
}

function belowRoblox(robloxFolder: string, source: string, locally: (path: string) => string | false): PluginFolder {
  return folderOf(robloxFolder, { path: join(robloxFolder, "Plugins"), source }, locally);
}

function underWsl({ env }: Machine): PluginFolder {
  const run = (program: string, args: string[], encoding: BufferEncoding): string => {
    try {
      return execFileSync(program, args, { env, encoding, stdio: ["ignore", "pipe", "ignore"], timeout: 10_000 });
    } catch (error) {
      logError("asking Windows for the plugin folder", error);
      throw new UserError(`Cannot ask Windows for Studio's plugin folder: ${program} failed. ${CHOOSE}`);
    }
  };
  const locally = (path: string): string => run("wslpath", ["-u", path], "utf8").trim();
  // /u prints UTF-16, where the console's code page would spoil an accent. Unlike echo, set leaves an & alone.
  const printed = run("cmd.exe", ["/d", "/u", "/c", "set", "LOCALAPPDATA"], "utf16le");
  const folder = /^LOCALAPPDATA=(.+)/im.exec(printed)?.[1];
  if (!folder) throw new UserError(`Windows did not say where %LOCALAPPDATA% is. ${CHOOSE}`);
  return belowRoblox(join(locally(folder), "Roblox"), "Windows, seen from WSL", locally);
}

function underWine({ env, home }: Machine): PluginFolder {
  const vinegars = [
    join(home, ".var/app/org.vinegarhq.Vinegar/data/vinegar"),
    join(env.XDG_DATA_HOME || join(home, ".local/share"), "vinegar"),
  ];
  const inPrefix = (prefix: string): string[] => {
    const users = join(prefix, "drive_c/users");
    return namesIn(users).map((user) => join(users, user, "AppData/Local/Roblox"));
  };
  const winePrefix = env.WINEPREFIX || join(home, ".wine");
  const installs = [
    ...vinegars.map((root) => {
      const prefix = join(root, "prefixes/studio");
      return { source: "Vinegar", prefix, folders: [join(root, "appdata/Roblox"), ...inPrefix(prefix)] };
    }),
    { source: "Wine", prefix: winePrefix, folders: inPrefix(winePrefix) },
  ];
  for (const { source, prefix, folders } of installs) {
    const roblox = folders.find((folder) => existsSync(folder));
    if (!roblox) continue;
    return belowRoblox(roblox, source, (path) => {
      const linked = join(prefix, "dosdevices", path.slice(0, 2).toLowerCase(), path.slice(2).replaceAll("\\", "/"));
      return existsSync(linked) && realpathSync(linked);
    });
  }
  throw new UserError(`Found no Roblox Studio under WSL, Vinegar or Wine, so no plugin folder. ${CHOOSE}`);
}

/** The folder from which Studio loads local plugins. It need not exist yet. */
export function findPluginFolder(machine: Machine, dir?: string): PluginFolder {
  const { platform, env, home } = machine;
  if (dir) return { path: userPath(dir), source: "--dir" };
  const named = ifExpanded("MCP_PLUGINS_DIR", env.MCP_PLUGINS_DIR);
  if (named) return { path: userPath(named), source: "MCP_PLUGINS_DIR" };
  if (platform === "win32") return belowRoblox(join(localAppData(machine), "Roblox"), "the usual folder", String);
  if (platform === "darwin") {
    const usual = { path: join(home, "Documents/Roblox/Plugins"), source: "the usual folder" };
    return folderOf(join(home, "Library/Roblox"), usual, String);
  }
  return env.WSL_DISTRO_NAME ? underWsl(machine) : underWine(machine);
}
