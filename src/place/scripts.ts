import type { ArgsOf, Text } from "../../plugin/src/protocol/index.d.ts";
import type { Caller } from "../studio/caller.ts";
import type { Source } from "../studio/script-store.ts";
import { withLf } from "../text/lines.ts";
import { revisionOf } from "../text/revision.ts";

export interface Script extends Source {
  path: string;
  className: string;
}

export function toSource(raw: Text): Source {
  const text = withLf(typeof raw === "string" ? raw : Buffer.from(raw.hex, "hex").toString());
  return { raw, text, revision: revisionOf(typeof raw === "string" ? text : Buffer.from(raw.hex, "hex")) };
}

/** The scripts with the text that their editors show now. */
export async function readScripts(caller: Caller, of: ArgsOf<"sources">["of"]): Promise<Script[]> {
  const store = caller.scripts;
  const place = `${caller.location.window.id} ${caller.location.context} `;
  const cached = !("paths" in of);
  const known = cached ? store.known(place) : new Map<string, Source>();
  // A reply holds only so much text, so a large place takes several.
  for (;;) {
    const records = await caller.ask("sources", { of, known: [...known.keys()] });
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
