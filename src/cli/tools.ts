import { loadConfig, type ServeFlags } from "../host/config.ts";
import { UserError } from "../host/errors.ts";
import { spellingHint } from "../text/suggest.ts";
import { type JsonSchema, listTool } from "../tools/input/schema.ts";
import { FAMILIES, TOOLS } from "../tools/registry.ts";
import type { Tool } from "../tools/tool.ts";
import { colour, printJson } from "./terminal.ts";

function typeOf(schema: JsonSchema): string {
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return (schema.enum ?? schema.anyOf?.map(typeOf) ?? [schema.type ?? "any"]).join(" | ");
}

function printTool(tool: Tool): void {
  const { properties = {}, required = [] } = listTool(tool).inputSchema;
  console.log(`${colour.bold(tool.name)} (${tool.kind})\n${tool.description}\n`);
  if (tool.help) console.log(`${tool.help}\n`);
  for (const [name, schema] of Object.entries(properties)) {
    const label = `${name}${required.includes(name) ? "" : "?"}`;
    const fallback = schema.default === undefined ? "" : ` = ${JSON.stringify(schema.default)}`;
    console.log(
      `  ${label.padEnd(16)} ${typeOf(schema)}${fallback}  ${colour.dim(schema.description ?? "")}`.trimEnd(),
    );
    const help = tool.argumentHelp?.[name];
    if (help) console.log(`${" ".repeat(19)}${help}`);
  }
}

function printFamilies(listed: Tool[]): void {
  const width = Math.max(...listed.map(({ name }) => name.length));
  for (const [title, files] of Object.entries(FAMILIES)) {
    const members = files.flatMap((file) => Object.values(file)).filter((tool) => listed.includes(tool));
    if (members.length > 0) console.log(colour.bold(title));
    for (const { name, description } of members)
      console.log(`  ${name.padEnd(width)}  ${description.split(/(?<=\.) /)[0]}`);
  }
}

export function tools(name: string | undefined, flags: ServeFlags & { json?: boolean }): void {
  const config = loadConfig(flags);
  if (name === undefined) {
    const listed = TOOLS.filter(({ core }) => core || config.tools === "all");
    if (flags.json) printJson(listed.map(listTool));
    else printFamilies(listed);
    return;
  }
  const tool = TOOLS.find((each) => each.name === name);
  const names = TOOLS.map((each) => each.name);
  if (!tool) throw new UserError(`There is no tool "${name}".${spellingHint(String(name), names)}`);
  if (flags.json) printJson(listTool(tool));
  else printTool(tool);
}
