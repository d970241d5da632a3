import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { logEvent } from "../log.ts";

/** As clients and shells write them: ${name}, {env:NAME}, and at the start $NAME or %NAME%. */
const VARIABLE = /\$\{[^{}]*\}|\{env:\w+\}|^\$[A-Za-z_]\w*(?=$|[\\/])|^%\w+%/;

/** A config copied from one client to another may hold a variable that the second passes on as it is. */
export const isUnexpanded = (value: string): boolean =>
  VARIABLE.test(value) && !(isAbsolute(value) && existsSync(value));

const warned = new Set<string>();

/** The setting's value or, with a warning, none if it is still a variable. */
export function ifExpanded(setting: string, value: string | undefined): string | undefined {
  if (value === undefined || !isUnexpanded(value)) return value;
  const warning = `${setting} is ignored: nothing expanded the variable ${VARIABLE.exec(value)?.[0]} in it. Write the value out.`;
  if (!warned.has(warning)) {
    warned.add(warning);
    logEvent(warning);
    console.error(`nikmcp: ${warning}`);
  }
  return undefined;
}
