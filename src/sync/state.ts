import { lstat, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { unwrapJson } from "../text/json.ts";

export const STATE_FILE = ".nikmcp-sync.json";
const VERSION = 1;

/** A script as it was when both sides last agreed. */
const base = z.object({
  file: z.string(),
  /** The text's fingerprint. */
  print: z.string(),
  /** Its handles tell twins apart, until the plugin reloads. */
  path: z.string(),
  /** Fingerprints of the texts that imports have replaced in Studio since the last export. */
  replaced: z.array(z.string()).optional(),
});
export type Base = z.output<typeof base>;

const stored = z.object({ root: z.string(), placeId: z.number(), scripts: z.array(base) });
export type State = z.output<typeof stored>;

export async function loadState(directory: string): Promise<State | undefined> {
  const path = join(directory, STATE_FILE);
  const found = await lstat(path).catch(() => undefined);
  if (!found) return undefined;
  const restart = "Delete it to start afresh: no text is lost, and scripts that differ become conflicts.";
  if (!found.isFile()) throw new Error(`${path} is a link or a folder. ${restart}`);
  const json = unwrapJson(new TextDecoder().decode(await readFile(path)));
  const version = z.object({ version: z.number() }).safeParse(json).data?.version;
  if (version !== undefined && version > VERSION) {
    throw new Error(`${path} has format ${version}, from a newer nikmcp. Update this one.`);
  }
  const state = stored.safeParse(json);
  if (version !== VERSION || !state.success) throw new Error(`${path} is damaged. ${restart}`);
  return state.data;
}

export async function saveState(directory: string, state: State): Promise<void> {
  await mkdir(directory, { recursive: true });
  await writeFileAtomic(join(directory, STATE_FILE), `${JSON.stringify({ version: VERSION, ...state }, null, 1)}\n`);
}
