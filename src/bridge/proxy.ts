import { Agent, type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { logError } from "../log.ts";
import { StudioError } from "../studio/errors.ts";
import { mayHaveApplied } from "../studio/request-id.ts";
import type { BridgeStatus } from "../studio/studio.ts";
import type { ProxyCall } from "./messages.ts";
import { type BridgeRole, type Legacy, LOOPBACK, PrimaryLost } from "./relay.ts";

/** The primary answers everything but a delivery within 5 s, unless its process is stopped. */
const ANSWER_MS = 10_000;
/** What a delivery may take besides its wait for pickup and its run: the user's confirmation, and the margins. */
const DELIVERY_EXTRA_MS = 60_000;

class Unanswered extends Error {}

/** Attaches to the primary on a port, which must have proved that it knows the token. Throws if it has gone. */
export async function becomeProxy(port: number, token: string): Promise<BridgeRole> {
  const agent = new Agent({ keepAlive: true, maxFreeSockets: 16 });
  const proxy = crypto.randomUUID();
  let closed = false;
  const close = (): void => {
    closed = true;
    agent.destroy();
  };

  const post = (body: string, timeout: number, signal?: AbortSignal): Promise<IncomingMessage> =>
    new Promise((resolve, reject) => {
      const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
      const outgoing = request({ host: LOOPBACK, port, path: "/proxy", method: "POST", headers, agent, signal });
      const timer = setTimeout(() => outgoing.destroy(new Unanswered()), timeout);
      outgoing.on("response", resolve).on("error", reject).end(body);
      outgoing.once("response", () => clearTimeout(timer)).once("close", () => clearTimeout(timer));
    });

  async function ask<Value>(call: ProxyCall, signal?: AbortSignal): Promise<Value> {
    // Whoever has the port now has not proved anything.
    if (closed) throw new PrimaryLost();
    const sent = call.method === "deliver" ? call.delivery.request : undefined;
    const failure = (cause: string): Error => new StudioError(sent ? mayHaveApplied(cause, sent.id) : cause);
    const body = JSON.stringify(call);
    if (Buffer.byteLength(body) > MAX_MESSAGE_BYTES) {
      throw new StudioError("The call is over the limit of 64 MiB. Send it in parts. The call never ran.");
    }
    let reply: { value: Value; error?: string };
    let status: number | undefined;
    try {
      const response = await post(body, sent ? 2 * sent.timeoutMs + DELIVERY_EXTRA_MS : ANSWER_MS, signal);
      status = response.statusCode;
      reply = JSON.parse(await text(response));
    } catch (error) {
      if (signal?.aborted) throw failure("The call was cancelled.");
      if (error instanceof Unanswered) throw failure(`The nikmcp process on port ${port} does not answer. End it.`);
      logError("asking the primary", error);
      close();
      throw new PrimaryLost();
    }
    if (reply.error === undefined) return reply.value;
    throw status === 200 ? new StudioError(reply.error) : failure(`The nikmcp on port ${port} failed: ${reply.error}`);
  }

  const attachment = await post(JSON.stringify({ method: "attach", proxy } satisfies ProxyCall), ANSWER_MS);
  if (attachment.statusCode !== 200) {
    close();
    throw new Error(`It answered ${attachment.statusCode}.`);
  }
  const lost = await new Promise<{ legacy: Promise<Legacy> }>((resolve, reject) => {
    let latest: Legacy;
    const legacy = new Promise<Legacy>((onLost) => {
      attachment.once("close", () => {
        close();
        reject(new PrimaryLost());
        onLost(latest);
      });
    });
    createInterface(attachment)
      .on("error", close)
      .on("line", (line) => {
        latest = JSON.parse(line);
        resolve({ legacy });
      });
  });

  // One at a time, so that the last list is the one that stays.
  let naming: Promise<unknown> = Promise.resolve();
  return {
    port,
    lost: lost.legacy,
    close,
    setClients(names) {
      // If this fails the primary has gone, and the next one is told anew.
      naming = naming.then(() => ask({ method: "clients", proxy, names })).catch(() => {});
    },
    relay: {
      status: () => naming.then(async () => ({ ...(await ask<BridgeStatus>({ method: "status" })), role: "proxy" })),
      locate: (address, signal) => ask({ method: "locate", address }, signal),
      deliver: (delivery, signal) => ask({ method: "deliver", delivery }, signal),
      requestStatus: (requestId) => ask({ method: "requestStatus", requestId }),
    },
  };
}
