import { sortedByPath } from "../../text/order.ts";
import type { Value } from "../infer/values.ts";
import { containerOf, type Side, sideOf, startsInPlace } from "../placement.ts";
import type { Checked } from "../script.ts";
import type { Scripts } from "../scripts.ts";
import { type Node, packageOf, pathOf, subtree } from "../tree.ts";

export interface Located {
  id: string;
  path: string;
}

export interface MappedScript extends Located {
  className: string;
  /** For a module, the sides of the scripts that require it. Empty if nothing is seen to start or require it. */
  runs: Side[];
  disabled: boolean;
  lines: number;
  /** False if it doesn't parse or is past a limit. The lists are then empty. */
  checked: boolean;
  /** Fields of the table that it returns, functions with their parameters, and types. */
  exports: string[];
  requires: Located[];
  /** Names of remotes. */
  fires: string[];
  listens: string[];
}

export interface CodeMap {
  scripts: MappedScript[];
  packages: (Located & { scripts: number; lines: number })[];
  /** One that a script makes as the game runs has only a name. The lists hold ids of scripts. */
  remotes: { name: string; instance?: Located; firedBy: string[]; heardBy: string[] }[];
  tags: { name: string; scripts: string[] }[];
  attributes: { name: string; scripts: string[] }[];
  /** Groups of scripts with the same text. */
  identical: Located[][];
}

const located = (node: Node): Located => ({ id: node.id, path: pathOf(node) });

function describeExport(name: string, value: Value): string {
  if (value.kind !== "function") return name;
  const { method, parameters, variadic } = value.closure;
  return `${method ? ":" : ""}${name}(${[...parameters.map((one) => one.name), ...(variadic ? ["..."] : [])].join(", ")})`;
}

function exportsOf({ exports, node }: Checked): string[] {
  if (!exports || node.className !== "ModuleScript") return [];
  const { value, types } = exports;
  const fields = value.kind === "table" ? value.shapes.flatMap((shape) => [...shape.fields]) : [];
  const byName = new Map(fields.toReversed().map(([name, slot]) => [name, slot.read()]));
  const named = [...new Set(fields.map(([name]) => name))].filter(
    // A class also holds what its methods assign to `self`.
    (name) =>
      !name.startsWith("__") &&
      (!byName.has("__index") || byName.get(name)?.kind === "function" || /^[A-Z_]+$/.test(name)),
  );
  return [
    ...(value.kind === "function" ? [describeExport("function", value)] : []),
    ...named.map((name) => describeExport(name, byName.get(name) ?? value)),
    ...[...types.keys()].map((name) => `type ${name}`),
  ];
}

/** The scripts that start on a side, with all that they require. */
function runningOn(side: Side, { checked }: Scripts): Set<string> {
  const starts = ({ node }: Checked): boolean =>
    sideOf(node) === side && (startsInPlace(node) || containerOf(node) !== node.parent);
  const ids = new Set([...checked.values()].filter(starts).map(({ node }) => node.id));
  for (const id of ids) for (const module of checked.get(id)?.traits.requires.keys() ?? []) ids.add(module);
  return ids;
}

function grouped<Key, Item>(pairs: [Key, Item][]): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const [key, item] of pairs) {
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(item);
  }
  return [...groups];
}

export function codeMap(scripts: Scripts, root: Node | undefined): CodeMap {
  const { tree, checked } = scripts;
  const all = root ? subtree(root).flatMap((node) => checked.get(node.id) ?? []) : [];
  const holder = ({ node }: Checked): Node | undefined => (root && packageOf(root) ? undefined : packageOf(node));
  const byHolder = grouped(all.map((script): [Node | undefined, Checked] => [holder(script), script]));
  const own = byHolder.find(([folder]) => !folder)?.[1] ?? [];
  const running = (["server", "client"] as const).map((side) => ({ side, ids: runningOn(side, scripts) }));

  const describe = (script: Checked): MappedScript => {
    const { node, lines, traits, exports } = script;
    const remotes = (role: string): string[] => [
      ...new Set([...traits.remotes.values()].flatMap((use) => (use.role === role ? use.name : []))),
    ];
    return {
      ...located(node),
      className: node.className,
      runs: running.flatMap(({ side, ids }) => (ids.has(node.id) ? side : [])),
      disabled: node.disabled === true,
      lines,
      checked: exports !== undefined,
      exports: exportsOf(script),
      requires: [...traits.requires.keys()].flatMap((id) => tree.get(id) ?? []).map(located),
      fires: remotes("fires"),
      listens: remotes("listens"),
    };
  };
  const users = (list: "tags" | "attributes"): CodeMap["tags"] =>
    grouped(own.flatMap(({ node, traits }) => [...traits[list]].map((name): [string, string] => [name, node.id]))).map(
      ([name, ids]) => ({ name, scripts: ids }),
    );
  const remoteUses = own.flatMap(({ node, traits }) =>
    [...traits.remotes.values()].map((use): [Node | string, { role: string; script: string }] => [
      tree.get(use.id ?? "") ?? use.name,
      { role: use.role, script: node.id },
    ]),
  );

  return {
    scripts: sortedByPath(own.map(describe)),
    packages: sortedByPath(
      byHolder.flatMap(([folder, inside]) =>
        folder
          ? { ...located(folder), scripts: inside.length, lines: inside.reduce((sum, { lines }) => sum + lines, 0) }
          : [],
      ),
    ),
    remotes: grouped(remoteUses).map(([remote, uses]) => {
      const by = (role: string): string[] => [...new Set(uses.flatMap((use) => (use.role === role ? use.script : [])))];
      const identity = typeof remote === "string" ? { name: remote } : { name: remote.name, instance: located(remote) };
      return { ...identity, firedBy: by("fires"), heardBy: by("listens") };
    }),
    tags: users("tags"),
    attributes: users("attributes"),
    identical: grouped(own.map(({ node }): [string, Node] => [node.source ?? "", node])).flatMap(([text, nodes]) =>
      nodes.length > 1 && text.trim() ? [sortedByPath(nodes.map(located))] : [],
    ),
  };
}
