// What rbx-dom's database lacks, read from @rbxts/types: methods, events, datatypes' members and the newest enums.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export interface Parameter {
  name: string;
  type: string;
  optional: boolean;
}

export interface TypedMember {
  kind: "property" | "method" | "event";
  /** A property's type, or a method's return type. */
  type: string;
  parameters: Parameter[];
  /** Its parameters are those of the first overload. */
  overloaded: boolean;
  readOnly: boolean;
  yields: boolean;
  deprecated: boolean;
  pluginOnly: boolean;
}

export const typingsFile = (file: string): string =>
  readFileSync(createRequire(import.meta.url).resolve(`@rbxts/types/include/${file}`), "utf8");

function interfacesIn(file: string): Map<string, string> {
  const bodies = typingsFile(file).matchAll(/^interface (\w+)[^\n]*\{\r?\n(.*?)^\}/gms);
  return new Map([...bodies].map(([, name = "", body = ""]) => [name === "RBXObject" ? "Object" : name, body]));
}

/** The comma-separated parts of the first parenthesis in `text`, and what follows it. */
function splitParenthesis(text: string): [parts: string[], rest: string] {
  const parts = [""];
  let depth = 0;
  for (let at = text.indexOf("(") + 1; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === ")" && depth === 0) return [parts.filter((part) => part.trim()), text.slice(at + 1)];
    if ("([{<".includes(character)) depth++;
    if (")]}>".includes(character) && text[at - 1] !== "=") depth--;
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return [[], ""];
}

function toParameter(text: string): Parameter {
  const [, dots, name = "", mark, type = ""] = /^\s*(\.{3})?(\w+)(\?)?:\s*(.*?)\s*$/s.exec(text) ?? [];
  return {
    name,
    type: type.replace(" | undefined", ""),
    optional: Boolean(dots || mark) || type.includes("undefined"),
  };
}

function addMembers(members: Record<string, TypedMember>, body: string, pluginOnly: boolean): void {
  const declarations = /(?:^ {4}\/\*\*((?:(?!\*\/).)*)\*\/\s*\n)?^ {4}(readonly |get |set )?(\w+)([?:(<].*?);\r?$/gms;
  for (const [, comment = "", modifier, name = "", rest = ""] of body.matchAll(declarations)) {
    if (name.startsWith("_nominal")) continue;
    const known = members[name];
    if (known) {
      known.overloaded = true;
      continue;
    }
    const isMethod = /^[(<]/.test(rest) && !modifier;
    // The typings hide Object.Changed behind `unknown`, to steer people to GetPropertyChangedSignal.
    const isEvent = rest.startsWith(": RBXScriptSignal") || name === "Changed";
    const kind = isMethod ? "method" : isEvent ? "event" : "property";
    const [parts, after] = kind === "property" ? [[], rest] : splitParenthesis(rest);
    members[name] = {
      kind,
      type: kind === "event" ? "" : after.replace(/^[^:]*:\s*/, "").replace(" | undefined", ""),
      parameters: parts.map(toParameter).filter((parameter) => parameter.name !== "this"),
      overloaded: false,
      readOnly: modifier === "readonly ",
      yields: /Tags\*\*:.*\bYields/.test(comment),
      deprecated: comment.includes("@deprecated"),
      pluginOnly,
    };
  }
}

const [open, forPlugins] = [interfacesIn("generated/None.d.ts"), interfacesIn("generated/PluginSecurity.d.ts")];
const datatypes = interfacesIn("roblox.d.ts");

const parsed = new Map<string, Record<string, TypedMember>>();

/** The class's own members that a plugin may use. */
export function typedMembers(className: string): Record<string, TypedMember> {
  const known = parsed.get(className);
  if (known) return known;
  const members: Record<string, TypedMember> = Object.create(null);
  parsed.set(className, members);
  addMembers(members, open.get(className) ?? "", false);
  addMembers(members, forPlugins.get(className) ?? "", true);
  return members;
}

export const isTypedClass = (name: string): boolean => open.has(name);

/** The members of a datatype such as `Vector3`, or of its library, `Vector3Constructor`. */
export function datatypeMembers(name: string): string[] {
  const declared = (datatypes.get(name) ?? "").matchAll(/^\t(?:readonly )?([A-Za-z]\w*) ?[?:(<]/gm);
  return [...new Set([...declared].map(([, member = ""]) => member))];
}

let enums: string | undefined;

/** By each name of an item of the enum, its current name. */
export function typedEnumItems(name: string): Record<string, string> | undefined {
  enums ??= typingsFile("generated/enums.d.ts");
  const start = enums.indexOf(`\n    export namespace ${name} {`);
  if (start < 0) return undefined;
  const body = enums.slice(start, enums.indexOf("\n    }", start));
  return Object.fromEntries([...body.matchAll(/export const (\w+): (\w+);/g)].map((match) => match.slice(1)));
}
