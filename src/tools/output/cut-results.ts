import type { Detailed } from "./reply.ts";

const MAX_RESULTS = 100;
const MAX_CHARACTERS = 70_000_000;

type Stored = Detailed | "running";
const size = (stored: Stored): number =>
  stored !== "running" && typeof stored.body === "string" ? stored.body.length : 0;

/** Results that did not fit in their call's reply, or came after it, for `get_request_status`. */
export class CutResults {
  readonly #results = new Map<string, Stored>();

  get(requestId: string): Stored | undefined {
    return this.#results.get(requestId);
  }

  set(requestId: string, result: Stored): void {
    this.#results.delete(requestId);
    this.#results.set(requestId, result);
    let characters = [...this.#results.values()].reduce((sum, stored) => sum + size(stored), 0);
    for (const [id, stored] of this.#results) {
      if (this.#results.size <= MAX_RESULTS && characters <= MAX_CHARACTERS) break;
      if (stored === "running" || id === requestId) continue;
      characters -= size(stored);
      this.#results.delete(id);
    }
  }

  delete(requestId: string): void {
    this.#results.delete(requestId);
  }
}
