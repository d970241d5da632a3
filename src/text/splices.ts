import type { Difference } from "./draft.ts";

/** The bytes from `start` up to `end` of the older text, counted from 0, and what replaces them. */
export type Splice = [start: number, end: number, text: string];

/** How many lines ahead, in both texts together, to look for where they agree again. */
const LOOK_AHEAD = 64;

const isLowSurrogate = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** Leaves out what the two have in common at both ends. */
function trimmed(before: string, after: string, byte: number): Splice {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  if (isLowSurrogate(before, head)) head -= 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  if (isLowSurrogate(before, before.length - tail)) tail -= 1;
  const start = byte + Buffer.byteLength(before.slice(0, head));
  const removed = Buffer.byteLength(before.slice(head, before.length - tail));
  return [start, start + removed, after.slice(head, after.length - tail)];
}

/** How many lines of each to pass before two are the same. */
function nearestAgreement(old: string[], oldAt: number, now: string[], nowAt: number): [number, number] {
  for (let lines = 1; lines <= LOOK_AHEAD; lines++) {
    for (let passed = 0; passed <= lines; passed++) {
      if (old[oldAt + passed] === now[nowAt + lines - passed]) return [passed, lines - passed];
    }
  }
  return [LOOK_AHEAD / 2, LOOK_AHEAD / 2];
}

/** Little more than what a difference changed. Unlike a diff it takes linear time, and need not be the shortest. */
export function toSplices({ before, after, byte: first }: Difference): Splice[] {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const splices: Splice[] = [];
  let [oldAt, nowAt, byte] = [0, 0, first];
  while (oldAt < old.length || nowAt < now.length) {
    const same = old[oldAt] === now[nowAt];
    const [removed, added] = same ? [1, 1] : nearestAgreement(old, oldAt, now, nowAt);
    const replaced = old.slice(oldAt, oldAt + removed).join("");
    if (!same) splices.push(trimmed(replaced, now.slice(nowAt, nowAt + added).join(""), byte));
    byte += Buffer.byteLength(replaced);
    oldAt += removed;
    nowAt += added;
  }
  return splices;
}
