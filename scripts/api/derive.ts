// Derives the API table and its descriptions, as the text of src/generated/api.ts.

import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { addDatabase } from "./database.ts";
import { addSpellings } from "./spellings.ts";
import { readTypings } from "./typings.ts";

const packed = (name: string, value: unknown): string =>
  `export const ${name}: string = "${brotliCompressSync(JSON.stringify(value)).toString("base64")}";\n`;

export function deriveApi(): string {
  const { table, descriptions } = readTypings(fileURLToPath(new URL("additions.d.ts.txt", import.meta.url)));
  addDatabase(table);
  addSpellings(table);
  return packed("API_TABLE", table) + packed("API_DESCRIPTIONS", descriptions);
}
