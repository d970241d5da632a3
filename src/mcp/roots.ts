import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { logError } from "../log.ts";
import { isRecord } from "../text/json.ts";

function folderOf(uri: string): string[] {
  // Cursor sends a bare path, which on Windows may be a URL's: /c:/Games.
  if (isAbsolute(uri)) return [process.platform === "win32" ? uri.replace(/^\/(?=[a-z]:)/i, "") : uri];
  try {
    return [fileURLToPath(uri)];
  } catch (error) {
    logError(`reading the client's root ${uri}`, error);
    return [];
  }
}

/** The folders in a client's answer to `roots/list`. What names none on this machine is skipped. */
export function foldersIn(answer: unknown): string[] {
  const roots: unknown[] = isRecord(answer) && Array.isArray(answer.roots) ? answer.roots : [];
  return roots.flatMap((root) => (isRecord(root) && typeof root.uri === "string" ? folderOf(root.uri) : []));
}
