// A listing is made once, and its later pages come from that copy for as long as the place is seen not to change.

import { logError } from "../../log.ts";
import type { RunningCall } from "../call.ts";
import { hasPageAfter } from "./render.ts";
import { Listing, type Reply } from "./reply.ts";

const MAX_AGE_SECONDS = 120;
const MAX_COPIES = 16;
const MAX_BYTES = 64e6;
/** What an entry costs beside its text. */
const ENTRY_BYTES = 100;
const ENTRIES_SAMPLED = 50;
/** Of the copies that a change has ended, so that their next pages can say so. */
const MAX_OUTDATED = 200;

interface Copy {
  listing: Listing;
  notes: string[];
  bytes: number;
  /** Ends the wait for a change. */
  watch: AbortController;
}

function keyOf({ client, location, invocation }: RunningCall): string {
  return JSON.stringify([client.id, location.window.id, invocation.tool.name, { ...invocation.args, offset: 0 }]);
}

/** An estimate, since entries may be made only when they are asked for. */
function bytesOf({ entries }: Listing): number {
  const step = Math.ceil(entries.length / ENTRIES_SAMPLED);
  let bytes = 0;
  for (let at = 0; at < entries.length; at += step) bytes += step * (ENTRY_BYTES + (entries.at(at)?.length ?? 0));
  return bytes;
}

const labelled = ({ entries, options }: Listing, origin: string): Listing =>
  new Listing(entries, { ...options, origin });

export class ListingCopies {
  /** The oldest first. */
  readonly #copies = new Map<string, Copy>();
  readonly #outdated = new Set<string>();

  /** The reply to a call that `isWatched`: a later page's copy, or else what `make` gives. */
  async reply(call: RunningCall, make: () => Promise<Reply>): Promise<Reply> {
    const key = keyOf(call);
    const { offset } = call.invocation;
    const copy = this.#copies.get(key);
    if (copy && offset > 0) {
      for (const note of copy.notes) call.notes.add(note);
      return copy.listing;
    }
    this.#drop(key);
    const hasChanged = this.#outdated.delete(key) && offset > 0;
    const reply = await make();
    if (!(reply instanceof Listing)) return reply;
    const origin = offset === 0 ? "as of the first page" : `as of the page at offset ${offset}`;
    if (hasPageAfter(reply, call)) this.#keep(key, labelled(reply, origin), call);
    if (offset === 0) return reply;
    return labelled(reply, hasChanged ? "listed afresh because the place may have changed" : "listed afresh");
  }

  /** For a write of this process's, which need not wait to hear of it from Studio. */
  outdateAll(): void {
    for (const key of [...this.#copies.keys()]) this.#outdate(key);
  }

  #keep(key: string, listing: Listing, call: RunningCall): void {
    this.#drop(key);
    const copy = { listing, notes: [...call.notes], bytes: bytesOf(listing), watch: new AbortController() };
    if (copy.bytes > MAX_BYTES) return;
    this.#copies.set(key, copy);
    let bytes = [...this.#copies.values()].reduce((sum, one) => sum + one.bytes, 0);
    for (const [oldest, one] of this.#copies) {
      if (bytes <= MAX_BYTES && this.#copies.size <= MAX_COPIES) break;
      bytes -= one.bytes;
      this.#drop(oldest);
    }
    const isKept = (): boolean => this.#copies.get(key) === copy;
    call.awaitChange(MAX_AGE_SECONDS, copy.watch.signal).then(
      (hasChanged) => isKept() && (hasChanged ? this.#outdate(key) : this.#drop(key)),
      (error: unknown) => {
        // The wait for a copy that was dropped is expected to end as cancelled.
        if (!isKept()) return;
        logError("watching the place for a listing", error);
        this.#drop(key);
      },
    );
  }

  #outdate(key: string): void {
    this.#drop(key);
    this.#outdated.add(key);
    const [oldest = ""] = this.#outdated;
    if (this.#outdated.size > MAX_OUTDATED) this.#outdated.delete(oldest);
  }

  #drop(key: string): void {
    this.#copies.get(key)?.watch.abort();
    this.#copies.delete(key);
  }
}
