import { createHash } from "node:crypto";

/** The same seed gives the same throws. */
export class Dice {
  #throws = 0;

  constructor(readonly seed: number) {}

  below(limit: number): number {
    return (
      createHash("md5")
        .update(`${this.seed} ${this.#throws++}`)
        .digest()
        .readUInt32LE() % limit
    );
  }

  chance(share: number): boolean {
    return this.below(1000) < share * 1000;
  }

  pick<Value>(values: Value[]): Value | undefined {
    return values.length > 0 ? values[this.below(values.length)] : undefined;
  }

  weighted<Value>(choices: [number, Value][]): Value {
    let left = this.below(choices.reduce((sum, [weight]) => sum + weight, 0));
    for (const [weight, value] of choices) {
      left -= weight;
      if (left < 0) return value;
    }
    throw new Error("There is nothing to choose from.");
  }
}
