import { readText, refuseReadOnly } from "../files.ts";
import { writeText } from "../write.ts";
import type { Client } from "./catalog.ts";
import { type Entry, isSameData, isTable } from "./format.ts";

/** How a client is to reach the server. */
export type Connection =
  | { command: [string, ...string[]]; flags: Record<string, string | true>; env: Record<string, string> }
  | { url: string; token: string };

const STDIO_KEYS = ["command", "args", "env", "cwd", "env_vars"];
const HTTP_KEYS = ["type", "url", "httpUrl", "serverUrl", "headers", "http_headers", "oauth"];

const without = (entry: Entry, keys: string[]): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([key]) => !keys.includes(key)));

/** The flags that follow `serve`. Those that the user has added by hand, such as --read-only, stay. */
function serveFlags(client: Client, old: Entry, flags: Record<string, string | true>): string[] {
  const oldArgs = Array.isArray(old.args) ? old.args.map(String) : [];
  const defaults = ["--auto-install-plugin", ...(client.capsTools ? ["--tools", "core"] : [])];
  const words = oldArgs.includes("serve") ? oldArgs.slice(oldArgs.indexOf("serve") + 1) : defaults;
  for (const [flag, value] of Object.entries(flags)) {
    const given = value === true ? [flag] : [flag, value];
    const at = words.findIndex((word) => word.split("=")[0] === flag);
    if (at === -1) words.push(...given);
    else words.splice(at, words[at] === flag ? given.length : 1, ...given);
  }
  return words;
}

/** Our entry for this client. Keys of the old entry that are not about the connection stay. */
export function entryFor(client: Client, connection: Connection, old: Entry = {}): Entry {
  if ("url" in connection) {
    const http = client.http?.(connection.url, { Authorization: `Bearer ${connection.token}` });
    return { ...without(old, STDIO_KEYS), ...http };
  }
  const [command, ...args] = connection.command;
  const env = { ...(isTable(old.env) && old.env), ...connection.env };
  return {
    ...client.stdio,
    ...without(old, HTTP_KEYS),
    command,
    args: [...args, "serve", ...serveFlags(client, old, connection.flags)],
    ...(Object.keys(env).length > 0 && { env }),
  };
}

export interface Registration {
  outcome: "added" | "updated" | "unchanged" | "removed" | "absent";
  backup?: string;
}

/** Adds or updates our entry or, without a connection, removes it. Writes nothing if the file does not parse. */
export function register(client: Client, file: string, connection: Connection | undefined): Registration {
  const text = readText(file);
  const old = client.format.read(file, text ?? "");
  const entry = connection && entryFor(client, connection, old);
  const readable = connection && text ? (client.format.readable?.(file, text) ?? text) : text;
  if (isSameData(entry, old) && readable === text) return { outcome: old ? "unchanged" : "absent" };

  refuseReadOnly(file);
  const edited = client.format.write(file, readable ?? "", entry);
  const backup = `${file}.nikmcp-backup`;
  // These files hold keys and tokens.
  if (text !== undefined) writeText(backup, text, 0o600);
  writeText(file, edited, 0o600);
  return { outcome: !entry ? "removed" : old ? "updated" : "added", ...(text !== undefined && { backup }) };
}
