import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stripComments } from "jsonc-parser";
import { namesIn } from "../files.ts";
import { refuseLenientJson } from "../jsonc.ts";
import { localAppData, type Machine, settingsFolder } from "../machine.ts";
import type { ConfigFormat, Entry } from "./format.ts";
import { jsonFormat } from "./json-format.ts";
import { opencodeFormat } from "./opencode-format.ts";
import { tomlFormat } from "./toml-format.ts";

export interface Client {
  id: string;
  title: string;
  format: ConfigFormat;
  /** The file of each edition of the client, the usual one first. */
  files(machine: Machine): [string, ...string[]];
  /** What shows that it is installed, if the file's folder does not. */
  marker?(machine: Machine): string;
  /** Keys that a new stdio entry needs beside the command. */
  stdio?: Entry;
  /** Absent if its config file can't name a URL. */
  http?(url: string, headers: Record<string, string>): Entry;
  /** It limits the number of tools over all its servers. */
  capsTools?: true;
  /** What else the user must know to see the server there. */
  advice?: string;
  /** Throws a `UserError` for what we keep in its file, although it can't read that. */
  check?(file: string, text: string): void;
}

function claudeDesktopFile(machine: Machine): string {
  const name = join("Claude", "claude_desktop_config.json");
  const usual = join(settingsFolder(machine), name);
  if (machine.platform !== "win32") return usual;
  // The packaged (MSIX) app reads its private copy of %APPDATA%, and the real one only for files that it has no copy of.
  const packages = join(localAppData(machine), "Packages");
  const packaged = namesIn(packages)
    .filter((folder) => folder.startsWith("Claude_"))
    .map((folder) => join(packages, folder, "LocalCache", "Roaming", name));
  return [...packaged, usual].find((file) => existsSync(file)) ?? packaged[0] ?? usual;
}

/** Each profile has a list of servers of its own. */
function vsCodeFiles(machine: Machine, edition: string): [string, ...string[]] {
  const user = join(settingsFolder(machine), edition, "User");
  const profiles = namesIn(join(user, "profiles")).filter((name) => !name.startsWith("."));
  return [join(user, "mcp.json"), ...profiles.map((name) => join(user, "profiles", name, "mcp.json"))];
}

/** It keeps to ~/.config on every system. */
function opencodeFile({ env, home }: Machine): string {
  const file = join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode", "opencode.json");
  return existsSync(`${file}c`) ? `${file}c` : file;
}

const mcpServers = jsonFormat("mcpServers");
const withoutBom = (text: string): string => text.replace(/^\uFEFF/, "");
const TRUST = "It starts servers only in a folder that you have told it to trust.";
const typedHttp = (url: string, headers: Record<string, string>): Entry => ({ type: "http", url, headers });

export const CLIENTS: Client[] = [
  {
    id: "claude-desktop",
    title: "Claude Desktop",
    format: {
      ...mcpServers,
      readable(file, text) {
        const plain = withoutBom(text);
        refuseLenientJson(file, plain, "Claude Desktop");
        return plain;
      },
    },
    files: (machine) => [claudeDesktopFile(machine)],
  },
  {
    id: "claude-code",
    title: "Claude Code",
    format: mcpServers,
    files: ({ env, home }) => [join(env.CLAUDE_CONFIG_DIR || home, ".claude.json")],
    marker: ({ env, home }) => env.CLAUDE_CONFIG_DIR || join(home, ".claude"),
    stdio: { type: "stdio" },
    http: typedHttp,
    advice: TRUST,
    check: (file, text) => refuseLenientJson(file, withoutBom(text), "Claude Code"),
  },
  {
    id: "cursor",
    title: "Cursor",
    format: mcpServers,
    files: ({ home }) => [join(home, ".cursor", "mcp.json")],
    http: (url, headers) => ({ url, headers }),
    capsTools: true,
  },
  {
    id: "vscode",
    title: "VS Code",
    format: jsonFormat("servers"),
    files: (machine) => [...vsCodeFiles(machine, "Code"), ...vsCodeFiles(machine, "Code - Insiders")],
    stdio: { type: "stdio" },
    http: typedHttp,
    capsTools: true,
  },
  {
    id: "codex",
    title: "Codex",
    format: tomlFormat,
    files: ({ env, home }) => [join(env.CODEX_HOME || join(home, ".codex"), "config.toml")],
    stdio: { startup_timeout_sec: 30 },
    http: (url, headers) => ({ url, http_headers: headers }),
  },
  {
    id: "gemini",
    title: "Gemini CLI",
    format: { ...mcpServers, readable: (_, text) => withoutBom(text) },
    files: ({ env, home }) => [join(env.GEMINI_CLI_HOME || home, ".gemini", "settings.json")],
    http: (httpUrl, headers) => ({ httpUrl, headers }),
    advice: TRUST,
    check: (file, text) => refuseLenientJson(file, stripComments(text, " "), "Apart from comments, Gemini CLI"),
  },
  {
    id: "opencode",
    title: "opencode",
    format: opencodeFormat,
    files: (machine) => [opencodeFile(machine)],
    stdio: { type: "local" },
    http: (url, headers) => ({ type: "remote", url, headers, oauth: false }),
  },
  {
    id: "windsurf",
    title: "Windsurf",
    format: mcpServers,
    files: (machine) => [
      join(machine.home, ".codeium", "windsurf", "mcp_config.json"),
      // Its later name. On macOS too it keeps to ~/.config.
      join(
        machine.platform === "win32" ? settingsFolder(machine) : join(machine.home, ".config"),
        "devin",
        "mcp_config.json",
      ),
    ],
    http: (serverUrl, headers) => ({ serverUrl, headers }),
    capsTools: true,
  },
];

/** The config files of the editions that are installed. */
export function installedFiles(client: Client, machine: Machine): string[] {
  return client
    .files(machine)
    .filter((file) => existsSync(file) || existsSync(client.marker?.(machine) ?? dirname(file)));
}
