import { join } from "node:path";
import { lock } from "proper-lockfile";
import { ToolError } from "../errors.ts";
import { errorCode } from "../host/errors.ts";
import { logError } from "../log.ts";

/** Every release locks with a folder of this name, and takes one that is untouched for this long as abandoned. */
const LOCK = ".nikmcp-sync.lock";
const ABANDONED_MS = 30_000;

/**
 * Keeps other servers out of the directory during `work`. One that saved an older state over ours would make a later
 * change look like none, and the next sync would overwrite it. `lost` is aborted if another has taken the lock over.
 */
export async function whileLocked<Result>(
  directory: string,
  work: (lost: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const holding = new AbortController();
  const release = await lock(directory, {
    lockfilePath: join(directory, LOCK),
    stale: ABANDONED_MS,
    update: 5000,
    retries: { retries: 10, minTimeout: 200, factor: 1 },
    onCompromised: () => holding.abort(new ToolError(`The lock on ${directory} was lost. Ask for the sync's status.`)),
  }).catch((error: unknown) => {
    throw new ToolError(
      errorCode(error) === "ELOCKED"
        ? `Another nikmcp is syncing ${directory}. Nothing was changed. Try again in ${ABANDONED_MS / 1000} s.`
        : `Cannot write in ${directory} (${errorCode(error)}), where the sync keeps its state. Nothing was changed.`,
    );
  });
  try {
    return await work(holding.signal);
  } finally {
    await release().catch((error: unknown) => logError("releasing the sync's lock", error));
  }
}
