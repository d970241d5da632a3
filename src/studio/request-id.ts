// A call may take several operations, and Studio remembers only operations. So a request's id says what part it
// plays in its call, and any nikmcp process can tell from the id and Studio's answer what came of the whole call.

/**
 * - `deciding`: its outcome is the call's.
 * - `preparing`: it changes nothing, and nothing before it has.
 * - `first`, `later`: one of several steps that change something.
 * - `whole`: no operation. It names a call whose result only the process that ran it has.
 */
export type Part = "deciding" | "preparing" | "first" | "later" | "whole";

/** None is a hexadecimal digit, so an id from a release that had no parts is `deciding`. */
const MARKS: Record<Part, string> = { deciding: "", preparing: "p", first: "s", later: "t", whole: "w" };

export const newRequestId = (part: Part): string => crypto.randomUUID().replaceAll("-", "").slice(-16) + MARKS[part];

export function partOf(requestId: string): Part {
  const mark = /^[0-9a-f]{16}(\w)$/.exec(requestId)?.[1];
  return (Object.keys(MARKS) as Part[]).find((part) => MARKS[part] === mark) ?? "deciding";
}

/** For a request that the plugin may have had, and did not answer. */
export function mayHaveApplied(cause: string, requestId: string): string {
  if (partOf(requestId) === "preparing") {
    return `${cause} The call never ran to its end, and changed nothing (requestId "${requestId}").`;
  }
  return `${cause} It may have applied. Before repeating it, ask get_request_status with requestId "${requestId}".`;
}

/** For a request that no plugin has had. */
export function neverRan(cause: string, requestId: string): string {
  const what = partOf(requestId) === "later" ? "The call was left half done: its next step" : "The call";
  return `${cause} ${what} never ran (requestId "${requestId}").`;
}
