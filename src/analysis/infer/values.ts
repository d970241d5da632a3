// biome-ignore-all lint/suspicious/noImportCycles: Values hold tables, and tables hold values.

// What the checker knows of a value. Rules stay silent on `unknown`.

import type { ApiType } from "../api/format.ts";
import { ancestry, api, isA, type OwnedMember } from "../api/table.ts";
import type { Node } from "../tree.ts";
import type { Closure, Shape } from "./shapes.ts";

/** A value is `maybe` where it is one of those that can get there, and the others are unknown. */
interface Possible {
  maybe?: boolean;
}

export interface Instance extends Possible {
  kind: "instance";
  className: string;
  /** Not of a subclass. */
  exact?: boolean;
  /** Only an annotation says so. */
  claimed?: boolean;
  name?: string | undefined;
  node?: Node | undefined;
  /** It is a copy of `node`, with another parent. */
  copy?: boolean;
  /** It has more children than `node`. */
  grows?: boolean;
}

export interface Data extends Possible {
  kind: "data";
  name: string;
  /** Of an EnumItem. */
  enum?: string | undefined;
  /** Of a signal. */
  event?: OwnedMember | undefined;
}

export interface Table extends Possible {
  kind: "table";
  shapes: Shape[];
}

export type Value =
  | Instance
  | Data
  | Table
  | { kind: "unknown" | "nil" | "boolean" | "number" | "enums" }
  | { kind: "string"; text?: string }
  | { kind: "enum" | "library"; name: string }
  | ({ kind: "array"; element: Value } & Possible)
  | ({ kind: "builtin"; member: OwnedMember } & Possible)
  | { kind: "function"; closure: Closure };

export const UNKNOWN: Value = { kind: "unknown" };
export const NIL: Value = { kind: "nil" };
export const BOOLEAN: Value = { kind: "boolean" };
export const NUMBER: Value = { kind: "number" };
export const STRING: Value = { kind: "string" };
export const SOME_INSTANCE: Instance = { kind: "instance", className: "Instance" };

const MOST_SHAPES = 24;

export const isSure = (value: Value): boolean => value.kind !== "unknown" && !(value as Possible).maybe;

export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === "string" ? value.text : undefined;

export function maybe(value: Value): Value {
  switch (value.kind) {
    case "instance":
    case "data":
    case "table":
    case "array":
    case "builtin":
      return value.maybe ? value : { ...value, maybe: true };
    default:
      return UNKNOWN;
  }
}

/** What is got from a value is no surer than it. */
export const asSureAs = (source: Value, value: Value): Value => (isSure(source) ? value : maybe(value));

function joinInstances(a: Instance, b: Instance): Instance {
  const same = a.node === b.node;
  return {
    kind: "instance",
    className: ancestry(a.className).find((name) => isA(b.className, name)) ?? "Instance",
    exact: Boolean(a.exact && b.exact && a.className === b.className),
    claimed: Boolean(a.claimed || b.claimed),
    maybe: Boolean(a.maybe || b.maybe),
    name: a.name === b.name ? a.name : undefined,
    node: same ? a.node : undefined,
    copy: Boolean(a.copy || b.copy),
    grows: Boolean(a.grows || b.grows),
  };
}

function joinTables(a: Table, b: Table): Table {
  if (a.maybe && a.shapes.length === MOST_SHAPES) return a;
  const shapes = [...a.shapes, ...b.shapes.filter((shape) => !a.shapes.includes(shape))];
  return {
    kind: "table",
    shapes: shapes.slice(0, MOST_SHAPES),
    maybe: Boolean(a.maybe || b.maybe || shapes.length > MOST_SHAPES),
  };
}

/** What is known of a value that is one or the other. `nil` adds nothing, since code tests for it. */
export function join(a: Value, b: Value): Value {
  if (a === b || b.kind === "nil") return a;
  if (a.kind === "nil") return b;
  if (a.kind === "unknown" || b.kind === "unknown") return maybe(a.kind === "unknown" ? b : a);
  if (a.kind === "instance" && b.kind === "instance") return joinInstances(a, b);
  if (a.kind === "table" && b.kind === "table") return joinTables(a, b);
  if (a.kind === "string" && b.kind === "string") return a.text === b.text ? a : STRING;
  if (a.kind === "array" && b.kind === "array") return asSureAs(b, { ...a, element: join(a.element, b.element) });
  if (a.kind === "data" && b.kind === "data" && a.name === b.name) {
    const same = a.enum === b.enum && a.event === b.event;
    return asSureAs(b, same ? a : asSureAs(a, { kind: "data", name: a.name }));
  }
  if (a.kind === "function" && b.kind === "function" && a.closure === b.closure) return a;
  // `false` often stands in for nil, and `{}` for a list that the engine didn't give.
  if (a.kind === "boolean" || b.kind === "array") return maybe(b);
  return b.kind === "boolean" || a.kind === "array" ? maybe(a) : UNKNOWN;
}

const PRIMITIVES = new Map<string, Value>(Object.entries({ number: NUMBER, string: STRING, boolean: BOOLEAN }));
const byType = new Map<ApiType, Value>();

/** A primitive, a datatype or a class. */
export function valueNamed(name: string): Value {
  if (api().classes[name]) return { kind: "instance", className: name };
  return PRIMITIVES.get(name) ?? (api().datatypes[name] && name !== "Enum" ? { kind: "data", name } : UNKNOWN);
}

function readType(type: ApiType): Value {
  if (/^\{[^|]*\}$/.test(type)) return { kind: "array", element: valueOfType(type.slice(1, -1)) };
  if (type.includes("|")) return UNKNOWN;
  return type.startsWith("Enum.") ? { kind: "data", name: "EnumItem", enum: type.slice(5) } : valueNamed(type);
}

export function valueOfType(type: ApiType = "any"): Value {
  const value = byType.get(type) ?? readType(type.replace(/\?+$/, ""));
  byType.set(type, value);
  return value;
}

export function valueOfMember(member: OwnedMember): Value {
  if (member.kind === "event") return { kind: "data", name: "RBXScriptSignal", event: member };
  if (member.kind === "callback") return UNKNOWN;
  return member.kind === "property" ? valueOfType(member.type) : { kind: "builtin", member };
}

/** The name of its type, for a message. */
export function typeName(value: Value): string {
  if (value.kind === "instance") return value.className;
  if (value.kind === "data") return value.enum ? `Enum.${value.enum}` : value.name;
  if (value.kind === "enum" || value.kind === "enums") return "Enum";
  if (value.kind === "builtin") return "function";
  return value.kind === "array" || value.kind === "library" ? "table" : value.kind;
}
