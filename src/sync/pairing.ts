// Finds, for each script, its file and what the state remembers of it.

import type { Script } from "../place/scripts.ts";
import { sortedByPath } from "../text/order.ts";
import { namesIn } from "../text/path.ts";
import { type Disk, fingerprint, type ScriptFile } from "./disk.ts";
import { type Address, decodeName, fitsFileName, hasFileForm, keyOf, readFileName } from "./names.ts";
import type { Base } from "./state.ts";

export type StudioScript = Script & { print: string };

/** One script, on whichever sides have it. */
export interface Pair extends Address {
  script?: StudioScript;
  file?: ScriptFile;
  base?: Base;
  /** Another script has the same names. */
  hasTwin?: boolean;
  /** The script could as well be one of its twins. */
  unsure?: boolean;
  /** Why it can't be synced. */
  obstacle?: string;
}

function grouped<Item>(items: Iterable<Item>, keyFor: (item: Item) => string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Twins have no lasting identity. They are known by their handles while those last, and after that by their texts. */
function matchTwins(scripts: StudioScript[], pairs: Pair[]): StudioScript[] {
  const left = new Set(scripts);
  const match = (ofScript: (script: StudioScript) => string, ofPair: (pair: Pair) => string | undefined): void => {
    const open = grouped(pairs, (pair) => (pair.script ? undefined : ofPair(pair)));
    for (const [key, alike] of grouped(left, ofScript)) {
      const candidates = open.get(key) ?? [];
      for (const [index, pair] of candidates.entries()) {
        pair.script = alike[index];
        pair.unsure = candidates.length > 1 || alike.length > 1;
        if (pair.script) left.delete(pair.script);
      }
    }
  };
  const printOf = (script: StudioScript): string => script.print;
  match(
    ({ path }) => path,
    ({ base }) => base?.path,
  );
  match(printOf, ({ base }) => base?.print);
  match(printOf, ({ file }) => file?.print);
  const [only, another] = pairs.filter((pair) => !pair.script);
  if (only && !another && left.size === 1) {
    [only.script] = left;
    return [];
  }
  return [...left];
}

function obstacleFor({ names, script }: Pair, linked: Set<string>): string | undefined {
  if (
    names.some((_, index) => linked.has(JSON.stringify(names.slice(0, index + 1)))) ||
    linked.has(JSON.stringify(names))
  ) {
    return "Its file would be reached through a link, and links are not followed.";
  }
  if (!script) return undefined;
  if (typeof script.raw !== "string") return "Its text in Studio holds bytes that aren't UTF-8.";
  if (!hasFileForm(script.className)) return `A ${script.className} has no form as a file.`;
  if (names.some((name) => name.includes("\uFFFD"))) return "A name in its path isn't UTF-8. Rename it in Studio.";
  return names.every(fitsFileName) ? undefined : "A name in its path is too long for a file. Rename it in Studio.";
}

export function pairUp(root: string, scripts: Script[], disk: Disk, bases: Base[]): Pair[] {
  const pairs = new Map<string, Pair>();
  const pairAt = ({ names, twin }: Address): Pair => {
    const pair = pairs.get(keyOf({ names, twin })) ?? { names, twin };
    pairs.set(keyOf(pair), pair);
    return pair;
  };
  for (const base of bases) {
    const address = readFileName(base.file);
    if (address) pairAt(address).base = base;
  }
  for (const file of disk.scripts) {
    const pair = pairAt(file);
    if (pair.file) pair.obstacle = `${file.file} stands for the same script. Delete one of the two.`;
    else pair.file = file;
  }

  const depth = namesIn(root).length;
  const known = grouped(pairs.values(), ({ names }) => JSON.stringify(names));
  const printed = sortedByPath(scripts).map((script) => ({ ...script, print: fingerprint(script.text) }));
  for (const [key, twins] of grouped(printed, ({ path }) => JSON.stringify(namesIn(path).slice(depth)))) {
    const slots = known.get(key) ?? [];
    let twin = slots.reduce((last, slot) => Math.max(last, slot.twin), 0);
    for (const script of matchTwins(twins, slots)) pairAt({ names: JSON.parse(key), twin: ++twin }).script = script;
    for (const slot of slots) slot.hasTwin = !slot.script || twins.length > 1;
  }

  const linked = new Set(
    disk.links.map((link) => JSON.stringify(readFileName(link)?.names ?? link.split("/").map(decodeName))),
  );
  for (const pair of pairs.values()) pair.obstacle ??= obstacleFor(pair, linked);
  return [...pairs.values()];
}
