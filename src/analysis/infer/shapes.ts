// biome-ignore-all lint/suspicious/noImportCycles: Values hold tables, and tables hold values.

// The tables and functions that scripts make. One shape stands for all that one constructor or record type makes.

import { Slot } from "./slot.ts";
import type { Value } from "./values.ts";

const MOST_RELATIVES = 60;

/** Something that a pass may find true of a shape. As with a slot, the next pass goes by it. */
class Flag {
  holds = false;
  private raised = false;

  raise(): boolean {
    const first = !this.raised;
    this.holds = this.raised = true;
    return first;
  }

  settle(): void {
    this.holds = this.raised;
    this.raised = false;
  }
}

export class Shape {
  readonly fields = new Map<string, Slot>();
  /** All of its values, named or not. */
  readonly values = new Slot();
  /** Where its metatable's `__index` leads, and the shapes whose `__index` leads here. */
  bases: Shape[] = [];
  heirs: Shape[] = [];
  /** Code that the checker doesn't follow may add fields. */
  readonly open = new Flag();
  /** Any name may give something. */
  readonly dynamic = new Flag();
  /** Its script has been checked, and no other script changes it. */
  sealed = false;

  constructor(
    /** The id of its script. */
    readonly script: string,
    /** Tells it from the script's other shapes. If the script exports it, this is its path, which outlasts edits. */
    public label: string,
    /** It comes from a type. */
    readonly declared: boolean,
  ) {}

  get key(): string {
    return `${this.script}\0${this.label}`;
  }

  assign(name: string, value: Value): void {
    const slot = this.fields.get(name) ?? new Slot();
    this.fields.set(name, slot);
    slot.write(value);
    this.values.write(value);
  }

  settle(): void {
    for (const slot of this.fields.values()) slot.settle();
    this.values.settle();
    this.open.settle();
    this.dynamic.settle();
  }
}

export interface Closure {
  /** It was declared with a colon, and uses `self`. */
  needsSelf: boolean;
  /** It was declared with a colon. `parameters` doesn't have `self`. */
  method: boolean;
  variadic: boolean;
  /** `declared` is what the annotation says, and `passed` what its own script passes. */
  parameters: { name: string; declared: Value; passed: Slot }[];
  returns: Slot[];
  /** It neither yields nor throws on purpose. */
  hurries: boolean;
  script: string;
}

/**
 * The shapes in which a field of these may be: themselves, their heirs (since `self` may be one), and the bases of
 * both. Nothing if there are too many. `latest` gives the present form of another script's shape.
 */
export function relativesOf(shapes: Shape[], latest: (shape: Shape) => Shape): Shape[] | undefined {
  const own = shapes.map(latest);
  if (own.every(({ bases, heirs }) => bases.length + heirs.length === 0)) return own;
  const found = new Set(own);
  for (const direction of ["heirs", "bases"] as const) {
    for (const shape of found) {
      if (found.size + shape[direction].length > MOST_RELATIVES) return undefined;
      for (const relative of shape[direction]) found.add(latest(relative));
    }
  }
  return [...found];
}
