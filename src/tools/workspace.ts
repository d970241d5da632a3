import { userPath } from "../host/config.ts";
import { isWithin, resolveInside, workspaceFolders } from "../host/workspace.ts";
import type { ToolCall } from "./tool.ts";

/** The real path of a file or folder that this call's client may touch. */
export async function workspacePath({ client, resources }: ToolCall, given: string): Promise<string> {
  const { workspace, directory } = resources.config;
  // The client is asked only if its answer can matter.
  const settled = workspace !== undefined && isWithin(workspace, userPath(given, workspace));
  const roots = (await (settled ? client.roots?.() : client.askRoots?.())) ?? [];
  return resolveInside(await workspaceFolders(workspace, roots, directory), given);
}

/** The folders that this call's client may touch, as far as they are known without asking it. */
export async function workspaceOf({ client, resources: { config } }: ToolCall): Promise<string[]> {
  return workspaceFolders(config.workspace, (await client.roots?.()) ?? [], config.directory);
}
