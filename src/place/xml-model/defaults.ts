import { inflateSync } from "node:zlib";
import { CLASS_DEFAULTS } from "../../generated/class-defaults.ts";

/** What an XML file leaves unsaid, and a binary one must say. */
export interface ClassFacts {
  /** A model of one instance, with its defaults. */
  xml: string;
  /** The properties of these types, which XML spells like an integer and like a plain address. */
  brickColors: string[];
  contents: string[];
}

export function readClassFacts(): Map<string, ClassFacts> {
  return new Map(Object.entries(JSON.parse(inflateSync(Buffer.from(CLASS_DEFAULTS, "base64")).toString())));
}
