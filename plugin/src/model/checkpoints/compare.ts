// What differs between two snapshots of the same part of the place.

import { keyOf } from "./identity";
import { type Difference, differenceOf, type Shot } from "./shot";
import type { Snapshot } from "./snapshot";
import { isSameGround, terrain } from "./terrain";

/** One instance that was added (no `was`), removed (no `now`) or changed. */
export interface Change {
  key: Instance;
  was?: Shot;
  now?: Shot;
  difference?: Difference;
  /** It is the terrain, and its voxels differ. */
  ground?: true;
}

const unmarked = (shot: Shot): Shot => ({ ...shot, attributes: undefined, tags: undefined });

/** Those of the past come first, and in each half parents come before their children. */
export function compare(past: Snapshot, present: Snapshot, breathe: () => void): Change[] {
  const changes: Change[] = [];
  const groundOwner =
    past.ground && present.ground && !isSameGround(past.ground, present.ground) ? terrain() : undefined;
  const add = (key: Instance, was: Shot, now: Shot): void => {
    const difference = was === now ? undefined : differenceOf(was, now);
    if (difference || key === groundOwner)
      changes.push({ key, was, now, difference, ground: key === groundOwner || undefined });
  };
  for (const was of past.order) {
    breathe();
    const key = keyOf(was.instance);
    const now = present.shots.get(key);
    if (now) add(key, was, now);
    else if (!was.isFixed) changes.push({ key, was });
  }
  for (const now of present.order) {
    breathe();
    const key = keyOf(now.instance);
    if (past.shots.has(key)) continue;
    if (now.isFixed) add(key, unmarked(now), now);
    else changes.push({ key, now });
  }
  return changes;
}

/** The changes at or below the chosen keys, then or now. */
export function within(changes: Change[], chosen: Set<Instance>, sides: Snapshot[], breathe: () => void): Change[] {
  const isBelow = (key: Instance, { shots }: Snapshot): boolean => {
    if (!shots.has(key)) return false;
    for (let at: Instance | undefined = key; at; at = shots.get(at)?.parent ?? at.Parent) {
      breathe();
      if (chosen.has(at)) return true;
    }
    return false;
  };
  return changes.filter(({ key }) => sides.some((side) => isBelow(key, side)));
}
