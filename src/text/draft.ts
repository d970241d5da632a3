import { GramFilter, gramsOf } from "./gram-filter.ts";
import { countBreaks, withLf } from "./lines.ts";

const BLOCK_LENGTH = 4096;
/** A filter costs about as much as this many searches. */
const SEARCHES_BEFORE_FILTER = 8;
const MAX_FALSE_STARTS = 100;

/** Whole lines. */
class Block {
  readonly breaks: number;
  readonly bytes: number;
  #searches = 0;
  #filter: GramFilter | undefined;

  constructor(readonly text: string) {
    this.breaks = countBreaks(text);
    this.bytes = Buffer.byteLength(text);
  }

  mayHold(grams: number[]): boolean {
    if (++this.#searches > SEARCHES_BEFORE_FILTER && this.text.length < 2 * BLOCK_LENGTH) {
      this.#filter ??= new GramFilter(this.text);
    }
    return this.#filter?.mayHold(grams) ?? true;
  }
}

function toBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start + BLOCK_LENGTH) + 1 || text.length;
    blocks.push(new Block(text.slice(start, end)));
    start = end;
  }
  return blocks;
}

const joined = (blocks: Block[]): string => blocks.map(({ text }) => text).join("");

/** Whole lines of an older draft, and what stands in their place in a newer one. */
export interface Difference {
  before: string;
  after: string;
  /** How many bytes and lines of the older one come before them, and how many lines of the newer. */
  byte: number;
  oldLine: number;
  newLine: number;
  /** The unchanged line above them and the one below, or "" at an end. */
  above: string;
  below: string;
}

/**
 * A script's text while it is being edited, with LF line ends. An edit gives a new draft that shares its untouched
 * blocks with the old, so neither the edit nor finding what it changed costs as much as the text is long.
 */
export class Draft {
  readonly length: number = 0;
  readonly bytes: number = 0;
  /** A final line break ends the last line and starts no other. */
  readonly lines: number = 0;
  #text: string | undefined;

  private constructor(private readonly blocks: Block[]) {
    for (const { text, bytes, breaks } of blocks) {
      this.length += text.length;
      this.bytes += bytes;
      this.lines += breaks;
    }
    if (blocks.at(-1)?.text.endsWith("\n") === false) this.lines += 1;
  }

  static of(text: string): Draft {
    return new Draft(toBlocks(withLf(text)));
  }

  get text(): string {
    this.#text ??= joined(this.blocks);
    return this.#text;
  }

  slice(start: number, end: number): string {
    const [first, last] = [this.#locate(start), this.#locate(end)];
    return joined(this.blocks.slice(first.index, last.index + 1)).slice(start - first.start, end - first.start);
  }

  splice(start: number, end: number, text: string): Draft {
    const [first, last] = [this.#locate(start), this.#locate(end)];
    const head = this.blocks[first.index]?.text.slice(0, start - first.start) ?? "";
    const tail = this.blocks[last.index]?.text.slice(end - last.start) ?? "";
    const middle = toBlocks(withLf(head + text + tail));
    return new Draft(this.blocks.slice(0, first.index).concat(middle, this.blocks.slice(last.index + 1)));
  }

  /** Where the line after that many others starts. */
  startOfLine(before: number): number {
    let [offset, left] = [0, before];
    for (const { text, breaks } of this.blocks) {
      if (left <= breaks) {
        let at = 0;
        for (; left > 0; left--) at = text.indexOf("\n", at) + 1;
        return offset + at;
      }
      offset += text.length;
      left -= breaks;
    }
    return offset;
  }

  /** Where the first `limit` matches start. They may overlap. */
  find(needle: string, limit: number): number[] {
    // A line of the needle lies within one block.
    const key = needle.split(/(?<=\n)/).reduce((longest, line) => (line.length > longest.length ? line : longest));
    const [grams, lead] = [gramsOf(key.slice(0, 200)), needle.indexOf(key)];
    const found: number[] = [];
    let [offset, falseStarts] = [0, 0];
    for (const block of this.blocks) {
      const { text } = block;
      for (let at = block.mayHold(grams) ? text.indexOf(key) : -1; at !== -1; at = text.indexOf(key, at + 1)) {
        const start = offset + at - lead;
        if (key === needle || (start >= 0 && this.slice(start, start + needle.length) === needle)) found.push(start);
        else if (++falseStarts > MAX_FALSE_STARTS) return this.#findInWhole(needle, limit);
        if (found.length === limit) return found;
      }
      offset += text.length;
    }
    return found;
  }

  differencesFrom(older: Draft): Difference[] {
    const places = new Map(older.blocks.map((block, index) => [block, index]));
    const differences: Difference[] = [];
    const passed = { byte: 0, oldLine: 0, newLine: 0 };
    let [oldAt, newAt] = [0, 0];
    for (let index = 0; index <= this.blocks.length; index++) {
      const shared = this.blocks[index];
      const place = shared ? places.get(shared) : older.blocks.length;
      if (place === undefined) continue;
      if (place > oldAt || index > newAt) {
        const [before, after] = [joined(older.blocks.slice(oldAt, place)), joined(this.blocks.slice(newAt, index))];
        const previous = this.blocks[newAt - 1]?.text ?? "";
        const above = previous.slice(previous.lastIndexOf("\n", previous.length - 2) + 1);
        const below = /^[^\n]*\n?/.exec(shared?.text ?? "")?.[0] ?? "";
        if (before !== after) differences.push({ before, after, ...passed, above, below });
        passed.byte += Buffer.byteLength(before);
        passed.oldLine += countBreaks(before);
        passed.newLine += countBreaks(after);
      }
      passed.byte += shared?.bytes ?? 0;
      passed.oldLine += shared?.breaks ?? 0;
      passed.newLine += shared?.breaks ?? 0;
      [oldAt, newAt] = [place + 1, index + 1];
    }
    return differences;
  }

  #findInWhole(needle: string, limit: number): number[] {
    const found: number[] = [];
    for (let at = -1; found.length < limit; found.push(at)) {
      at = this.text.indexOf(needle, at + 1);
      if (at === -1) break;
    }
    return found;
  }

  /** The block that holds the character at `offset`, or else the last. */
  #locate(offset: number): { index: number; start: number } {
    let [index, start] = [0, 0];
    for (; index < this.blocks.length - 1; index++) {
      const length = this.blocks[index]?.text.length ?? 0;
      if (offset < start + length) break;
      start += length;
    }
    return { index, start };
  }
}
