import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

const NO_VALIDATOR =
  'class AjvJsonSchemaValidator { getValidator() { throw new Error("ajv is left out: see scripts/unused.ts."); } }';

const STAND_INS: [RegExp, string][] = [
  // zod's messages in some fifty other languages.
  [/zod[\\/]v4[\\/]locales[\\/]index\.js$/, 'export { default as en } from "./en.js";'],
  // Each SDK's server builds a JSON Schema validator at start, and uses it only for elicitation.
  [/sdk[\\/]dist[\\/]esm[\\/]validation[\\/]ajv-provider\.js$/, `export ${NO_VALIDATOR}`],
  [/server[\\/]dist[\\/]ajvProvider-[\w-]+\.mjs$/, `${NO_VALIDATOR} export { AjvJsonSchemaValidator as n };`],
];

/** The older SDK builds a schema for every message of MCP as it loads. Marked as pure, only those that are used stay. */
const SCHEMAS = /sdk[\\/]dist[\\/]esm[\\/]types\.js$/;
const markedPure = (source: string): string =>
  source.replace(/^((?:export )?const \w+Schema = )(.*?);$(?!\n[\s})\]])/gms, "$1/* @__PURE__ */ (() => $2)();");

/** Drops code that every start would parse and run for nothing, and that esbuild cannot tell is unused. */
export const leaveOutUnused: Plugin = {
  name: "leave-out-unused",
  setup(build) {
    for (const [filter, contents] of STAND_INS) build.onLoad({ filter }, () => ({ contents }));
    build.onLoad({ filter: SCHEMAS }, ({ path }) => ({ contents: markedPure(readFileSync(path, "utf8")) }));
  },
};
