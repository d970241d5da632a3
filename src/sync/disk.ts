import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "../host/errors.ts";

const MAX_ENTRIES = 100_000;

/** All paths are relative to the directory, with forward slashes. */
export interface Disk {
  folders: string[];
  files: string[];
  links: string[];
}

/** Lists all below the directory. Names that begin with a dot are passed over, and links not followed. */
export async function scan(directory: string): Promise<Disk> {
  const disk: Disk = { folders: [], files: [], links: [] };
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
  disk.files.sort();
  return disk;
}
