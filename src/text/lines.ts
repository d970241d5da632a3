// Plain text, with no knowledge of Studio: lines, diffs, patterns, paths and near names.
// This file edits a script's text. A final line break ends the last line and starts no other.

import { ToolError } from "../errors.ts";
import { MAX_SCRIPT_BYTES } from "../limits.ts";

export const withLf = (text: string): string => text.replace(/(?<!\r)\r+\n/g, "\n");

export function splitLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

const lineAt = (text: string, index: number): number => text.slice(0, index).split("\n").length;

function splice(text: string, start: number, count: number, newText: string): string {
  const lines = splitLines(text);
  const result = [...lines.slice(0, start), ...splitLines(withLf(newText)), ...lines.slice(start + count)];
  // An empty last line exists only by the break that ends it.
  const ended = text === "" ? newText.endsWith("\n") : text.endsWith("\n");
  return result.join("\n") + (result.length > 0 && (ended || result.at(-1) === "") ? "\n" : "");
}

export function replaceLines(text: string, startLine: number, endLine: number, newText: string): string {
  const total = splitLines(text).length;
  if (endLine < startLine) throw new ToolError(`endLine ${endLine} is before startLine ${startLine}.`);
  if (endLine > total) throw new ToolError(`Line ${endLine} is past the end: the script has ${total} lines.`);
  return splice(text, startLine - 1, endLine - startLine + 1, newText);
}

export function insertLines(text: string, line: number, newText: string): string {
  const total = splitLines(text).length;
  if (line > total + 1) throw new ToolError(`Line ${line} is past the end: line ${total + 1} appends.`);
  return splice(text, line - 1, 0, newText === "" ? "\n" : newText);
}

/** For a text still to be built, which could outgrow even what a string holds. */
export function checkLength(characters: number): void {
  if (characters > MAX_SCRIPT_BYTES) throw new ToolError("The script would be over the limit of 10 MB.");
}

export function joinWithinLimit(parts: string[], between: string): string {
  checkLength((parts.length - 1) * between.length);
  return parts.join(between);
}

const squeeze = (text: string): string => text.replace(/\s+/g, "");

export function replaceText(text: string, oldText: string, newText: string, replaceAll: boolean): string {
  const wanted = withLf(oldText);
  const first = text.indexOf(wanted);
  if (first === -1) {
    const hint =
      squeeze(wanted) && squeeze(text).includes(squeeze(wanted)) ? " It is there with other white space." : "";
    throw new ToolError(
      `oldText is not in the script.${hint} Read it with get_script_source, and copy the text exactly.`,
    );
  }
  const second = text.indexOf(wanted, first + 1);
  if (second !== -1 && !replaceAll) {
    throw new ToolError(
      `oldText matches more than once, first at lines ${lineAt(text, first)} and ${lineAt(text, second)}. ` +
        "Add text around it, or set replaceAll.",
    );
  }
  return joinWithinLimit(text.split(wanted), withLf(newText));
}
