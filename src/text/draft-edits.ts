// The edits that tools offer on a script's text.

import { ToolError } from "../errors.ts";
import { MAX_SCRIPT_BYTES } from "../limits.ts";
import { Draft } from "./draft.ts";
import { countBreaks, withLf } from "./lines.ts";

/** With more, one pass over the whole text is cheaper than an edit for each. */
const MAX_SEPARATE_MATCHES = 20;

/** The text ends in a line break afterwards only if it did before, or if its last line is empty. */
function spliceLines(draft: Draft, before: number, count: number, newText: string): Draft {
  const body = newText === "" || newText.endsWith("\n") ? newText : `${newText}\n`;
  const ended = draft.length === 0 ? body === newText : draft.slice(draft.length - 1, draft.length) === "\n";
  const reachesEnd = !ended && before + count === draft.lines;
  const whole = reachesEnd && draft.length > 0 ? draft.splice(draft.length, draft.length, "\n") : draft;
  const result = whole.splice(whole.startOfLine(before), whole.startOfLine(before + count), body);
  const { length } = result;
  return reachesEnd && length > 1 && result.slice(length - 2, length) !== "\n\n"
    ? result.splice(length - 1, length, "")
    : result;
}

export function replaceLines(draft: Draft, startLine: number, endLine: number, newText: string): Draft {
  if (endLine < startLine) throw new ToolError(`endLine ${endLine} is before startLine ${startLine}.`);
  if (endLine > draft.lines)
    throw new ToolError(`Line ${endLine} is past the end: the script has ${draft.lines} lines.`);
  return spliceLines(draft, startLine - 1, endLine - startLine + 1, newText);
}

export function insertLines(draft: Draft, line: number, newText: string): Draft {
  if (line > draft.lines + 1) throw new ToolError(`Line ${line} is past the end: line ${draft.lines + 1} appends.`);
  return spliceLines(draft, line - 1, 0, newText === "" ? "\n" : newText);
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

function notFound(draft: Draft, wanted: string): ToolError {
  const hint =
    squeeze(wanted) && squeeze(draft.text).includes(squeeze(wanted)) ? " It is there with other white space." : "";
  return new ToolError(
    `oldText is not in the script.${hint} Read it with get_script_source, and copy the text exactly.`,
  );
}

export function replaceText(draft: Draft, oldText: string, newText: string, replaceAll: boolean): Draft {
  const wanted = withLf(oldText);
  const found = draft.find(wanted, replaceAll ? MAX_SEPARATE_MATCHES : 2);
  if (found.length === 0) throw notFound(draft, wanted);
  if (found.length > 1 && !replaceAll) {
    const [first, second] = found.map((at) => countBreaks(draft.slice(0, at)) + 1);
    throw new ToolError(
      `oldText matches more than once, first at lines ${first} and ${second}. Add text around it, or set replaceAll.`,
    );
  }
  const touch = found.some((at, index) => at <= (found[index - 1] ?? -Infinity) + wanted.length + 1);
  if (found.length === MAX_SEPARATE_MATCHES || touch)
    return Draft.of(joinWithinLimit(draft.text.split(wanted), newText));
  checkLength(found.length * newText.length);
  return found.reduceRight((edited, at) => edited.splice(at, at + wanted.length, newText), draft);
}
