// Finds, for each script, its file and what the state remembers of it.

import type { Script } from "../place/scripts.ts";
import { sortedByPath } from "../text/order.ts";
import { namesIn } from "../text/path.ts";
import { type Disk, fingerprint } from "./disk.ts";
import { grouped } from "./grouped.ts";
import { type Address, decodeName, fitsFileName, hasFileForm, keyOf, readFileName } from "./names.ts";
import { matchNamesakes } from "./namesakes.ts";
import type { Pair } from "./pair.ts";
import type { Base } from "./state.ts";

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
  const pairAt = ({ names, ordinal }: Address): Pair => {
    const pair = pairs.get(keyOf({ names, ordinal })) ?? { names, ordinal };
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
  for (const [key, namesakes] of grouped(printed, ({ path }) => JSON.stringify(namesIn(path).slice(depth)))) {
    const slots = known.get(key) ?? [];
    let ordinal = slots.reduce((last, slot) => Math.max(last, slot.ordinal), 0);
    for (const script of matchNamesakes(namesakes, slots))
      pairAt({ names: JSON.parse(key), ordinal: ++ordinal }).script = script;
    for (const slot of slots) slot.hasNamesake = !slot.script;
  }
  // Nothing says which of the instances with its parent's path a second script would go into.
  for (const pair of pairs.values()) pair.hasNamesake ||= pair.ordinal > 1 && !pair.script;

  const linked = new Set(
    disk.links.map((link) => JSON.stringify(readFileName(link)?.names ?? link.split("/").map(decodeName))),
  );
  for (const pair of pairs.values()) pair.obstacle ??= obstacleFor(pair, linked);
  return [...pairs.values()];
}
