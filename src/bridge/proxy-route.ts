import type { ServerResponse } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Handler } from "hono";
import { StudioError } from "../studio/errors.ts";
import { type ProxyCall, parse, proxyCall } from "./messages.ts";
import type { Legacy, Relay } from "./relay.ts";
import type { Roster } from "./roster.ts";

/** `POST /proxy`: the calls of other nikmcp processes. */
export function proxyRoute(relay: Relay, roster: Roster, legacy: () => Legacy): Handler<{ Bindings: HttpBindings }> {
  const attached = new Set<string>();

  /** The response never ends, so each side learns at once when the other goes. */
  const attach = (proxy: string, response: ServerResponse): void => {
    let told = "";
    const tell = (): void => {
      const line = `${JSON.stringify(legacy())}\n`;
      if (line !== told) response.write(line);
      told = line;
    };
    attached.add(proxy);
    const stopTelling = roster.onChange(tell);
    response.once("close", () => {
      stopTelling();
      attached.delete(proxy);
      roster.setClients(proxy, []);
    });
    response.writeHead(200, { "Content-Type": "application/x-ndjson" });
    tell();
  };

  const perform = (call: Exclude<ProxyCall, { method: "attach" }>, signal: AbortSignal): unknown => {
    switch (call.method) {
      case "clients":
        return attached.has(call.proxy) && roster.setClients(call.proxy, call.names);
      case "status":
        return relay.status();
      case "locate":
        return relay.locate(call.address, signal);
      case "deliver":
        return relay.deliver(call.delivery, signal);
      case "requestStatus":
        return relay.requestStatus(call.requestId);
    }
  };

  return async (c) => {
    const { outgoing } = c.env;
    // A proxy cancels a call by closing its connection.
    const cancelled = new AbortController();
    outgoing.once("close", () => outgoing.writableEnded || cancelled.abort());
    const call = parse(proxyCall, await c.req.text());
    if (call.method === "attach") {
      if (!cancelled.signal.aborted) attach(call.proxy, outgoing);
      return RESPONSE_ALREADY_SENT;
    }
    try {
      return c.json({ value: await perform(call, cancelled.signal) });
    } catch (error) {
      if (error instanceof StudioError) return c.json({ error: error.message });
      throw error;
    }
  };
}
