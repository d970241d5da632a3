import type { Outline } from "./outline.ts";

/** A run of like siblings this long is folded after its first few. `plugin/src/ops/fold.ts` has the same rules. */
const FOLD_FROM = 8;
const SHOWN_OF_A_RUN = 3;

/** The services that Studio's Explorer shows, which are worth listing even when empty. */
const EXPLORER_SERVICES = new Set(
  `Workspace Players Lighting MaterialService ReplicatedFirst ReplicatedStorage ServerScriptService ServerStorage
  StarterGui StarterPack StarterPlayer Teams SoundService TextChatService`.split(/\s+/),
);

export const isShownService = (className: string, isEmpty: boolean): boolean =>
  !isEmpty || EXPLORER_SERVICES.has(className);

/** The root's children, without the empty internal services. */
function shownChildren(outline: Outline, row: number): number[] {
  const children = outline.children(row);
  if (outline.className(row) !== "DataModel") return children;
  return children.filter((child) => isShownService(outline.className(child), outline.childCount(child) === 0));
}

function runsOfLikeSiblings(outline: Outline, siblings: number[]): number[][] {
  const runs: number[][] = [];
  let previous: string | undefined;
  for (const row of siblings) {
    const stem = outline.name(row).replace(/@\w+$|\d+/g, "");
    const likeness = `${outline.className(row)} ${outline.childCount(row)} ${stem}`;
    if (likeness === previous) runs.at(-1)?.push(row);
    else runs.push([row]);
    previous = likeness;
  }
  return runs;
}

/** Indented lines, with counts of whatever is left out. */
export function drawTree(outline: Outline): string[] {
  const lines: string[] = [];
  const omitted = new Map(outline.walk.omitted);
  const stack: [rowOrFold: number | string, depth: number][] = [[0, 0]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [row, depth] = next;
    const indent = "  ".repeat(depth);
    if (typeof row === "string") {
      lines.push(indent + row);
      continue;
    }
    const unseen = outline.children(row).length === 0 ? outline.childCount(row) : 0;
    const more = unseen > 0 ? ` (+${unseen} ${unseen === 1 ? "child" : "children"})` : "";
    lines.push(`${indent}${outline.name(row)} [${outline.className(row)}]${more}`);
    const below = runsOfLikeSiblings(outline, shownChildren(outline, row)).flatMap((run): (number | string)[] => {
      const last = run.at(-1) ?? 0;
      const length = run.length + (omitted.get(last) ?? 0);
      if (length < FOLD_FROM) return run;
      const folded = `… ${length - SHOWN_OF_A_RUN} more [${outline.className(last)}], up to ${outline.name(last)}`;
      return [...run.slice(0, SHOWN_OF_A_RUN), `${folded} (get_descendants lists all)`];
    });
    for (const item of below.reverse()) stack.push([item, depth + 1]);
  }
  return lines;
}

/** The scripts that the outline's filter matched, nested in their containers. */
export function drawScripts(outline: Outline): { lines: string[]; scripts: number } {
  const line = (row: number): string =>
    `${"  ".repeat(outline.depth(row))}${outline.name(row)} [${outline.className(row)}]`;
  // A walk's filter is for what lies below its root.
  const atRoot = /^(Local|Module)?Script$/.test(outline.className(0)) ? 1 : 0;
  return { lines: [0, ...outline.descendants(0)].map(line), scripts: atRoot + (outline.walk.matches?.length ?? 0) };
}
