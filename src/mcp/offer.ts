// What nikmcp says of itself, the same on every revision of MCP.

import { VERSION } from "../generated/version.ts";
import { GUIDE, GUIDE_URI, INSTRUCTIONS } from "./guide.ts";

export const SERVER_INFO = { name: "nikmcp", version: VERSION };

/** Codex repeats the instructions in every tool's description, and its models find tools by searching those. */
const SHORT_INSTRUCTIONS = `The user's Roblox Studio. Paths look like Workspace.Map.Door; values like [1,2,3], "#ff8800", "Neon". More: the resource ${GUIDE_URI}.`;

export function optionsFor(clientName: string): { capabilities: Record<string, object>; instructions: string } {
  const instructions = clientName === "codex-mcp-client" ? SHORT_INSTRUCTIONS : INSTRUCTIONS;
  return { capabilities: { tools: {}, resources: {} }, instructions };
}

const guide = { uri: GUIDE_URI, mimeType: "text/markdown" };

export const RESOURCES = [
  { ...guide, name: "guide", description: "Paths, values, scripts, undo and playtests in detail." },
];

/** `refusal` makes the error of the caller's SDK. */
export function readResource(
  uri: string,
  refusal: (message: string) => Error,
): { contents: { uri: string; mimeType: string; text: string }[] } {
  if (uri === GUIDE_URI) return { contents: [{ ...guide, text: GUIDE }] };
  throw refusal(`Unknown resource ${uri}. The only one is ${GUIDE_URI}.`);
}
