// How the plugin's copies in one window work together during a playtest. This is the edit copy's part.

import type { Executor, Verdict } from "../executor/executor";
import type { Link } from "../link/link";
import { markLog, recordLine } from "../model/log";
import { optionalService } from "../model/services";
import type { PlayState, ServerReport } from "../protocol";
import { Storage } from "../settings/storage";
import type { SettingsStore } from "../settings/store";
import { Latch } from "../threads/latch";
import { Conversation, type Handlers } from "./conversation";
import { newId } from "./ids";
import type { EditAnswers, ServerAnswers } from "./messages";
import { onConnection, sendOver } from "./pairing/connections";
import { MAIL_SECONDS, Mailbox } from "./pairing/mailbox";
import { listAsUnpaired } from "./pairing/unpaired-windows";

const FLUSH_SECONDS = 2;
const NO_AGENT =
  "The playtest agent was off when this playtest started, so only edit answers. " +
  'Turn on "Enable Playtest" in the toolbar, or call enable_playtest_agent, then restart the playtest.';

export type ToServer = Conversation<EditAnswers, ServerAnswers>;

/** One playtest, as its window's edit copy sees it. */
export interface Playtest {
  readonly id: string;
  readonly startedAt: number;
  readonly log: NonNullable<PlayState["log"]>;
  readonly ended: Latch<true>;
  /** The line over which the play server's copy last greeted us. */
  server?: ToServer;
  report?: ServerReport;
}

export interface EditCopy {
  owner: Plugin;
  window: string;
  link: Link;
  executor: Executor;
  settings: SettingsStore;
}

/** A playtest has DataModels of its own, so IsRunning() stays false in edit. */
export function isPlaying(): boolean {
  const [known, editing] = pcall(() => game.GetService("StudioTestService").EditModeActive);
  return known && !editing;
}

/** In the edit copy: follows the window's playtests, whoever starts them, and serves their play server. */
export class Supervisor {
  /** The running playtest, or the last one. */
  latest?: Playtest;
  /** The id that the next playtest will have, which a start of ours passes as the test's arguments. */
  nextId = newId();
  private readonly storage: Storage;

  constructor(readonly copy: EditCopy) {
    this.storage = new Storage(copy.owner);
    onConnection("Test", (connection) => this.accept(connection));
    const service = optionalService("StudioTestService");
    pcall(() => service?.GetPropertyChangedSignal("EditModeActive").Connect(() => this.current()));
    copy.link.changed.listen(() => this.current()?.server?.tell("connect", this.wantsLink()));
    copy.owner.Unloading.Connect(() => this.latest?.ended.set(true));
  }

  /** The running playtest. Asking is also how a start or a stop is noticed. */
  current(): Playtest | undefined {
    const known = this.latest?.ended.get() ? undefined : this.latest;
    if (isPlaying()) return known ?? this.begin();
    known?.ended.set(true);
    return undefined;
  }

  state(): PlayState {
    const playtest = this.current();
    return {
      running: playtest !== undefined,
      server: playtest?.report,
      problem: this.problem(),
      log: this.latest?.log,
    };
  }

  /** Why the running playtest has no contexts, if waiting won't fix that. */
  problem(): string | undefined {
    const report = this.current()?.report;
    return report?.agent === false ? NO_AGENT : report?.problem;
  }

  /** For the dock. */
  summary(): { contexts: string[]; problem?: string } | undefined {
    const playtest = this.current();
    if (!playtest) return undefined;
    const problem = this.problem();
    const report = problem === undefined ? playtest.report : undefined;
    return { contexts: report?.connected ? report.contexts : [], problem };
  }

  /** Yields until the lines that the playtest has logged so far have arrived. */
  flush(): void {
    this.current()?.server?.ask("flush", true, FLUSH_SECONDS);
  }

  private wantsLink(): boolean {
    return this.copy.link.state().status !== "off";
  }

  private begin(): Playtest {
    const after = markLog();
    const log = { after, drained: after };
    const playtest: Playtest = { id: this.nextId, startedAt: os.time(), log, ended: new Latch() };
    this.latest = playtest;
    this.nextId = newId();
    const mailbox: Mailbox = new Mailbox(this.storage, playtest.id, "edit", (piece) => byMail.receive(piece));
    const byMail = this.converse(playtest, (piece) => mailbox.send(piece));
    playtest.ended.listen(() => {
      mailbox.exchange();
      mailbox.discard();
      listAsUnpaired(this.storage, playtest.id, false);
      playtest.log.through = markLog();
      playtest.server?.ended.set(true);
      this.copy.link.announce();
    });
    task.defer(() => {
      this.copy.link.announce();
      while (this.current() === playtest) {
        listAsUnpaired(this.storage, playtest.id, playtest.server === undefined);
        mailbox.exchange();
        task.wait(playtest.server === undefined || playtest.server === byMail ? MAIL_SECONDS : 1);
      }
    });
    return playtest;
  }

  /** Clients have connections too, but only the play server speaks. */
  private accept(connection: PluginConnection): void {
    let server: ToServer | undefined;
    const binding = connection.BindToMessage((piece: string) => {
      const playtest = server ? undefined : this.current();
      if (playtest) {
        server = this.converse(playtest, (reply) => sendOver(connection, reply));
        playtest.ended.listen(() => binding.Disconnect());
      }
      server?.receive(piece);
    });
  }

  private converse(playtest: Playtest, transmit: (piece: string) => void): ToServer {
    const { executor, window } = this.copy;
    const handlers: Handlers<EditAnswers> = {
      hello: (report) => {
        playtest.report = report;
        playtest.server = server;
        return { window, connect: this.wantsLink() };
      },
      report: (report) => {
        playtest.report = report;
        return true;
      },
      log: ({ context, lines }) => {
        // A play DataModel's history can hold lines from an earlier launch.
        for (const { level, text, time } of lines)
          if (time >= playtest.startedAt) recordLine(context, level, text, time);
        return true;
      },
      confirm: (request, withdrawn) => {
        const verdict = new Latch<Verdict>();
        withdrawn.listen(() => verdict.set("aborted"));
        if (executor.prompt) task.spawn(executor.prompt, request, verdict);
        else verdict.set("unanswered");
        return verdict.wait();
      },
      finished: (call) => {
        executor.finished.fire(call);
        return true;
      },
    };
    const server: ToServer = new Conversation(transmit, handlers);
    return server;
  }
}

let active: Supervisor | undefined;

export function supervise(copy: EditCopy): Supervisor {
  active = new Supervisor(copy);
  return active;
}

/** Nothing outside the edit copy. */
export const supervisor = (): Supervisor | undefined => active;
