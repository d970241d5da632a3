import { isDeepStrictEqual } from "node:util";

export const SERVER_NAME = "nikmcp";

/** What a client's config says about one server. */
export type Entry = Record<string, unknown>;

/** Reads and changes our entry in the text of a config file. Both throw a `UserError` if the text does not parse. */
export interface ConfigFormat {
  read(file: string, text: string): Entry | undefined;
  /** Without an entry, removes ours. Everything else in the text stays as it is. */
  write(file: string, text: string, entry: Entry | undefined): string;
  /** For a client that reads less than we do: the text as it needs it. Throws if that would lose something. */
  readable?(file: string, text: string): string;
}

export const isTable = (value: unknown): value is Entry =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const lineEndingOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

/** Parsers differ in the prototype that they give to objects, and key order means nothing here. */
export const isSameData = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(structuredClone(a), structuredClone(b));
