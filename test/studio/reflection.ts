// The engine's classes, enums and BrickColors, as JSON for the Luau side.

import { reflection, types } from "rbx-dom";
import { datatypeMembers, isTypedClass, typedEnumItems, typedMembers, typingsFile } from "./typings.ts";
import * as unlisted from "./unlisted.ts";

interface StoredProperty {
  Name: string;
  Scriptability: "None" | "Read" | "ReadWrite" | "Custom";
  DataType: { Value?: string; Enum?: string };
  Tags: string[];
  Kind: {
    Canonical?: { Serialization: string | { Migrate?: { To: string | string[]; Migration: string } } };
    Alias?: { AliasFor: string };
  };
}

interface StoredClass {
  Name: string;
  Tags: string[];
  Superclass?: string;
  Properties: Record<string, StoredProperty>;
  DefaultProperties: Record<string, unknown>;
}

const database = reflection.database();
const classes = new Map(Object.entries(database.Classes as unknown as Record<string, StoredClass>));
const enums = new Map(Object.entries(database.Enums as unknown as Record<string, { items: Record<string, number> }>));

const words = (list = ""): string[] => list.split(" ").filter(Boolean);
const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** By old name, the current one. */
function oldSpellings({ Name, Properties }: StoredClass): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const [old, { Kind }] of Object.entries(Properties)) {
    const current = Kind.Alias?.AliasFor ?? capitalized(old);
    if (current !== old && Properties[current]) spellings.set(old, current);
  }
  for (const [old = "", current] of words(unlisted.OLD_SPELLINGS[Name]).map((entry) => entry.split("="))) {
    spellings.set(old, current ?? capitalized(old));
  }
  return spellings;
}

// The database marks as Custom what needs more than an index, such as tags. Of those only Source is a property.
const isScriptable = ({ Name, Scriptability }: StoredProperty): boolean =>
  Scriptability !== "None" && (Scriptability !== "Custom" || Name === "Source");

/** What is false is left out, since every DataModel parses this as it starts. */
function describeProperty({ Name, Scriptability, DataType, Tags, Kind }: StoredProperty): object {
  const serialization = Kind.Canonical?.Serialization;
  return {
    type: DataType.Value ?? "Enum",
    enum: DataType.Enum,
    // The command bar may write HttpEnabled. Its setter refuses plugins and scripts.
    writable: Scriptability !== "Read" || Name === "HttpEnabled" || undefined,
    deprecated: Tags.includes("Deprecated") || undefined,
    saved: serialization !== "DoesNotSerialize" || undefined,
    migration: typeof serialization === "object" ? serialization.Migrate : undefined,
  };
}

/** The names of the members that are not properties of the database, by kind. A later kind overrules an earlier. */
function otherMembers({ Name, Properties }: StoredClass): [kind: string, names: string][] {
  const typed = Object.entries(typedMembers(Name));
  const typedAs = (wanted: string): string[] => typed.filter(([, { kind }]) => kind === wanted).map(([name]) => name);
  const stored = Object.values(Properties);
  const closed = stored.filter(
    ({ Scriptability, Tags }) => Scriptability === "None" && !Tags.includes("NotScriptable"),
  );
  const isNew = (name: string): boolean => !stored.some((known) => known.Name === name && isScriptable(known));
  const kinds = {
    closedProperty: [...closed.map((property) => property.Name), ...(unlisted.CLOSED_PROPERTIES[Name] ?? [])],
    closedMethod: words(unlisted.CLOSED_METHODS[Name]),
    newProperty: [...typedAs("property").filter(isNew), ...(unlisted.OPEN_PROPERTIES[Name] ?? [])],
    method: [...typedAs("method"), ...words(unlisted.METHODS[Name])],
    event: [...typedAs("event"), ...words(unlisted.EVENTS[Name])],
    callback: words(unlisted.CALLBACKS[Name]),
  };
  return Object.entries(kinds).flatMap(([kind, names]) => (names.length > 0 ? [[kind, names.join(",")]] : []));
}

function describeClass(name: string): string | undefined {
  const stored = classes.get(name);
  if (!stored) return undefined;
  const [typed, spellings] = [typedMembers(name), oldSpellings(stored)];
  const properties: Record<string, object> = {};
  for (const property of Object.values(stored.Properties)) {
    const [declared, alias] = [typed[property.Name], spellings.get(property.Name)];
    spellings.delete(property.Name);
    if (!isScriptable(property)) continue;
    const current = stored.Properties[alias ?? ""];
    properties[property.Name] = {
      ...describeProperty(property),
      alias: current && isScriptable(current) ? alias : undefined,
      pluginOnly: property.Name === "Source" || declared?.pluginOnly || undefined,
      target: property.DataType.Value === "Ref" ? declared?.type : undefined,
    };
  }
  return JSON.stringify({
    superclass: stored.Superclass,
    creatable: !stored.Tags.includes("NotCreatable") && !stored.Tags.includes("Service"),
    service: stored.Tags.includes("Service"),
    closed: unlisted.CLOSED_CLASSES.includes(name),
    properties,
    others: otherMembers(stored),
    aliases: Object.fromEntries(spellings),
  });
}

/** rbx-dom writes an infinite default as null. */
const withInfinities = (key: string, value: unknown): unknown =>
  value === null && /^(\d|Float\d+)$/.test(key) ? "inf" : value;

const UNTYPED = { type: "unknown", parameters: [] };

function brickColors(): string {
  const text = typingsFile("roblox.d.ts");
  const listed = (name: string): string[][] => {
    const list = new RegExp(`^interface ${name} \\{(.*?)^\\}`, "ms").exec(text)?.[1] ?? "";
    return [...list.matchAll(/(\d+): "?(.*?)"?;/g)].map((match) => match.slice(1));
  };
  const colors = listed("BrickColorsByNumber").map(([number, name]) => {
    return { number: Number(number), name, rgb: types.brickColorToColor3uint8(Number(number)) };
  });
  return JSON.stringify({ colors, palette: listed("BrickColorsByPalette").map(([, number]) => Number(number)) });
}

const described = new Map<string, string | undefined>();

export const REFLECTION = {
  class(name: string): string | undefined {
    if (!described.has(name)) described.set(name, describeClass(name));
    return described.get(name);
  },
  signature: (className: string, name: string): string => JSON.stringify(typedMembers(className)[name] ?? UNTYPED),
  default: (className: string, name: string): string | undefined =>
    JSON.stringify(classes.get(className)?.DefaultProperties[name], withInfinities),
  isTypedClass,
  isDatatypeMember: (datatype: string, name: string): boolean => datatypeMembers(datatype).includes(name),
  typedEnum: (name: string): string | undefined =>
    JSON.stringify(unlisted.ENUMS.includes(name) ? {} : typedEnumItems(name)),
  classTree: (): string =>
    JSON.stringify([...classes.values()].map(({ Name, Superclass }) => [Name, Superclass ?? ""])),
  enum: (name: string): string | undefined => (enums.has(name) ? JSON.stringify(enums.get(name)?.items) : undefined),
  enumNames: (): string => JSON.stringify([...enums.keys()]),
  brickColors,
};
