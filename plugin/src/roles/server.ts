import { Executor, type Prompt } from "../executor/executor";
import type { Handler } from "../executor/ledger";
import type { OperationTable } from "../executor/operation";
import { Link } from "../link/link";
import { recordLine } from "../model/log";
import { encodable } from "../model/wire";
import { operations } from "../ops";
import { onStopRequest } from "../ops/play/control";
import { Broker } from "../playtest/clients/broker";
import { createRelay } from "../playtest/clients/relay";
import { newId } from "../playtest/ids";
import { LogFeed } from "../playtest/log-feed";
import type { LogLine } from "../playtest/messages";
import { findWindow, type Pairing } from "../playtest/pairing/find-window";
import type { ContextName, Outcome, ServerReport } from "../protocol";
import { Ports } from "../settings/ports";
import { Storage } from "../settings/storage";
import { SettingsStore } from "../settings/store";
import { Latch } from "../threads/latch";

const RunService = game.GetService("RunService");

const REFRESH_SECONDS = 0.5;
const LAST_WORDS_SECONDS = 1;
const NO_HTTP =
  "The playtest's server can't reach nikmcp, because Studio refuses its HTTP requests. Stop the playtest, " +
  "turn on Allow HTTP Requests (File > Experience Settings > Security), and start it again.";

/** The plugin's copy in the play server: the window's `server` context, and the way to its clients. */
class PlayServer {
  private readonly storage: Storage;
  private readonly settings: SettingsStore;
  private readonly agent: boolean;
  private readonly feed?: LogFeed;
  private readonly broker = new Broker((context, lines) => this.passOn(context, lines));
  private readonly closing = new Latch<true>();
  private readonly closed = new Latch<true>();
  private pairing?: Pairing;
  private link?: Link;

  constructor(private readonly owner: Plugin) {
    this.storage = new Storage(owner);
    this.settings = new SettingsStore(owner);
    this.agent = this.settings.get().playtestAgent;
    if (this.agent) this.feed = new LogFeed();
  }

  /** Yields until the playtest ends. */
  run(): void {
    // Plugin.Unloading is unreliable here, and a socket that is left open leaks until Studio restarts.
    game.BindToClose(() => this.close());
    onStopRequest(() => this.stop());
    // A timer that starts before the first Heartbeat can stall a multiplayer launch.
    RunService.Heartbeat.Wait();
    this.pairing = findWindow(
      this.storage,
      {
        connect: (wanted) => this.setConnected(wanted),
        flush: () => this.flush(),
        stop: () => this.stop(),
      },
      this.report(),
    );
    if (!this.agent || this.closing.get()) return;
    this.feed?.pipeTo((lines) => this.passOn("server", lines));
    this.join();
    while (!this.closing.get()) {
      this.settings.refresh();
      this.link?.announce();
      task.wait(REFRESH_SECONDS);
    }
  }

  private join(): void {
    const link = new Link({
      identity: {
        pluginSessionId: newId(),
        instanceId: this.pairing?.window ?? `p${newId().sub(1, 6)}`,
        role: "server",
      },
      facts: () => ({
        placeId: game.PlaceId,
        placeName: encodable(game.Name),
        isRunning: true,
        contexts: ["server", ...this.broker.contexts()],
      }),
      handler: this.handle,
      settings: this.settings,
      ports: new Ports(this.owner),
    });
    this.link = link;
    const announce = (): void => {
      link.announce();
      this.pairing?.edit.tell("report", this.report());
    };
    this.broker.changed.listen(announce);
    link.changed.listen(({ status }) => {
      if (status !== "connected") this.broker.releaseInput();
      announce();
    });
    this.setConnected(this.pairing?.connect ?? this.settings.get().autoConnect);
    const relay = createRelay(this.storage);
    this.closed.listen(relay.retire);
    this.broker.open(relay);
  }

  private readonly prompt: Prompt = (request, verdict) => {
    verdict.set(this.pairing?.edit.ask("confirm", { ...request, args: {} }, verdict) ?? "unanswered");
  };

  private readonly handle: Handler = (request, abort, amend) => {
    // A switch that the user has just flipped in the dock counts at once.
    this.settings.refresh();
    if (request.op === "logs") this.flush();
    const own = operations[request.op] as OperationTable[keyof OperationTable] | undefined;
    // A client's request passes this copy's gate, confirmation and deadline like any other.
    const brokered = own && { [request.op]: { access: own.access, run: () => this.broker.forward(request, abort) } };
    const offered = request.context === "server" ? operations : ({ ...operations, ...brokered } as OperationTable);
    const executor = new Executor(offered, () => this.settings.permissions());
    if (this.pairing) executor.prompt = this.prompt;
    executor.finished.listen(({ outcome, seconds }) => {
      this.pairing?.edit.tell("finished", { request: { ...request, args: {} }, outcome: inBrief(outcome), seconds });
    });
    return executor.run(request, abort, amend);
  };

  private report(): ServerReport {
    const state = this.link?.state();
    const stuck = state && state.status !== "connected" && state.status !== "searching";
    return {
      mode: RunService.IsRunMode() ? "run" : "play",
      agent: this.agent,
      connected: state?.status === "connected",
      contexts: ["server", ...this.broker.contexts()],
      problem: state?.status === "http-refused" ? NO_HTTP : stuck && state.status !== "off" ? state.detail : undefined,
    };
  }

  /** A play server that has no window keeps its own log. */
  private passOn(context: ContextName, lines: LogLine[]): void {
    if (this.pairing) this.pairing.edit.tell("log", { context, lines });
    else for (const { level, text, time } of lines) recordLine(context, level, text, time);
  }

  private setConnected(wanted: boolean): true {
    if (wanted && !this.closing.get()) this.link?.connect();
    else this.link?.disconnect();
    return true;
  }

  private flush(): true {
    this.broker.flush();
    this.feed?.flush();
    return true;
  }

  private stop(): true {
    this.broker.releaseInput();
    this.flush();
    this.closing.set(true);
    this.link?.disconnect();
    game.GetService("StudioTestService").EndTest("stopped by nikmcp");
    return true;
  }

  private close(): void {
    this.closing.set(true);
    this.broker.releaseInput();
    this.link?.disconnect();
    this.closed.set(true);
    this.flush();
    // The answer proves that the last lines have left, which by mail takes a moment.
    this.pairing?.edit.ask("report", this.report(), LAST_WORDS_SECONDS);
    this.pairing?.edit.ended.set(true);
  }
}

/** The dock shows whether a call worked and why not, never its result. */
function inBrief(outcome: Outcome): Outcome {
  if (!outcome.ok)
    return { ok: false, failure: { kind: outcome.failure.kind, message: encodable(outcome.failure.message) } };
  const problem = typeIs(outcome.result, "table") ? (outcome.result as { error?: string }).error : undefined;
  return { ok: true, result: { error: problem } };
}

export function startInServer(owner: Plugin): void {
  new PlayServer(owner).run();
}
