// biome-ignore-all lint/suspicious/noImportCycles: Values hold tables, and tables hold values.

import { join, UNKNOWN, type Value } from "./values.ts";

/**
 * A place that is assigned more than once: a variable, a field, a parameter or a result. A script is gone through
 * several times. Each pass reads what the one before found to be assigned anywhere, so the order of the code is of no
 * account.
 */
export class Slot {
  private settled: Value | undefined;
  private gathered: Value | undefined;

  read(): Value {
    const value = this.settled ?? this.gathered;
    return value && value.kind !== "nil" ? value : UNKNOWN;
  }

  /** Whether anything but nil is assigned. */
  get used(): boolean {
    return ((this.settled ?? this.gathered)?.kind ?? "nil") !== "nil";
  }

  write(value: Value): void {
    this.gathered = this.gathered ? join(this.gathered, value) : value;
  }

  settle(): void {
    this.settled = this.gathered;
    this.gathered = undefined;
  }
}
