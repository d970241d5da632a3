// What a snapshot does not hold, and whose work a restore would revert.

import { userWorkSince } from "../history/follow";
import { Paths } from "../paths";
import { readable } from "../text";
import type { Change } from "./compare";
import { type Kind, UNREADABLE } from "./shot";
import type { Snapshot } from "./snapshot";

const NAMED = 10;

/** Data that only methods reach. */
const NOT_HELD = new Map([
  ["LocalizationTable", "LocalizationTable entries"],
  ["StyleRule", "StyleRule properties"],
  ["FloatCurve", "FloatCurve keys"],
  ["RotationCurve", "RotationCurve keys"],
  ["MarkerCurve", "MarkerCurve markers"],
  ["Path2D", "Path2D control points"],
  ["AudioEmitter", "AudioEmitter attenuation curves"],
  ["AudioListener", "AudioListener attenuation curves"],
]);

function some(names: string[]): string {
  const more = names.size() > NAMED ? ` and ${names.size() - NAMED} more` : "";
  return names.filter((_, index) => index < NAMED).join(", ") + more;
}

export function notCaptured({ order }: Snapshot, breathe: () => void): string[] {
  const kinds = new Set<Kind>();
  for (const { kind } of order) {
    breathe();
    kinds.add(kind);
  }
  const [gaps, unreadable] = [["properties closed to plugins"], [] as string[]];
  for (const { className, fields, usual } of kinds) {
    const gap = NOT_HELD.get(className);
    if (gap !== undefined) gaps.push(gap);
    fields.forEach(({ name }, index) => {
      if (usual[index] === UNREADABLE) unreadable.push(`${className}.${name}`);
    });
  }
  if (!unreadable.isEmpty()) gaps.push(some(unreadable.sort()));
  return gaps.sort();
}

/** Studio names the user's steps but not what they changed, so any step since the moment counts. */
export function objectionsTo(changes: Change[], since: number, breathe: () => void): string[] {
  if (changes.isEmpty()) return [];
  const { steps, scripts } = userWorkSince(since);
  const [typed, paths] = [new Set<Instance>(scripts), new Paths(breathe)];
  const texts = changes.mapFiltered(({ was, now, difference }) => {
    breathe();
    return now && typed.has(now.instance) && (!was || difference?.source) ? paths.print(now.instance) : undefined;
  });
  const players = game.GetService("Players");
  const editors = players
    .GetPlayers()
    .mapFiltered((one) => (one === players.LocalPlayer ? undefined : readable(one.Name)));
  const objections: string[] = [];
  if (!steps.isEmpty())
    objections.push(`steps by the user or another plugin: ${some(steps.map((name) => `"${readable(name)}"`))}`);
  if (!texts.isEmpty()) objections.push(`text that nikmcp did not write, in ${some(texts)}`);
  if (!editors.isEmpty()) objections.push(`any work of the others in Team Create: ${some(editors)}`);
  return objections;
}
