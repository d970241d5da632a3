import { touch } from "../code-index";
import { fail, toFailure } from "../failure";
import type { ReplacedText } from "../revisions";
import { readSource } from "../scripts";
import { type Entry, Journal, type Miss } from "./journal";
import { ScriptHolders } from "./script-holders";
import type { Direction } from "./studio";
import { confirmTexts, type TextWrite, writeText } from "./texts";

/** Changes that were not made through the journal, and that only Studio's history has in full. */
export interface Unjournalled {
  readonly bytes: number;
  /** Whether the place is known to have changed, whatever Studio recorded. */
  isChange: (recordingWasRefused: boolean) => boolean;
  keepsInPlace?: (instance: Instance, direction: Direction) => boolean;
  /** Does what it can of a move that Studio has or has not made, and returns what is amiss then. */
  complete: (direction: Direction, byStudio: boolean) => Miss[];
}

/**
 * All that one write changed. Cancelling Studio's recording is no way to roll back: it misses script text, can
 * revert other people's earlier work, and doesn't exist in a playtest.
 */
export class Step {
  readonly journal = new Journal();
  readonly holders = new ScriptHolders();
  /** For each script, its text before the step and after. */
  readonly scripts = new Map<LuaSourceContainer, TextWrite>();
  readonly unjournalled: Unjournalled[] = [];
  /** Each text that it overwrote or took out of the place. */
  readonly replaced: ReplacedText[] = [];
  /** What a rollback could not reverse. */
  readonly problems: string[] = [];
  private readonly reversals: (() => void)[] = [];
  private readonly textsPutBack = new Map<LuaSourceContainer, TextWrite>();
  private rolledBack = false;
  private readonly stands = (): boolean => !this.rolledBack;

  /** `open` starts Studio's recording, which waits for the first change so that a refused write leaves no trace. */
  constructor(private readonly open: () => void) {}

  begin(): void {
    this.checkStanding();
    this.open();
  }

  apply(entry: Entry): void {
    this.begin();
    this.journal.apply(entry);
    this.reversals.push(entry.undo);
  }

  /** Runs a change of terrain, which can be repeated, but which only Studio's history can reverse. */
  applyUnjournalled(change: () => void): void {
    this.begin();
    change();
    this.unjournalled.push({
      bytes: 0,
      isChange: (recordingWasRefused) => recordingWasRefused,
      complete: (direction, byStudio) => {
        if (byStudio) return [];
        if (direction === "undo") return [{ problem: "The terrain: Studio's history does not have this edit" }];
        change();
        return [];
      },
    });
  }

  applyText(write: TextWrite): void {
    this.begin();
    writeText(write, this.stands);
    this.noteText(write);
    this.reversals.push(() => {
      const back = { ...write, from: write.to, to: write.from };
      writeText(back);
      this.textsPutBack.set(write.target, { ...back, from: this.scripts.get(write.target)?.to ?? back.from });
    });
    this.checkStanding();
  }

  /** For a text that has been written already. */
  noteText(write: TextWrite): void {
    const { target, path, from } = write;
    // A draft changes with no event.
    touch(target);
    this.scripts.set(target, { ...write, from: this.scripts.get(target)?.from ?? from });
    this.replaced.push({ text: from, path, className: target.ClassName });
  }

  /** Call it after the last change. It fails if an open tab does not keep its new text. */
  confirmTexts(): void {
    const writes: TextWrite[] = [];
    for (const [, write] of this.scripts) writes.push(write);
    confirmTexts(writes, this.stands);
    this.checkStanding();
  }

  /** Reverses all that was applied, and refuses further changes. Returns what could not be reversed. */
  rollBack(): string[] {
    this.rolledBack = true;
    const attempt = (work: () => void): void => {
      const [ok, thrown] = pcall(work);
      if (!ok) this.problems.push(toFailure(thrown).message);
    };
    for (let reverse = this.reversals.pop(); reverse; reverse = this.reversals.pop()) attempt(reverse);
    const writes = [...this.textsPutBack].map(([, write]) => write);
    this.textsPutBack.clear();
    attempt(() => confirmTexts(writes));
    return this.problems;
  }

  changesAnything(recordingWasRefused: boolean): boolean {
    for (const [, { from, to }] of this.scripts) if (from !== to) return true;
    return this.journal.changesAnything() || this.unjournalled.some((part) => part.isChange(recordingWasRefused));
  }

  /** Whether Studio's own move has left a part behind, as it does with cameras and may do with script text. */
  lags(direction: Direction): boolean {
    for (const [target, { from, to }] of this.scripts) {
      if (from === to || !target.IsDescendantOf(game)) continue;
      if ((readSource(target) === from) === (direction === "redo")) return true;
    }
    return this.journal.lags(direction);
  }

  /** Whether an instance gets out of what a move removes, since the step had only moved it in there. */
  keepsInPlace(instance: Instance, direction: Direction): boolean {
    const isKept = this.unjournalled.every((part) => part.keepsInPlace?.(instance, direction) !== false);
    return isKept && this.journal.keepsInPlace(instance, direction);
  }

  bytes(): number {
    let bytes = this.journal.bytes + this.holders.bytes;
    for (const [, { from, to }] of this.scripts) bytes += from.size() + to.size();
    for (const part of this.unjournalled) bytes += part.bytes;
    return bytes;
  }

  private checkStanding(): void {
    if (this.rolledBack) fail("interrupted", "The call ran out of time, and the next write rolled it back.");
  }
}
