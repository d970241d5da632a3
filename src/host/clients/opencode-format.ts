import type { ConfigFormat } from "./format.ts";
import { jsonFormat } from "./json-format.ts";

const json = jsonFormat("mcp");

/** opencode has one list for the command and its arguments, and says `environment` where the others say `env`. */
export const opencodeFormat: ConfigFormat = {
  read(file, text) {
    const entry = json.read(file, text);
    if (!entry) return undefined;
    const { command: words, environment: env, ...rest } = entry;
    const [command, ...args] = Array.isArray(words) ? words : [];
    return { ...rest, ...(command !== undefined && { command, args }), ...(env !== undefined && { env }) };
  },
  write(file, text, entry) {
    if (!entry) return json.write(file, text, undefined);
    const { command, args, env: environment, ...rest } = entry;
    const words = command === undefined ? undefined : [command, args].flat();
    return json.write(file, text, { ...rest, command: words, environment });
  },
};
