import { ToolError } from "../../errors.ts";
import type { Listing } from "./reply.ts";

/** Room for the line that says that a result is cut. */
const NOTICE_LENGTH = 160;

const splitsPair = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** As many whole entries from `offset` as fit, and at least one. */
export function pageListing({ entries, options }: Listing, offset: number, budget: number): string {
  const { unit, heading, empty = `No ${unit}.`, limit = Number.POSITIVE_INFINITY } = options;
  const total = entries.length;
  const lines = heading === undefined ? [] : [heading];
  if (total === 0) return [...lines, empty].join("\n");
  if (offset >= total) throw new ToolError(`offset ${offset} is past the end: there are ${total} ${unit}.`);

  let room = budget - NOTICE_LENGTH - (heading?.length ?? 0);
  let end = offset;
  while (end < total && end - offset < limit) {
    const entry = entries.at(end) ?? "";
    room -= entry.length + 1;
    if (room < 0 && end > offset) break;
    lines.push(entry);
    end += 1;
  }
  const next = end < total ? `Continue with offset=${end}.` : "This is the end.";
  if (offset > 0 || end < total) lines.unshift(`[Showing ${offset + 1}-${end} of ${total} ${unit}. ${next}]`);
  return lines.join("\n");
}

/** The characters from `offset` that fit. `how` is called only if more follow, and names the call that gets them. */
export function pageText(text: string, offset: number, budget: number, how: () => string): string {
  if (offset === 0 && text.length <= budget) return text;
  if (offset >= text.length) {
    throw new ToolError(`offset ${offset} is past the end: there are ${text.length} characters.`);
  }
  let end = Math.min(text.length, offset + Math.max(2, budget - NOTICE_LENGTH));
  if (splitsPair(text, end)) end -= 1;
  const next = end < text.length ? `Continue with ${how()}offset=${end}.` : "This is the end.";
  return `[Showing ${offset + 1}-${end} of ${text.length} characters. ${next}]\n${text.slice(offset, end)}`;
}
