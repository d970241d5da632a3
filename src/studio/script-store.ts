import type { Text } from "../../plugin/src/protocol/index.d.ts";

/** A script's text. */
export interface Source {
  /** Exactly as Studio has it, for a write that depends on it. */
  raw: Text;
  /** With LF line ends, and U+FFFD for bytes that aren't UTF-8. */
  text: string;
  readonly revision: string;
}

const MAX_CACHED_CHARACTERS = 100_000_000;

/**
 * Texts by the stamp that the plugin gave them. Studio is asked for the stamps on every read, so the cache saves
 * only the transfer and is never stale.
 */
export class ScriptStore {
  /** For each window and context, and each thing asked of it, what the last read returned. Oldest first. */
  readonly #reads = new Map<string, Map<string, Source>>();

  known(place: string): Map<string, Source> {
    return new Map([...this.#reads].flatMap(([key, sources]) => (key.startsWith(place) ? [...sources] : [])));
  }

  keep(key: string, sources: Map<string, Source>): void {
    this.#reads.delete(key);
    this.#reads.set(key, sources);
    let characters = 0;
    for (const [age, [olderKey, older]] of [...this.#reads].reverse().entries()) {
      for (const { text } of older.values()) characters += text.length;
      if (age > 0 && (characters > MAX_CACHED_CHARACTERS || age >= 8)) this.#reads.delete(olderKey);
    }
  }
}
