import { fail } from "./failure";
import { escapeByte, readable } from "./text";

export interface Segment {
  name: string;
  handle?: string;
}

/** What a name adds to its parent's path. */
export function writeSegment(name: string): string {
  if (name.match("^[%a_][%w_]*$")[0] !== undefined) return `.${name}`;
  const [quoted] = name.gsub('["\\]', "\\%0");
  return `["${readable(quoted.gsub("%c", escapeByte)[0])}"]`;
}

const ESCAPES = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
]);

function malformed(path: string, why: string): never {
  fail("invalid", `"${path}" is not a path: ${why}. Write it as Workspace.Map.Door or Workspace["My.Part"].`);
}

/** Reads `["name"]` at `from`, and gives the name and where the rest begins. */
function readQuoted(path: string, from: number): [string, number] {
  const quote = path.sub(from + 1, from + 1);
  const pieces: string[] = [];
  let at = from + 2;
  while (path.sub(at, at) !== quote) {
    if (at > path.size()) malformed(path, "a quote is never closed");
    const [hex] = path.match("^\\x(%x%x)", at);
    if (hex !== undefined) {
      pieces.push(string.char(tonumber(hex, 16) ?? 0));
      at += 4;
      continue;
    }
    const escaped = path.sub(at, at) === "\\";
    if (escaped) at += 1;
    const character = path.sub(at, at);
    pieces.push(escaped ? (ESCAPES.get(character) ?? character) : character);
    at += 1;
  }
  if (path.sub(at + 1, at + 1) !== "]") malformed(path, 'a quoted name must end with "]"');
  return [pieces.join(""), at + 2];
}

const opensQuote = (path: string, at: number): boolean => path.match("^%[[\"']", at)[0] !== undefined;

/** Reads a bare name at `from`. It runs to the next dot, quoted name or handle. */
function readBare(path: string, from: number): [string, number] {
  const dot = path.find(".", from, true)[0] ?? path.size() + 1;
  const [text] = path.sub(from, dot - 1).gsub("%[[\"'].*", "", 1);
  const name = text.sub(1, (text.find("@k%x+$")[0] ?? text.size() + 1) - 1);
  if (name === "") malformed(path, "a name is missing");
  return [name, from + name.size()];
}

export function readPath(path: string): Segment[] {
  const segments: Segment[] = [];
  let at = 1;
  while (at <= path.size()) {
    const quoted = opensQuote(path, at);
    if (!quoted && at > 1) {
      if (path.sub(at, at) !== ".") malformed(path, "a dot is missing after a quoted name");
      at += 1;
    }
    const [name, rest] = quoted ? readQuoted(path, at) : readBare(path, at);
    const handle = path.match("^@(k%w+)", rest)[0] as string | undefined;
    segments.push({ name, handle });
    at = handle === undefined ? rest : rest + handle.size() + 1;
  }
  if (segments[0]?.name === "game" && segments[0].handle === undefined) segments.shift();
  return segments;
}
