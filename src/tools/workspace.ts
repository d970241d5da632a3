import { resolveInside, workspaceFolders } from "../host/workspace.ts";
import type { ToolCall } from "./tool.ts";

/** The real path of a file or folder that this call's client may touch. */
export async function workspacePath({ client, resources }: ToolCall, given: string): Promise<string> {
  const roots = (await client.roots?.()) ?? [];
  return resolveInside(await workspaceFolders(resources.config.workspace, roots, resources.config.directory), given);
}
