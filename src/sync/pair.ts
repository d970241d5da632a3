import type { Script } from "../place/scripts.ts";
import type { ScriptFile } from "./disk.ts";
import type { Address } from "./names.ts";
import type { Base } from "./state.ts";

export type StudioScript = Script & { print: string };

/** One script, on whichever sides have it. */
export interface Pair extends Address {
  script?: StudioScript;
  file?: ScriptFile;
  base?: Base;
  /** Another script has the same names. */
  hasNamesake?: boolean;
  /** The file could as well belong to another of the scripts with this path. */
  unsure?: boolean;
  /** Why it can't be synced. */
  obstacle?: string;
}
