const GRAM = 4;
const BITS = 14;

/** A hash of each run of four characters. */
export function gramsOf(text: string): number[] {
  const grams: number[] = [];
  for (let at = 0, window = 0; at < text.length; at++) {
    window = (window << 8) | (text.charCodeAt(at) & 0xff);
    if (at >= GRAM - 1) grams.push(Math.imul(window, 0x9e3779b1) >>> (32 - BITS));
  }
  return grams;
}

/** Tells, for most needles, that a text does not hold them, without a look at the text. */
export class GramFilter {
  readonly #bits = new Uint8Array(2 ** BITS / 8);

  constructor(text: string) {
    for (const gram of gramsOf(text)) this.#bits[gram >> 3] = (this.#bits[gram >> 3] ?? 0) | (1 << (gram & 7));
  }

  mayHold(grams: number[]): boolean {
    return grams.every((gram) => (this.#bits[gram >> 3] ?? 0) & (1 << (gram & 7)));
  }
}
