import { createHash } from "node:crypto";
import type { ArgsOf, ResultOf, Text } from "../../plugin/src/protocol/index.d.ts";
import type { Location } from "./studio.ts";

/** A script's text. */
export interface Source {
  /** Exactly as Studio has it, for a write that depends on it. */
  raw: Text;
  /** With LF line ends, and U+FFFD for bytes that aren't UTF-8. */
  text: string;
  readonly revision: string;
}

export interface Script extends Source {
  path: string;
  className: string;
}

export const withLf = (text: string): string => text.replace(/(?<!\r)\r+\n/g, "\n");

export const revisionOf = (text: string | Uint8Array): string =>
  createHash("sha256").update(text).digest("hex").slice(0, 12);

export function toSource(raw: Text): Source {
  const text = withLf(typeof raw === "string" ? raw : Buffer.from(raw.hex, "hex").toString());
  return { raw, text, revision: revisionOf(typeof raw === "string" ? text : Buffer.from(raw.hex, "hex")) };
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

interface Reader {
  location: Location;
  resources: { scripts: ScriptStore };
  ask(op: "sources", args: ArgsOf<"sources">): Promise<ResultOf<"sources">>;
}

/** The scripts with the text that their editors show now. */
export async function readScripts(reader: Reader, of: ArgsOf<"sources">["of"]): Promise<Script[]> {
  const { scripts: store } = reader.resources;
  const place = `${reader.location.window.id} ${reader.location.context} `;
  const cached = !("paths" in of);
  const known = cached ? store.known(place) : new Map<string, Source>();
  // A reply holds only so much text, so a large place takes several.
  for (;;) {
    const records = await reader.ask("sources", { of, known: [...known.keys()] });
    const current = new Map<string, Source>();
    const scripts = records.flatMap(({ path, className, stamp, text }): Script[] => {
      const source = text === undefined ? known.get(stamp) : toSource(text);
      if (!source) return [];
      known.set(stamp, source);
      current.set(stamp, source);
      return [{ ...source, path, className }];
    });
    if (scripts.length < records.length) continue;
    if (cached) store.keep(place + JSON.stringify(of), current);
    return scripts;
  }
}
