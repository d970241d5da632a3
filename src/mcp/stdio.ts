// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { logError } from "../log.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import { MessageLines } from "./lines.ts";
import { clientNameIn, isSessionless } from "./messages.ts";
import { createMcpServer } from "./server.ts";

type Kind = "session" | "sessionless";

/** Serves the client that started this process. Resolves when it goes. */
export async function serveStdio(toolbox: Toolbox, onClient: (name: string) => void): Promise<void> {
  const gone = new Promise<void>((resolve) => {
    process.stdin.once("end", resolve).on("error", () => resolve());
    process.stdout.on("error", () => resolve());
  });

  async function open(kind: Kind, name: string): Promise<Transport> {
    const transport: Transport = {
      start: async () => {},
      send: (message) => lines.send(message),
      close: async () => transport.onclose?.(),
    };
    if (kind === "session") {
      await createMcpServer(toolbox, name, () => onClient(name)).connect(transport);
    } else {
      const { SessionlessClients } = await import("./sessionless.ts");
      new SessionlessClients(toolbox).onStdio(name, transport as never);
      onClient(name);
    }
    return transport;
  }

  const opened: Promise<Transport>[] = [];
  let kind: Kind | undefined;
  // A client may try the newer revision first, and then send `initialize` after all.
  const lines = new MessageLines((message: JSONRPCMessage) => {
    const initializes = "method" in message && message.method === "initialize";
    const opening = initializes ? "session" : kind !== "session" && isSessionless(message) ? "sessionless" : kind;
    if (opened.length === 0 || opening !== kind) opened.push(open(opening ?? "session", clientNameIn(message)));
    kind = opening;
    opened
      .at(-1)
      ?.then((transport) => transport.onmessage?.(message))
      .catch((error: unknown) => logError("taking a client's message", error));
  });
  lines.start();
  await gone;
  // Cancels its calls, which could otherwise hold a window's lock against the other clients for minutes.
  for (const transport of opened) await (await transport).close();
}
