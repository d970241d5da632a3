import { attempt } from "../diagnostics/events";

/** Always true. While it reads as nothing, an empty read of another key proves nothing. */
const PROBE_KEY = "NikMCP_StoreProbe";
const TRIES = 3;

/**
 * Studio's plugin settings, the one place that all its copies can read and no game script can. All local plugins share
 * them, each access costs frame time, and any access can fail silently while another is under way.
 */
export class Storage {
  constructor(private readonly owner: Plugin) {}

  /** Nothing may only mean that another copy is using the store. */
  read(key: string): unknown {
    let value: unknown;
    attempt("reading a plugin setting", () => {
      value = this.owner.GetSetting(key);
    });
    return value;
  }

  /** Tells a key that holds nothing from a store that does not answer, at the cost of several reads. */
  find(key: string): { value: unknown } | undefined {
    for (let round = 1; round <= 2; round++) {
      const value = this.insist(key);
      if (value !== undefined) return { value };
      if (!this.answers()) return undefined;
    }
    return { value: undefined };
  }

  /** Can fail silently, so callers repeat it until they have read the value back. */
  write(key: string, value: unknown): void {
    attempt("writing a plugin setting", () => this.owner.SetSetting(key, value));
  }

  /** Writes a few times, until `isWritten` accepts what is read back. */
  writeSurely(key: string, value: unknown, isWritten = (found: unknown): boolean => found === value): boolean {
    for (let turn = 1; turn <= TRIES; turn++) {
      this.write(key, value);
      if (isWritten(this.insist(key))) return true;
    }
    return false;
  }

  remove(key: string): void {
    for (let turn = 1; turn <= TRIES; turn++) this.write(key, undefined);
  }

  /** With one read, whether a store that was silent is worth another try. */
  isBack(): boolean {
    this.write(PROBE_KEY, true);
    return this.read(PROBE_KEY) !== undefined;
  }

  private answers(): boolean {
    return this.insist(PROBE_KEY) !== undefined || this.writeSurely(PROBE_KEY, true);
  }

  private insist(key: string): unknown {
    for (let turn = 1; turn <= TRIES; turn++) {
      const value = this.read(key);
      if (value !== undefined) return value;
    }
    return undefined;
  }
}
