// The relay from a play server to its clients.

import { fail } from "../../model/failure";
import type { ContextName, OperationRequest } from "../../protocol";
import type { AbortReason } from "../../protocol/link";
import { Latch } from "../../threads/latch";
import { Signal } from "../../threads/signal";
import { Conversation } from "../conversation";
import type { BrokerAnswers, ClientAnswers, LogLine } from "../messages";
import { onRemoval, type Relay, Seal } from "./relay";

const MAX_CLIENTS = 8;
const FLUSH_SECONDS = 1;

interface Client {
  player: Player;
  incoming: Seal;
  talk: Conversation<BrokerAnswers, ClientAnswers>;
  /** Given here once it has greeted us, never taken from what it says. */
  context?: ContextName;
}

const clients = new Map<Player, Client>();

function clientNamed(context: ContextName): Client {
  for (const [, client] of clients) if (client.context === context) return client;
  fail("unavailable", `${context} is not in this playtest, so nothing ran. get_status lists the contexts.`);
}

export const playerOf = (context: ContextName): Player => clientNamed(context).player;

/** In the play server: passes requests on to the clients' copies, which have no HTTP. */
export class Broker {
  readonly changed = new Signal<true>();

  constructor(private readonly onLog: (context: ContextName, lines: LogLine[]) => void) {}

  open(relay: Relay): void {
    relay.remote.OnServerEvent.Connect((player, piece, signature) => {
      const client = clients.get(player) ?? this.admit(relay, player);
      if (client.incoming.accepts(piece, signature)) client.talk.receive(piece);
    });
    game.GetService("Players").PlayerRemoving.Connect((player) => this.drop(player));
    onRemoval(relay.remote, () => {
      for (const [player] of table.clone(clients)) this.drop(player);
    });
    relay.remote.Parent = game.GetService("ReplicatedStorage");
  }

  contexts(): ContextName[] {
    return [...clients].mapFiltered(([, { context }]) => context).sort();
  }

  /** Yields, and returns the operation's result or throws its failure. */
  forward(request: OperationRequest, abort: Latch<AbortReason>): unknown {
    const { talk } = clientNamed(request.context);
    const stopListening = abort.listen((reason) => talk.tell("cancel", { id: request.id, reason }));
    const outcome = talk.ask("run", { ...request, confirm: undefined });
    stopListening();
    if (!outcome) fail("interrupted", `${request.context} left the playtest before it answered.`);
    if (!outcome.ok) throw outcome.failure;
    return outcome.result;
  }

  releaseInput(): void {
    for (const [, { talk, context }] of clients) if (context !== undefined) talk.tell("releaseInput", true);
  }

  /** Yields until the clients' log lines so far have arrived. */
  flush(): void {
    const answers = [...clients].map(([, { talk, context }]) => {
      const answered = new Latch<true>();
      task.spawn(() => {
        if (context !== undefined) talk.ask("flush", true, FLUSH_SECONDS);
        answered.set(true);
      });
      return answered;
    });
    for (const answered of answers) answered.wait();
  }

  private admit({ remote, key }: Relay, player: Player): Client {
    const outgoing = new Seal(key, player, "down");
    const client: Client = {
      player,
      incoming: new Seal(key, player, "up"),
      talk: new Conversation<BrokerAnswers, ClientAnswers>(
        (piece) => remote.FireClient(player, piece, outgoing.sign(piece)),
        {
          hello: () => {
            client.context ??= this.freeName();
            this.changed.fire(true);
            return true;
          },
          log: (lines) => {
            if (client.context !== undefined) this.onLog(client.context, lines);
            return true;
          },
        },
      ),
    };
    clients.set(player, client);
    return client;
  }

  private freeName(): ContextName | undefined {
    const taken = this.contexts();
    for (let slot = 1; slot <= MAX_CLIENTS; slot++) if (!taken.includes(`client-${slot}`)) return `client-${slot}`;
    return undefined;
  }

  private drop(player: Player): void {
    clients.get(player)?.talk.ended.set(true);
    clients.delete(player);
    this.changed.fire(true);
  }
}
