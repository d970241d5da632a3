// The Model Context Protocol, on stdio and HTTP. Only this folder knows its SDK.

import { fileURLToPath } from "node:url";
// @ts-types="@modelcontextprotocol/sdk/server/index"
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { VERSION } from "../generated/version.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import { GUIDE, GUIDE_URI, INSTRUCTIONS } from "./guide.ts";

/** From a client, on either transport. */
export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const { roots } = await server.listRoots(undefined, { timeout: 5000 });
  return roots.map(({ uri }) => fileURLToPath(uri));
}

/** The MCP side of one client. `onClient` hears its name once it has initialised. */
export function createMcpServer(toolbox: Toolbox, onClient: (name: string) => void): Server {
  const server = new Server(
    { name: "nikmcp", version: VERSION },
    { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
  );
  const id = crypto.randomUUID();
  const clientName = (): string => server.getClientVersion()?.name ?? "unknown client";
  server.oninitialized = () => onClient(clientName());

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolbox.list() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    const progress = (seconds: number, message: string): void => {
      if (progressToken === undefined) return;
      // A client that has gone needs no progress.
      sendNotification({
        method: "notifications/progress",
        params: { progressToken, progress: seconds, message },
      }).catch(() => {});
    };
    const caller = { id, name: clientName(), signal, progress, roots: () => rootsOf(server) };
    return toolbox.call(params.name, params.arguments ?? {}, caller);
  });

  const guide = { uri: GUIDE_URI, mimeType: "text/markdown" };
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: [{ ...guide, name: "guide", description: "Paths, values, scripts, undo and playtests in detail." }],
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) => {
    if (params.uri === GUIDE_URI) return { contents: [{ ...guide, text: GUIDE }] };
    throw new McpError(ErrorCode.InvalidParams, `Unknown resource ${params.uri}. The only one is ${GUIDE_URI}.`);
  });
  return server;
}
