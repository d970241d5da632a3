import { CLIENTS, type Client, installedFiles } from "../host/clients/catalog.ts";
import { type Connection, entryFor, type Registration, register } from "../host/clients/register.ts";
import { loadConfig, type ServeFlags, userPath } from "../host/config.ts";
import { UserError } from "../host/errors.ts";
import { readText } from "../host/files.ts";
import { launchCommand } from "../host/launch.ts";
import { type Machine, thisMachine } from "../host/machine.ts";
import { readOrCreateToken } from "../host/token.ts";
import { isUnexpanded } from "../host/unexpanded.ts";
import { spellingHint } from "../text/suggest.ts";
import { install } from "./install-plugin.ts";
import { report } from "./terminal.ts";

export interface SetupFlags extends ServeFlags {
  dir?: string;
  print?: boolean;
  http?: boolean;
  remove?: boolean;
}

const IDS = CLIENTS.map(({ id }) => id);

const OUTCOMES: Record<Registration["outcome"], string> = {
  added: "added nikmcp to",
  updated: "updated nikmcp in",
  unchanged: "nikmcp is already in",
  removed: "removed nikmcp from",
  absent: "nikmcp is not in",
};

function clientNamed(name: string): Client {
  const client = CLIENTS.find(({ id }) => id === name.toLowerCase());
  if (client) return client;
  throw new UserError(`Unknown client "${name}".${spellingHint(name, IDS)} Clients: ${IDS.join(", ")}.`);
}

function given<Value>(values: Record<string, Value | undefined | "">): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).filter((pair): pair is [string, Value] => Boolean(pair[1])));
}

function connectionFor(flags: SetupFlags, { env }: Machine): Connection {
  // The client may expand it, as VS Code and Cursor do with ${workspaceFolder}.
  const variable = flags.workspace && isUnexpanded(flags.workspace) ? flags.workspace : undefined;
  const config = loadConfig(variable ? { ...flags, workspace: "" } : flags);
  const toolFlags = given<string | true>({
    "--tools": flags.tools,
    "--read-only": flags.readOnly || undefined,
    "--max-output": flags.maxOutput?.toString(),
    "--workspace": variable ?? (flags.workspace && config.workspace),
  });
  if (flags.http) {
    const [flag] = Object.keys(toolFlags);
    if (flag) throw new UserError(`${flag} has no effect with --http. Give it to the "nikmcp serve" that you run.`);
    return { url: `http://127.0.0.1:${config.port}/mcp`, token: readOrCreateToken(config.home) };
  }
  const pluginFolder = flags.dir ?? env.MCP_PLUGINS_DIR;
  return {
    command: launchCommand(),
    flags: given<string | true>({
      "--port": flags.port?.toString(),
      "--port-range": flags.portRange?.toString(),
      "--config": flags.config && config.file,
      ...toolFlags,
    }),
    // A client does not inherit the shell's environment.
    env: given({
      NIKMCP_HOME: env.NIKMCP_HOME && config.home,
      MCP_PLUGINS_DIR: pluginFolder && userPath(pluginFolder),
    }),
  };
}

function filesOf(client: Client, machine: Machine): string[] {
  const installed = installedFiles(client, machine);
  return installed.length > 0 ? installed : [client.files(machine)[0]];
}

function checkHttp(client: Client, flags: SetupFlags): void {
  if (flags.http && !flags.remove && !client.http) {
    throw new UserError(`${client.title}'s config file can't name a URL. Set it up without --http.`);
  }
}

/** Labels go to stderr, so that stdout can be saved as a config file. */
function printEntries(clients: Client[], flags: SetupFlags, machine: Machine): void {
  const connection = connectionFor(flags, machine);
  for (const client of clients) {
    checkHttp(client, flags);
    console.error(`${client.title}: ${filesOf(client, machine).join(", ")}`);
    console.log(client.format.write("", "", entryFor(client, connection)));
  }
}

function warnIfUnreadable(client: Client, file: string): void {
  try {
    client.check?.(file, readText(file) ?? "");
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report("warn", `${client.title} will not start with this file as it is.`, error.message);
  }
}

/** One step's failure does not stop the others. */
function attempt(what: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report("fail", `${what}: nothing was changed.`, error.message);
    process.exitCode = 1;
  }
}

export function setup(names: string[], flags: SetupFlags): void {
  if (flags.print && flags.remove) throw new UserError("Give --print or --remove, not both.");
  const machine = thisMachine();
  const found = CLIENTS.filter((client) => installedFiles(client, machine).length > 0);
  const clients = names.length > 0 ? [...new Set(names.map(String).map(clientNamed))] : found;
  if (flags.print) {
    // Claude Code's form is the one that most other clients read too.
    printEntries(clients.length > 0 ? clients : [clientNamed("claude-code")], flags, machine);
    return;
  }
  const connection = flags.remove ? undefined : connectionFor(flags, machine);

  // Removing one client leaves the plugin for the others.
  if (connection || names.length === 0) attempt("Plugin", () => install({ dir: flags.dir, uninstall: flags.remove }));
  for (const client of clients) {
    for (const file of filesOf(client, machine)) {
      attempt(client.title, () => {
        checkHttp(client, flags);
        const { outcome, backup } = register(client, file, connection);
        const changed = outcome !== "unchanged" && outcome !== "absent";
        const text = `${client.title}: ${OUTCOMES[outcome]} ${file}${backup ? ` (backup: ${backup})` : ""}`;
        const next = [changed && `Quit ${client.title} fully and start it again.`, connection && client.advice];
        report("ok", text, next.filter(Boolean).join(" "));
        if (connection) warnIfUnreadable(client, file);
      });
    }
  }
  if (!connection) return;
  if (clients.length === 0) {
    report("fail", "Found no MCP client.", `Name yours (${IDS.join(", ")}), or paste in what setup --print shows.`);
    process.exitCode = 1;
  } else if ("url" in connection) {
    console.log(
      `\nClients do not start a server at a URL: keep "nikmcp serve" running on ${new URL(connection.url).host}.`,
    );
  } else if (connection.command.some((word) => /[\\/]_npx[\\/]/.test(word))) {
    report("warn", "Clients start nikmcp from npx's cache, which npm may clear.", "Install it, and run setup again.");
  } else if (/[\\/]v?\d+\.\d+\.\d+[\\/]/.test(connection.command[0])) {
    report("warn", `Clients start ${connection.command[0]}.`, "When you remove that version, run setup again.");
  } else {
    console.log(`\nClients start ${connection.command.at(-1)}. If you move it, run setup again.`);
  }
}
