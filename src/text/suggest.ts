import { distance } from "fastest-levenshtein";

const quoted = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

const lettersOf = (word: string): string => [...word].sort().join("");

/** Two letters swapped are two edits, but one slip of the hand. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && lettersOf(a) === lettersOf(b) ? 1 : edits;
}

/** The candidates, nearest first, and the first of them if it is near enough to be a typing slip. */
export function rankNames(wanted: string, candidates: readonly string[]): { ranked: string[]; likely?: string } {
  const lower = wanted.slice(0, 200).toLowerCase();
  const scored = [...new Set(candidates)]
    .map((name) => ({ name, edits: editsBetween(lower, name.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits || (a.name < b.name ? -1 : 1));
  const [best] = scored;
  const isSlip = best !== undefined && best.edits <= Math.max(2, lower.length / 3);
  return { ranked: scored.map(({ name }) => name), ...(isSlip && { likely: best.name }) };
}

/** A sentence that offers the likely spelling or, failing that, the nearest names. Empty without candidates. */
export function didYouMean(wanted: string, candidates: readonly string[]): string {
  const { ranked, likely } = rankNames(wanted, candidates);
  if (likely !== undefined) return `Did you mean ${quoted([likely])}?`;
  const containing = ranked.filter((name) => name.toLowerCase().includes(wanted.slice(0, 200).toLowerCase()));
  return ranked.length === 0 ? "" : `Nearest: ${quoted([...new Set([...containing, ...ranked])].slice(0, 5))}.`;
}

/** For a message that says where all the names are: the likely spelling after a space, or nothing. */
export function spellingHint(wanted: string, candidates: readonly string[]): string {
  const { ranked, likely = ranked.find((name) => wanted.length > 2 && name.startsWith(wanted)) } = rankNames(
    wanted,
    candidates,
  );
  return likely === undefined ? "" : ` Did you mean ${quoted([likely])}?`;
}
