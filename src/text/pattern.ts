import { ToolError } from "../errors.ts";
import { checkLength, joinWithinLimit } from "./lines.ts";

/** V8 overflows its stack when it compiles a caseless expression a few times as long. */
const MAX_CASELESS_LENGTH = 2000;

export interface Pattern {
  /** Where the first match starts, or -1. */
  search(text: string): number;
  /** False only if no line of the text can match. */
  mayMatch(text: string): boolean;
  /** `deadline` is by `Date.now()`. */
  replace(text: string, replacement: string, deadline: number): { text: string; count: number };
}

function literal(needle: string, caseSensitive: boolean): Pattern {
  if (!caseSensitive && needle.length > MAX_CASELESS_LENGTH) {
    throw new ToolError("With caseSensitive: false, the text to find is limited to 2,000 characters.");
  }
  const expression = new RegExp(needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), caseSensitive ? "g" : "giu");
  const search = (text: string): number => (caseSensitive ? text.indexOf(needle) : text.search(expression));
  return {
    search,
    mayMatch: (text) => search(text) !== -1,
    replace(text, replacement) {
      const parts = text.split(caseSensitive ? needle : expression);
      return { text: joinWithinLimit(parts, replacement), count: parts.length - 1 };
    },
  };
}

/** RE2 finds a match in linear time, whatever the pattern. */
async function regular(source: string, caseSensitive: boolean): Promise<Pattern> {
  const { RE2JS } = await import("re2js");
  let expression: ReturnType<typeof RE2JS.compile>;
  try {
    expression = RE2JS.compile(source, RE2JS.MULTILINE | (caseSensitive ? 0 : RE2JS.CASE_INSENSITIVE));
  } catch (error) {
    throw new ToolError(`The pattern is not valid RE2 syntax (${(error as Error).message}).${luaPatternHint(source)}`);
  }
  const anchoredToText = /\\[Az]|\(\?[a-zA-Z]*-/.test(source);
  // Not re2js's replaceAll, which reads $' and $` as all the text after and before the match. In Luau they end a string.
  const groups = new Map<string, number>([
    ["&", 0],
    ...Array.from({ length: expression.groupCount() + 1 }, (_, group): [string, number] => [`${group}`, group]),
    ...Object.entries(expression.namedGroups()).map(([name, group]): [string, number] => [`<${name}>`, group]),
  ]);
  // Reversed, so that $12 is tried before $1.
  const reference = new RegExp(`\\$(\\$|${[...groups.keys()].reverse().join("|")})`, "g");
  return {
    search(text) {
      const matcher = expression.matcher(text);
      return matcher.find() ? matcher.start() : -1;
    },
    mayMatch: (text) => anchoredToText || expression.test(text),
    replace(text, replacement, deadline) {
      // A final line break starts no other line, so ^ and $ find none there.
      const end = !anchoredToText && (text === "" || text.endsWith("\n")) ? text.length : Number.POSITIVE_INFINITY;
      const matcher = expression.matcher(text);
      const expand = (_: string, name: string): string =>
        name === "$" ? name : (matcher.group(groups.get(name)) ?? "");
      let [replaced, from, count] = ["", 0, 0];
      while (matcher.find() && matcher.start() < end) {
        // A pattern such as a*b|a reads to the end of the text for every match.
        if (Date.now() > deadline) throw new ToolError("The pattern ran out of time. Simplify it, or narrow root.");
        replaced += text.slice(from, matcher.start()) + replacement.replace(reference, expand);
        from = matcher.end();
        count += 1;
        checkLength(replaced.length);
      }
      return { text: replaced + text.slice(from), count };
    },
  };
}

export async function compilePattern(source: string, regex: boolean, caseSensitive: boolean): Promise<Pattern> {
  return regex ? regular(source, caseSensitive) : literal(source, caseSensitive);
}

/** A sentence, with its leading space, for a pattern that found nothing. */
export function luaPatternHint(source: string): string {
  return /%[adlpsuwx.()[\]+*-]|\.-/.test(source)
    ? " This looks like a Lua pattern. Use regex: true with RE2 syntax: \\d for %d, \\. for %. and .*? for .-"
    : "";
}
