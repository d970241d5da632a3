// Runs a program that re2js has compiled. Its own matcher can't pause, and starts afresh for each match, which makes
// replacing `a*b|a` quadratic. This one backtracks, and remembers from match to match where it has failed before.

import { ToolError } from "../errors.ts";

/** An instruction of re2js. */
export interface Instruction {
  op: number;
  out: number;
  arg: number;
  runes: Int32Array;
  matchRune(codePoint: number): boolean;
}

export interface Program {
  inst: Instruction[];
  start: number;
}

const [ALT, CAPTURE, EMPTY_WIDTH, FAIL, MATCH, NOP, RUNE, RUNE1, RUNE_ANY_NOT_NL] = [1, 3, 4, 5, 6, 7, 8, 9, 11];
const [BEGIN_LINE, END_LINE, BEGIN_TEXT, END_TEXT, WORD_BOUNDARY, NO_WORD_BOUNDARY] = [1, 2, 4, 8, 16, 32];
const NEWLINE = 10;

const STEPS_BETWEEN_PAUSES = 100_000;
const PAGE_BITS = 10;
const MAX_MEMO_BYTES = 100_000_000;

const isWord = (character: string | undefined): boolean => character !== undefined && /\w/.test(character);

/** Which of `^`, `$`, `\b` and the like hold at a position. */
function assertionsAt(text: string, at: number): number {
  const [before, after] = [text[at - 1], text[at]];
  return (
    (before === undefined ? BEGIN_TEXT | BEGIN_LINE : before === "\n" ? BEGIN_LINE : 0) |
    (after === undefined ? END_TEXT | END_LINE : after === "\n" ? END_LINE : 0) |
    (isWord(before) === isWord(after) ? NO_WORD_BOUNDARY : WORD_BOUNDARY)
  );
}

/** Which instructions have been tried at which positions, in pages that are dropped once the scan has passed them. */
class Memo {
  readonly #pages = new Map<number, Uint8Array>();
  readonly #rowBytes: number;

  constructor(columns: number) {
    this.#rowBytes = Math.ceil(columns / 8);
  }

  /** Whether it is the first try. */
  visit(column: number, position: number): boolean {
    const page = this.#pages.get(position >> PAGE_BITS) ?? this.#addPage(position >> PAGE_BITS);
    const at = (position % (1 << PAGE_BITS)) * this.#rowBytes + (column >> 3);
    const byte = page[at] ?? 0;
    page[at] = byte | (1 << (column & 7));
    return page[at] !== byte;
  }

  clear(position: number): void {
    const at = (position % (1 << PAGE_BITS)) * this.#rowBytes;
    this.#pages.get(position >> PAGE_BITS)?.fill(0, at, at + this.#rowBytes);
  }

  dropBefore(position: number): void {
    for (const page of this.#pages.keys()) if (page < position >> PAGE_BITS) this.#pages.delete(page);
  }

  #addPage(index: number): Uint8Array {
    const page = new Uint8Array(this.#rowBytes << PAGE_BITS);
    if (page.length * this.#pages.size > MAX_MEMO_BYTES)
      throw new ToolError("The pattern is too complex. Simplify it.");
    this.#pages.set(index, page);
    return page;
  }
}

export class Scanner {
  /** Only where two ways through the program meet can one be tried twice. Those have a column in the memo. */
  readonly #columns: number[];
  readonly #joins: number;

  constructor(
    private readonly program: Program,
    private readonly groups: number,
  ) {
    const entries = program.inst.map((_, index): number => (index === program.start ? 1 : 0));
    for (const { op, out, arg } of program.inst) {
      for (const next of op === ALT ? [out, arg] : [out]) entries[next] = (entries[next] ?? 0) + 1;
    }
    let joins = 0;
    this.#columns = entries.map((count) => (count > 1 ? joins++ : -1));
    this.#joins = joins;
  }

  /** Yields the start and end of each match and of its groups (-1 for none), and now and then nothing, for a pause. */
  *scan(text: string): Generator<number[] | undefined> {
    const { inst, start: entry } = this.program;
    const memo = new Memo(this.#joins);
    const captures: number[] = Array(2 * this.groups + 2).fill(-1);
    /** Pairs of an instruction and a position to try next, or of a capture's inverted slot and its earlier value. */
    const untried: number[] = [];
    let steps = 0;
    for (let start = 0; start <= text.length; ) {
      let [counter, at, end] = [entry, start, -1];
      while (end === -1) {
        if (++steps % STEPS_BETWEEN_PAUSES === 0) {
          memo.dropBefore(start);
          yield undefined;
        }
        const instruction = inst[counter] as Instruction;
        const { op, arg } = instruction;
        const column = this.#columns[counter] as number;
        let goesOn = op !== FAIL && (column === -1 || memo.visit(column, at));
        counter = instruction.out;
        if (!goesOn || op === NOP) {
          // Nothing more to test.
        } else if (op === MATCH) end = at;
        else if (op === ALT) untried.push(arg, at);
        else if (op === EMPTY_WIDTH) goesOn = (arg & ~assertionsAt(text, at)) === 0;
        else if (op === CAPTURE) {
          untried.push(~arg, captures[arg] as number);
          captures[arg] = at;
        } else {
          const point = text.codePointAt(at) ?? -1;
          goesOn = point !== -1 && takes(instruction, point);
          at += point > 0xffff ? 2 : 1;
        }
        while (!goesOn && untried.length > 0) {
          at = untried.pop() as number;
          counter = untried.pop() as number;
          goesOn = counter >= 0;
          if (!goesOn) captures[~counter] = at;
        }
        if (!goesOn) break;
      }
      if (end !== -1) {
        yield [start, end, ...captures.slice(2)];
        captures.fill(-1);
        untried.length = 0;
        // What was tried past the end has failed, but what was tried at the end may have led to this match.
        memo.clear(end);
      }
      start = end > start ? end : start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    }
  }
}

function takes(instruction: Instruction, point: number): boolean {
  if (instruction.op === RUNE1) return point === instruction.runes[0];
  if (instruction.op === RUNE) return instruction.matchRune(point);
  return instruction.op !== RUNE_ANY_NOT_NL || point !== NEWLINE;
}
