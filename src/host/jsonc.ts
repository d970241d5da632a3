import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { UserError } from "./errors.ts";

const MAX_CHARACTERS = 64 * 2 ** 20;

function refuse(file: string, text: string, offset: number, problem: string): never {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  throw new UserError(`${file}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${problem}`);
}

function explain({ error, offset, length }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  if (code === "InvalidEscapeCharacter" || code === "InvalidUnicode") {
    return "a backslash in JSON must be doubled. Write a path as C:\\\\Games or C:/Games.";
  }
  if (code === "InvalidSymbol" && /^['\u2018\u2019\u201c\u201d]/.test(text.slice(offset, offset + length))) {
    return 'JSON takes straight double quotes (") only.';
  }
  if (code === "InvalidSymbol" && /^\s/.test(text.slice(offset, offset + length))) {
    return "a no-break or other unusual space. Type a plain one.";
  }
  if (text.startsWith("```", offset)) return "a Markdown fence, pasted in with the JSON. Delete the lines with ```.";
  return `not valid JSON (${code.replace(/\B[A-Z]/g, " $&").toLowerCase()}).`;
}

/** The syntax tree of a JSON object that may have a BOM, comments and trailing commas; none for an empty file. */
export function parseObjectTree(file: string, text: string): Node | undefined {
  if (text.length > MAX_CHARACTERS) throw new UserError(`${file} is over the limit of 64 MiB.`);
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    // A space in the BOM's place keeps every offset valid for the original text.
    tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser recurses, and reports every other fault in `errors`.
    throw new UserError(`${file} is nested too deeply.`);
  }
  if (errors[0]) refuse(file, text, errors[0].offset, explain(errors[0], text));
  if (tree && tree.type !== "object") refuse(file, text, tree.offset, "expected an object, { … }.");
  return tree;
}

/** Refuses the comments and trailing commas that `parseObjectTree` allows. */
export function refuseLenientJson(file: string, text: string, reader: string): void {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true, allowEmptyContent: true });
  if (!errors[0]) return;
  const isComment = printParseErrorCode(errors[0].error) === "InvalidCommentToken";
  const what = isComment ? "this comment" : "the comma before this";
  refuse(file, text, errors[0].offset, `${reader} reads only strict JSON. Delete ${what}.`);
}

/** Refuses an object that has a key twice, since programs disagree on which one counts. */
export function refuseRepeatedKeys(file: string, text: string, object: Node | undefined, only?: string): void {
  const seen = new Set<string>();
  for (const property of object?.type === "object" ? (object.children ?? []) : []) {
    const key: string = property.children?.[0]?.value;
    if (only !== undefined && key !== only) continue;
    if (seen.has(key)) refuse(file, text, property.offset, `"${key}" appears twice. Keep one.`);
    seen.add(key);
  }
}

export const objectOf = (tree: Node | undefined): Record<string, unknown> => (tree ? getNodeValue(tree) : {});
