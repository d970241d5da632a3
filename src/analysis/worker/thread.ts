import type { Worker } from "node:worker_threads";
import type { Operations, Request, Response } from "./protocol.ts";

export interface ThreadLimits {
  /** For one request. */
  seconds: number;
  heapMegabytes: number;
}

/** The worker died or ran out of time, and all that it knew is gone. The next request starts another. */
export class CheckerStopped extends Error {}

async function startWorker({ heapMegabytes }: ThreadLimits): Promise<Worker> {
  const [{ Worker }, { WORKER_SOURCE }] = await Promise.all([
    import("node:worker_threads"),
    import("../../generated/worker.ts"),
  ]);
  const resourceLimits = { maxOldGenerationSizeMb: heapMegabytes, maxYoungGenerationSizeMb: 64 };
  return new Worker(WORKER_SOURCE, { eval: true, execArgv: [], resourceLimits });
}

/** The worker, which starts with the first request and takes one at a time. While idle, it lets the process exit. */
export class Thread {
  /** Goes up each time that a worker is lost. */
  generation = 0;
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private settle: ((outcome: Response | CheckerStopped) => void) | undefined;

  constructor(private readonly limits: ThreadLimits) {}

  /** With `generation`, it is refused if the worker of that time has been lost. */
  call<Name extends keyof Operations>(
    request: Request<Name>,
    generation?: number,
  ): Promise<ReturnType<Operations[Name]>> {
    const result = this.queue.then(() => this.send(request, generation));
    // The caller gets the error.
    this.queue = result.catch(() => {});
    return result as Promise<ReturnType<Operations[Name]>>;
  }

  stop(reason: string): void {
    void this.worker?.terminate();
    this.worker = undefined;
    this.generation++;
    this.settle?.(new CheckerStopped(`The checker ${reason}.`));
  }

  private async start(): Promise<Worker> {
    const worker = await startWorker(this.limits);
    const lost = (reason: string): void => {
      if (this.worker === worker) this.stop(reason);
    };
    worker.on("message", (response: Response) => this.worker === worker && this.settle?.(response));
    worker.on("error", (error) => lost(`failed: ${error.message}`));
    worker.on("exit", () => lost("ended"));
    worker.unref();
    return worker;
  }

  private async send(request: Request, generation = this.generation): Promise<unknown> {
    if (generation !== this.generation) throw new CheckerStopped("The checker was restarted.");
    this.worker ??= await this.start();
    this.worker.postMessage(request);
    const { seconds } = this.limits;
    // The timer also keeps the process alive until the answer comes.
    const timer = setTimeout(() => this.stop(`took more than ${seconds} s`), seconds * 1000);
    const outcome = await new Promise<Response | CheckerStopped>((resolve) => {
      this.settle = resolve;
    });
    clearTimeout(timer);
    if (outcome instanceof CheckerStopped) throw outcome;
    if ("error" in outcome) throw new Error(outcome.error);
    return outcome.result;
  }
}
