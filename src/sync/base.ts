// What the state is to remember of a script after a sync.

import type { Pair } from "./pair.ts";
import type { Base } from "./state.ts";

const PRINTS_KEPT = 1000;

function remember(prints: (string | undefined)[], present: string): string[] | undefined {
  const kept = [...new Set(prints)].filter((print): print is string => print !== undefined && print !== present);
  return kept.length > 0 ? kept.slice(-PRINTS_KEPT) : undefined;
}

/** For a pair whose sides now both have the text `print`. The pair shows them as they were before. */
export function agreed({ base, script, file }: Pair, now: Pick<Base, "file" | "print" | "path" | "className">): Base {
  return {
    ...now,
    replaced: remember([...(base?.replaced ?? []), base?.print, script?.print], now.print),
    overwritten: remember(
      [...(base?.overwritten ?? []), script?.print === now.print ? file?.print : undefined],
      now.print,
    ),
  };
}

/** For a pair whose sides still differ. A doubt lasts, since the next export gives the other scripts files. */
export function stillOpen({ base, script, unsure }: Pair): Base | undefined {
  if (!base || !script) return base;
  return unsure ? { ...base, unsure } : { ...base, path: script.path };
}
