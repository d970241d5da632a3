// The changes that one write made to instances, with the values that show whether they stand.

import { toFailure } from "../failure";
import type { Direction } from "./studio";

const ENTRY_BYTES = 300;

/** One value of an instance: a property, an attribute, a tag, its pivot. */
export interface Aspect {
  instance: Instance;
  /** As a reply names it, such as `Color` or `attribute "Speed"`. */
  name: string;
  read: () => unknown;
}

/** Both functions set a value outright, so running one twice does no harm. */
export interface Entry {
  /** What it changes. Without it, undo can neither protect nor check the change. */
  aspect?: Aspect;
  undo: () => void;
  redo: () => void;
}

/** Something that an undo or redo did not bring about. */
export interface Miss {
  instance?: Instance;
  problem: string;
  /** The text of a script that did not come back. */
  text?: string;
}

/** An aspect's value on each side of a change, by the direction that leads there. */
type Values = Record<Direction, unknown>;

interface Fact extends Values {
  aspect: Aspect;
  /** Its value when the step was last seen to move. */
  left: unknown;
}

/** By text too, since NaN differs from itself. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || (typeOf(a) === typeOf(b) && !typeIs(a, "Instance") && !typeIs(a, "string") && `${a}` === `${b}`);
}

const sizeOf = (value: unknown): number => (typeIs(value, "string") ? value.size() : 0);

export class Journal {
  bytes = 0;
  private readonly entries: (Values & { entry: Entry })[] = [];
  private readonly facts: Fact[] = [];
  private readonly factsOf = new Map<Instance, Map<string, Fact>>();

  apply(entry: Entry): void {
    const { aspect } = entry;
    const before = aspect?.read();
    entry.redo();
    const after = aspect?.read();
    this.entries.push({ entry, undo: before, redo: after });
    this.bytes += ENTRY_BYTES + sizeOf(before) + sizeOf(after);
    if (!aspect) return;
    const known = this.factsOf.get(aspect.instance) ?? new Map<string, Fact>();
    if (known.has(aspect.name)) return;
    const fact = { aspect, undo: before, redo: after, left: after };
    this.factsOf.set(aspect.instance, known.set(aspect.name, fact));
    this.facts.push(fact);
  }

  /** Reads the final values, since one change can alter what another has set: `CFrame` after `Position`. */
  close(): void {
    if (this.entries.size() <= 1) return;
    this.look();
    for (const fact of this.facts) fact.redo = fact.left;
  }

  /** Takes the present values as those that the step has left. */
  look(): void {
    for (const fact of this.facts) fact.left = fact.aspect.read();
  }

  changesAnything(): boolean {
    return this.facts.some(({ undo, redo }) => !isSame(undo, redo)) || this.entries.some(({ entry }) => !entry.aspect);
  }

  /** Whether a value is still on the side that a move would leave. */
  lags(direction: Direction): boolean {
    return this.facts.some(
      (fact) =>
        !isSame(fact.undo, fact.redo) && isSame(fact.aspect.read(), direction === "undo" ? fact.redo : fact.undo),
    );
  }

  /** A value that someone has set since, and that a move would overwrite. The user moves the camera all the time. */
  changedSince(direction: Direction): Aspect | undefined {
    return this.facts.find((fact) => {
      const { instance, name, read } = fact.aspect;
      const value = read();
      if (isSame(value, fact.left) || isSame(value, fact[direction])) return false;
      return !instance.IsA("Camera") || name === "FieldOfView" || name === "Parent";
    })?.aspect;
  }

  /** Whether the instance is in the place once the step has moved. */
  keepsInPlace(instance: Instance, direction: Direction): boolean {
    const seen = new Set<Instance>();
    let at: Instance | undefined = instance;
    while (at && at !== game && !seen.has(at)) {
      seen.add(at);
      const fact: Fact | undefined = this.factsOf.get(at)?.get("Parent");
      at = fact ? (fact[direction] as Instance | undefined) : at.Parent;
    }
    return at === game;
  }

  /** Makes the changes, or reverses them, unless Studio has done all of that already. */
  complete(direction: Direction, byStudio: boolean): Miss[] {
    if (byStudio && this.facts.every((fact) => isSame(fact.aspect.read(), fact[direction]))) return [];
    const misses: Miss[] = [];
    const count = this.entries.size();
    for (const index of $range(0, count - 1)) {
      const change = this.entries[direction === "redo" ? index : count - 1 - index];
      const { aspect } = change.entry;
      const [ok, thrown] = pcall(change.entry[direction]);
      if (aspect ? isSame(aspect.read(), change[direction]) : ok) continue;
      const cause = ok ? "Studio kept another value" : toFailure(thrown).message;
      misses.push({ instance: aspect?.instance, problem: aspect ? `${aspect.name}: ${cause}` : cause });
    }
    return misses;
  }
}
