import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "../host/errors.ts";
import { readLimited } from "../host/workspace.ts";
import { withLf } from "../text/lines.ts";
import { revisionOf } from "../text/revision.ts";
import { type Address, readFileName } from "./names.ts";

const MAX_ENTRIES = 100_000;
const MAX_SCRIPT_MEGABYTES = 10;
const READ_AT_ONCE = 32;

/** What both sides are compared by. Line ends and a BOM are the editor's doing, not a change. */
export const fingerprint = (text: string): string => revisionOf(withLf(text).replace(/^\uFEFF+/, ""));

/** A file's text, or why it has none. */
export type Content = { text: string; print: string; problem?: never } | { problem: string; print?: never };

export type ScriptFile = Address & { file: string; className: string; init: boolean } & Content;

/** All paths are relative to the directory, with forward slashes. */
export interface Disk {
  scripts: ScriptFile[];
  folders: string[];
  files: string[];
  links: string[];
}

export async function readContent(path: string): Promise<Content> {
  try {
    const text = withLf(
      new TextDecoder("utf-8", { fatal: true }).decode(await readLimited(path, MAX_SCRIPT_MEGABYTES)),
    );
    return { text, print: fingerprint(text) };
  } catch (error) {
    if (!(error instanceof TypeError)) return { problem: (error as Error).message };
    return { problem: "It is not UTF-8; perhaps it is UTF-16 or Windows-1252. Save it as UTF-8." };
  }
}

/** Reads every script file below the directory. Names that begin with a dot are passed over, and links not followed. */
export async function scan(directory: string): Promise<Disk> {
  const disk: Disk = { scripts: [], folders: [], files: [], links: [] };
  const queue = [""];
  for (const folder of queue) {
    const entries = await readdir(join(directory, folder), { withFileTypes: true }).catch((error: unknown) => {
      if (errorCode(error) === "ENOENT") return [];
      throw errorCode(error) === "ENOTDIR" ? new Error(`${directory} is a file, not a directory.`) : error;
    });
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      const list = entry.isSymbolicLink() ? disk.links : entry.isDirectory() ? disk.folders : disk.files;
      list.push(folder + entry.name);
      if (list === disk.folders) queue.push(`${folder}${entry.name}/`);
    }
    if (disk.files.length + disk.folders.length > MAX_ENTRIES) {
      throw new Error(`${directory} holds over 100,000 files, the limit. Sync with a folder that is just for scripts.`);
    }
  }
  const named = disk.files.sort().flatMap((file) => {
    const script = readFileName(file);
    return script ? [{ ...script, file }] : [];
  });
  for (let at = 0; at < named.length; at += READ_AT_ONCE) {
    const reads = named
      .slice(at, at + READ_AT_ONCE)
      .map(async (script) => ({ ...script, ...(await readContent(join(directory, script.file))) }));
    disk.scripts.push(...(await Promise.all(reads)));
  }
  return disk;
}
