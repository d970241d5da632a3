import { ToolError } from "../../errors.ts";
import type { Listing } from "./reply.ts";

/** Room for the line that says that a result is cut. */
const NOTICE_LENGTH = 160;

const splitsPair = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** As many whole entries from `offset` as fit, and at least one. */
export function entriesOnPage({ entries, options }: Listing, offset: number, budget: number): string[] {
  const { heading, limit = Number.POSITIVE_INFINITY } = options;
  const page: string[] = [];
  let room = budget - NOTICE_LENGTH - (heading?.length ?? 0);
  while (offset + page.length < entries.length && page.length < limit) {
    const entry = entries.at(offset + page.length) ?? "";
    room -= entry.length + 1;
    if (room < 0 && page.length > 0) break;
    page.push(entry);
  }
  return page;
}

export function pageListing(listing: Listing, offset: number, budget: number): string {
  const { unit, heading, empty = `No ${unit}.`, origin } = listing.options;
  const total = listing.entries.length;
  const lines = heading === undefined ? [] : [heading];
  if (total === 0) return [...lines, empty].join("\n");
  if (offset >= total) throw new ToolError(`offset ${offset} is past the end: there are ${total} ${unit}.`);

  const page = entriesOnPage(listing, offset, budget);
  const end = offset + page.length;
  const next = end < total ? `Continue with offset=${end}.` : "This is the end.";
  const notice = `[Showing ${offset + 1}-${end} of ${total} ${unit}${origin ? `, ${origin}` : ""}. ${next}]`;
  return [...(offset > 0 || end < total ? [notice] : []), ...lines, ...page].join("\n");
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
