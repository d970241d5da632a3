/** A refusal whose message is complete, and meant for the user. */
export class ToolError extends Error {}

export function describeError(error: unknown): string {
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
