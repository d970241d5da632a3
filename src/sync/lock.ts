import { mkdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { ToolError } from "../errors.ts";
import { errorCode } from "../host/errors.ts";

const LOCK = ".nikmcp-sync.lock";
const RENEW_MS = 5000;
/** A process id would not tell: it means nothing across WSL, and Deno may not ask about one. */
const ABANDONED_MS = 30_000;

/**
 * Keeps other servers out of the directory during `work`. One that saved an older state over ours would make a later
 * change look like none, and the next sync would overwrite it.
 */
export async function whileLocked<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
  const lock = join(directory, LOCK);
  const release = (): Promise<void> => rm(lock, { recursive: true, force: true });
  try {
    const held = await stat(lock).catch(() => undefined);
    if (held && Date.now() - held.mtimeMs > ABANDONED_MS) await release();
    await mkdir(lock);
  } catch (error) {
    // With no directory there is no state to lose, and a first export only makes new files.
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return work();
    throw new ToolError(
      errorCode(error) === "EEXIST"
        ? `Another nikmcp is syncing ${directory}. Nothing was changed. Try again in ${ABANDONED_MS / 1000} s.`
        : `Cannot write in ${directory} (${errorCode(error)}), where the sync keeps its state. Nothing was changed.`,
    );
  }
  const renewal = setInterval(() => utimes(lock, new Date(), new Date()).catch(() => {}), RENEW_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await release();
  }
}
