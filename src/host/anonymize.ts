import { basename } from "node:path";
import type { Machine } from "./machine.ts";

const SHORTEST_NAME = 3;
/** Another user's home, or Windows' as WSL sees it. */
const ANY_HOME = /(?:\b[a-z]:|\/mnt\/[a-z]|(?<![\w.~]))[\\/]+(?:Users|home)[\\/]+[^\\/\n"']+(?=[\\/])/gi;
/** What looks like a token, a key or a session's id, wherever it came from. */
const SECRET_FORMS = /(?<=Bearer )\S+|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|(?=[\w+=-]*\d)[\w+=-]{32,}/gi;
/** A place is often named after its maker. */
const PLACE_NAMES = /".*?"(?= \([wp][\da-z]{6}\))|(?<=\b[wp][\da-z]{6} \()".*?"(?=[,)])/g;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
/** With no texts, a pattern that matches nothing. */
const anyOf = (texts: string[]): string => `(?:${texts.map(literal).join("|") || "(?!)"})`;

/** Returns the function that takes secrets, the home folder and the user's name out of a text. */
export function anonymizer({ home, env }: Machine, secrets: (string | undefined)[]): (text: string) => string {
  // As it is, in JSON, and in a file URL.
  const forward = home.replaceAll("\\", "/");
  const homes = home.length > 1 ? [home, JSON.stringify(home).slice(1, -1), forward, encodeURI(forward)] : [];
  const names = [basename(home), env.USER, env.USERNAME, env.LOGNAME].filter(
    (name): name is string => name !== undefined && name.length >= SHORTEST_NAME,
  );
  const replacements: [RegExp, string][] = [
    [new RegExp(anyOf(secrets.flatMap((secret) => secret || [])), "g"), "[secret]"],
    [new RegExp(anyOf(homes), "gi"), "~"],
    [ANY_HOME, "~"],
    [new RegExp(`(?<![\\p{L}\\p{N}])${anyOf(names)}(?![\\p{L}\\p{N}])`, "giu"), "[user]"],
    [PLACE_NAMES, "[place]"],
    [SECRET_FORMS, "[secret]"],
  ];
  return (text) => replacements.reduce((rest, [pattern, mark]) => rest.replace(pattern, mark), text);
}
