import type { ContextName } from "../../plugin/src/protocol/index.d.ts";
import { ToolError } from "../errors.ts";
import type { Caller } from "../studio/caller.ts";
import { describeFailure } from "../studio/errors.ts";
import { clip } from "../text/clip.ts";
import { printValue } from "../values/print.ts";
import { readValue } from "../values/read.ts";

interface Condition {
  path: string;
  /** With a value, the default is `Value`. */
  property: string | undefined;
  value: unknown;
  seconds: number;
}

/** Waits for an instance to exist, and for its property to have the value or, without one, to change. */
export async function awaitInstance(
  caller: Caller,
  context: ContextName,
  { path, property: named, value, seconds }: Condition,
): Promise<Record<string, unknown>> {
  const property = named ?? (value === undefined ? undefined : "Value");
  const query = { path, property, value: value === undefined ? undefined : readValue(value), seconds };
  const seen = await caller.ask("watch", query, { context, timeoutSeconds: seconds + 5 });
  const now = seen.value === undefined ? undefined : printValue(seen.value);
  if (seen.held) return { path, ...(property !== undefined && { property, value: now }) };
  const last = seen.missing
    ? describeFailure({ kind: "unknown", ...seen.missing })
    : `${property} is ${clip(JSON.stringify(now), 2000)}.`;
  throw new ToolError(`It did not happen in ${seconds} s. Last seen in ${context}: ${last}`);
}
