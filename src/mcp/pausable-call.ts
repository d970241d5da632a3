import type { ToolResult } from "../tools/output/reply.ts";
import type { Client } from "../tools/tool.ts";

/** One of the requests that carry a call. */
export interface Leg {
  signal: AbortSignal;
  progress: Client["progress"];
}

type Start = (client: Leg & Pick<Client, "askRoots">) => Promise<ToolResult>;

/**
 * A sessionless client can't be asked for its roots. The server ends the request with that question, and the client
 * repeats the call with the answer. The work starts once and waits between the two, so no part of it runs twice.
 */
export class PausableCall {
  readonly #stop = new AbortController();
  readonly #result: Promise<ToolResult>;
  #leg: Leg | undefined;
  #pause!: (reason: "roots") => void;
  readonly #paused = new Promise<"roots">((resolve) => {
    this.#pause = resolve;
  });
  #answer!: (roots: string[]) => void;
  #refuse!: (reason: unknown) => void;
  #roots: Promise<string[]> | undefined;

  constructor(start: Start) {
    this.#result = start({
      signal: this.#stop.signal,
      progress: (seconds, message) => this.#leg?.progress?.(seconds, message),
      askRoots: () => {
        this.#pause("roots");
        this.#roots ??= new Promise((resolve, reject) => {
          this.#answer = resolve;
          this.#refuse = reject;
        });
        return this.#roots;
      },
    });
  }

  /** The result, or "roots" if the work needs them first. */
  begin(leg: Leg): Promise<ToolResult | "roots"> {
    return this.#follow(leg, Promise.race([this.#result, this.#paused]));
  }

  resume(leg: Leg, roots: string[]): Promise<ToolResult> {
    this.#answer(roots);
    return this.#follow(leg, this.#result);
  }

  /** Ends a paused call that its client never repeated. */
  abandon(): void {
    this.#stop.abort();
    this.#refuse(new Error("The client did not say what its roots are."));
  }

  /** A request's signal also fires when its response has been sent, which must not cancel what goes on. */
  async #follow<Outcome>(leg: Leg, outcome: Promise<Outcome>): Promise<Outcome> {
    const cancel = (): void => this.#stop.abort(leg.signal.reason);
    if (leg.signal.aborted) cancel();
    leg.signal.addEventListener("abort", cancel);
    this.#leg = leg;
    try {
      return await outcome;
    } finally {
      leg.signal.removeEventListener("abort", cancel);
      this.#leg = undefined;
    }
  }
}
