// The commands, one to a file, and the reading of the command line.

import type { CAC, Command } from "cac";
import { VERSION } from "../generated/version.ts";
import { UserError } from "../host/errors.ts";
import { spellingHint } from "../text/suggest.ts";

const EXAMPLES = `  nikmcp setup                  Install the plugin and register with your MCP clients
  nikmcp doctor                 Find out why Studio does not connect
  nikmcp call get_place_info    Call a tool from the shell
  nikmcp setup --help           Show a command's flags`;

export const QUOTING_HINT = 'If your shell eats the quotes, give "-" and pipe the JSON in.';

/** Their exit code 1 is a verdict, so they exit with 2 if they could not run. */
const WITH_VERDICT = ["check", "test"];

type HelpSection = { title?: string; body: string };

function tidyHelp(sections: HelpSection[]): HelpSection[] {
  return [
    { body: `nikmcp ${VERSION}: lets MCP clients read, build, script and playtest in Roblox Studio.` },
    ...sections
      .slice(1)
      .filter(({ title }) => !title?.startsWith("For more info"))
      .map((section) => ({ ...section, body: section.body.replace(/ (\(default: true\))?$/gm, "") })),
  ];
}

/** Puts the command first, as `nikmcp`, `nikmcp --port 1234` and `nikmcp --install-plugin` leave it implied. */
function withCommand(words: string[], names: string[]): string[] {
  const [first, ...rest] = words;
  if (first === "help") return [...rest, "--help"];
  if (first === undefined) return process.stdin.isTTY ? ["--help"] : ["serve"];
  if (!first.startsWith("-")) return words;
  const at = words.findIndex((word) => word === "--install-plugin" || names.includes(word));
  if (at !== -1) return [...words.slice(at, at + 1).map((word) => word.replace("--", "")), ...words.toSpliced(at, 1)];
  return words.includes("--help") || words.includes("-h") ? words : ["serve", ...words];
}

/**
 * Refuses an unknown flag by the name that was typed, and returns the flags' values as typed. cac would name it in
 * camel case, and turns the folder `007` into the number 7.
 */
function typedValues(command: Command, words: string[]): Record<string, string> {
  const options = [...command.options, ...command.cli.globalCommand.options];
  const byFlag = new Map(options.flatMap((option) => (option.rawName.match(/-[-\w]+/g) ?? []).map((f) => [f, option])));
  const values: Record<string, string> = {};
  for (const [index, word] of words.entries()) {
    const [, flag, inline] = /^(--?[a-z][^=]*)(?:=(.*))?$/is.exec(word) ?? [];
    if (flag === undefined) continue;
    const option = byFlag.get(flag);
    if (!option) {
      const hint = spellingHint(flag, [...byFlag.keys()]);
      throw new UserError(`Unknown flag ${flag}.${hint} See nikmcp ${command.name} --help.`);
    }
    if (!option.required && inline !== undefined) throw new UserError(`${flag} takes no value.`);
    if (!option.required) continue;
    const value = inline ?? words[index + 1];
    if (!value || value.startsWith("-")) throw new UserError(`${flag} needs a value: ${option.rawName}.`);
    values[option.name] = value;
  }
  return values;
}

async function run(cli: CAC, typed: string[]): Promise<void> {
  if (typed.includes("--version") || typed.includes("-v")) return console.log(VERSION);
  const names = cli.commands.map(({ name }) => name);
  const words = withCommand(typed, names);
  const [name = ""] = words;
  if (!name.startsWith("-") && !names.includes(name)) {
    throw new UserError(`Unknown command "${name}".${spellingHint(name, names)} See nikmcp --help.`);
  }
  cli.help(tidyHelp).example(EXAMPLES).option("-v, --version", "Print the version");
  // cac knows a switch such as --read-only for one only in camel case. Else it takes the next word for its value.
  const camelCase = (word: string): string =>
    /^--(?!no-)[-a-z]+$/.test(word) ? word.replace(/\b-(.)/g, (_, letter: string) => letter.toUpperCase()) : word;
  cli.parse(["", "", ...words.filter((word) => word !== "-").map(camelCase)], { run: false });
  // Printing the help leaves no command matched.
  if (cli.options.help || !cli.matchedCommand) return;
  Object.assign(cli.options, typedValues(cli.matchedCommand, words));
  // cac drops a lone "-", which stands for stdin.
  if (words.includes("-")) cli.args = [...cli.args, "-"];
  if (cli.matchedCommand.name === "call" && cli.args.length > 2) {
    throw new UserError(`The JSON must be one word, and arrived as ${cli.args.length - 1}. ${QUOTING_HINT}`);
  }
  await cli.runMatchedCommand();
}

/** Runs one command. A mistake of the user's, or a refusal by the system, is one line on stderr and an exit code. */
export async function runCommandLine(cli: CAC, words: string[]): Promise<void> {
  try {
    await run(cli, words);
  } catch (error) {
    const expected =
      error instanceof UserError || (error instanceof Error && (error.name === "CACError" || "syscall" in error));
    console.error("nikmcp:", expected ? error.message : error);
    process.exitCode = WITH_VERDICT.includes(cli.matchedCommandName ?? "") ? 2 : 1;
  }
}
