import { ToolError } from "../errors.ts";
import { readScripts } from "../place/scripts.ts";
import type { Caller } from "../studio/caller.ts";
import { compare } from "../text/order.ts";
import { namesIn } from "../text/path.ts";
import { didYouMean } from "../text/suggest.ts";
import { judge, type Verdict } from "./compare.ts";
import { scan } from "./disk.ts";
import { Layout } from "./layout.ts";
import type { Pair } from "./pair.ts";
import { pairUp } from "./pairing.ts";
import { loadState, STATE_FILE, type State } from "./state.ts";

export interface Item extends Pair {
  verdict: Verdict;
  /** The file by which results and `force` name it, whether or not that exists. */
  label: string;
  /** Where an export puts the file, if that is not where it is. */
  moveTo?: string;
  forced?: boolean;
}

/** Both sides as they are now. An export or import updates the items as it goes. */
export interface Survey {
  directory: string;
  root: string;
  placeId: number;
  /** As it was loaded. */
  state: State | undefined;
  items: Item[];
  links: string[];
}

function toItem(pair: Pair, verdict: Verdict, layout: Layout, parents: Set<string>): Item {
  const { script, file, base, names, ordinal } = pair;
  const label = file?.file ?? base?.file;
  if (!script || verdict.state === "skipped") return { ...pair, verdict, label: label ?? script?.path ?? "" };
  const init = names.length === 0 || (ordinal === 1 && parents.has(JSON.stringify(names))) || file?.init === true;
  if (file?.init === init && file.className === script.className) return { ...pair, verdict, label: file.file };
  const home = layout.claim(pair, script.className, init);
  return { ...pair, verdict, label: file?.file ?? home, ...(file && { moveTo: home }) };
}

/** A handle in the stored root counts for as long as it finds something. */
async function isSameRoot(caller: Caller, stored: string, root: string): Promise<boolean> {
  if (stored === root) return true;
  if (JSON.stringify(namesIn(stored)) !== JSON.stringify(namesIn(root))) return false;
  const [record] = await caller.ask("read", { paths: [stored], properties: [], tolerant: true });
  return record?.problem !== undefined || record?.path === root;
}

export async function takeSurvey(caller: Caller, directory: string, givenRoot: string | undefined): Promise<Survey> {
  const state = await loadState(directory);
  const elsewhere = `Use another directory, or delete its ${STATE_FILE} to start afresh.`;
  const { placeId } = caller.location.window;
  // A place that was never published has the id 0.
  if (state?.placeId && placeId && state.placeId !== placeId) {
    throw new ToolError(`${directory} is synced with place ${state.placeId}, and this is ${placeId}. ${elsewhere}`);
  }
  const { segments } = await caller.ask("walk", { root: givenRoot ?? state?.root ?? "game", maxDepth: 0 });
  const [root = "game"] = segments;
  if (state && !(await isSameRoot(caller, state.root, root))) {
    throw new ToolError(`${directory} is synced with ${state.root}, not ${root}. ${elsewhere}`);
  }

  const [scripts, disk] = await Promise.all([readScripts(caller, { root }), scan(directory)]);
  const pairs = pairUp(root, scripts, disk, state?.scripts ?? []);
  const layout = new Layout(disk.folders, [...disk.files, ...disk.links]);
  const parents = new Set(
    pairs.flatMap(({ script, names }) => (script ? names.map((_, end) => JSON.stringify(names.slice(0, end))) : [])),
  );
  const items = pairs
    .map((pair) => toItem(pair, judge(pair, root === "game"), layout, parents))
    .filter(({ verdict }) => verdict.state !== "gone")
    .sort((a, b) => compare(a.label, b.label));
  return { directory, root, placeId: placeId || (state?.placeId ?? 0), state, items, links: disk.links };
}

export function markForced({ items }: Survey, files: string[]): void {
  const byLabel = new Map(items.map((item) => [item.label, item]));
  for (const file of files) {
    const item = byLabel.get(file.replaceAll("\\", "/"));
    if (!item) throw new ToolError(`force: "${file}" is not a synced file. ${didYouMean(file, [...byLabel.keys()])}`);
    if (item.verdict.state === "skipped") throw new ToolError(`force: ${file} can't be synced. ${item.verdict.why}`);
    item.forced = item.verdict.state !== "same";
  }
}
