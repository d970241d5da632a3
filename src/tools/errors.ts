import { distance } from "fastest-levenshtein";
import type { Failure } from "../../plugin/src/protocol/index.d.ts";
import { OperationError } from "../studio/studio.ts";
import { EXAMPLES } from "./values/examples.ts";

/** A refusal whose message is complete, and meant for the user. */
export class ToolError extends Error {}

const quoted = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

const lettersOf = (word: string): string => [...word].sort().join("");

/** Two letters swapped are two edits, but one slip of the hand. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && lettersOf(a) === lettersOf(b) ? 1 : edits;
}

/** A sentence that offers the likely spelling or, failing that, the nearest names. Empty without candidates. */
export function didYouMean(wanted: string, candidates: readonly string[]): string {
  const lower = wanted.slice(0, 200).toLowerCase();
  const ranked = [...new Set(candidates)]
    .map((name) => ({ name, edits: editsBetween(lower, name.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits || (a.name < b.name ? -1 : 1));
  const best = ranked[0];
  if (!best) return "";
  if (best.edits <= Math.max(2, lower.length / 3)) return `Did you mean ${quoted([best.name])}?`;
  const containing = ranked.filter(({ name }) => name.toLowerCase().includes(lower));
  const nearest = new Set([...containing, ...ranked].map(({ name }) => name));
  return `Nearest: ${quoted([...nearest].slice(0, 5))}.`;
}

const PLAYER_PATHS =
  "A path follows children, not properties: a player is Players.NAME, their character Workspace.NAME.";

export function describeFailure({ message, wanted, candidates, expected }: Failure): string {
  const example = expected === undefined ? undefined : EXAMPLES[expected];
  return [
    message,
    wanted === undefined ? "" : didYouMean(wanted, candidates ?? []),
    wanted === "LocalPlayer" || wanted === "Character" ? PLAYER_PATHS : "",
    example && `Write it as ${example}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeError(error: unknown): string {
  if (error instanceof OperationError) return describeFailure(error.failure);
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work`, and names the part of the arguments that any error is about. */
export function within<Result>(label: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new ToolError(`${label}: ${describeError(error)}`);
  }
}
