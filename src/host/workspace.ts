import { lstat, readFile, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { logError } from "../log.ts";
import { userPath } from "./config.ts";
import { errorCode, UserError } from "./errors.ts";

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path with its links resolved, whether or not its end exists yet. */
async function realLocation(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") throw new UserError(`${path} can't be reached: a part of it is a file.`);
    if (errorCode(error) !== "ENOENT" || dirname(path) === path) throw error;
    // Writing through such a link would make its target, wherever that is. Without one, lstat fails as realpath did.
    if (await lstat(path).catch(() => undefined)) throw new UserError(`${path} is a link that leads nowhere.`);
    return join(await realLocation(dirname(path)), basename(path));
  }
}

/** A client may name a file, or a folder that only its own machine has. */
async function usableRoot(root: string): Promise<string[]> {
  try {
    return (await stat(root)).isDirectory() ? [await realpath(root)] : [];
  } catch (error) {
    logError(`opening the client's root ${root}`, error);
    return [];
  }
}

/** The folders that tools may touch. Relative paths start at the first. */
export async function workspaceFolders(
  configured: string | undefined,
  roots: string[],
  directory = process.cwd(),
): Promise<string[]> {
  const first = configured === undefined ? [] : [await realLocation(resolve(configured))];
  const named = [...first, ...(await Promise.all(roots.map(usableRoot))).flat()];
  if (named.length > 0) return named;
  const here = await realpath(directory);
  if (dirname(here) !== here && !isWithin(here, await realLocation(homedir()))) return [here];
  throw new UserError(
    `No folder is open to file tools: the client names none on this machine, and nikmcp was started in ${here}, which is too ` +
      'wide. Start it with --workspace DIR, or set "workspace" in config.json.',
  );
}

/** The real path of what a user named, which is refused if it is outside the folders. */
export async function resolveInside(folders: string[], given: string): Promise<string> {
  if (given.includes("\0")) throw new UserError("A file path cannot hold a NUL character.");
  const named = userPath(given, folders[0]);
  const real = await realLocation(named);
  if (folders.some((folder) => isWithin(folder, real))) return real;
  const how = folders.some((folder) => isWithin(folder, named)) ? "leads through a link to a place" : "is";
  throw new UserError(
    `${given} ${how} outside the workspace (${folders.join(", ")}). Use a path inside it, or ask the user to ` +
      "start nikmcp with another --workspace.",
  );
}

/** Refuses anything but a plain file within the limit before reading it. */
export async function readLimited(path: string, megabytes: number): Promise<Buffer> {
  const found = await stat(path).catch((error: unknown) => {
    throw errorCode(error) === "ENOENT" ? new UserError(`There is no file ${path}.`) : error;
  });
  if (!found.isFile()) throw new UserError(`${path} is not a file.`);
  if (found.size > megabytes * 1_000_000) {
    throw new UserError(`${path} is too large: it has ${found.size} bytes, and the limit is ${megabytes} MB.`);
  }
  return readFile(path);
}
