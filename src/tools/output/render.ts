import type { RunningCall } from "../call.ts";
import { entriesOnPage, pageListing, pageText } from "./budget.ts";
import { type Content, Detailed, Listing, type Reply, type ToolResult } from "./reply.ts";

function prefaceOf({ answeredBy, notes }: RunningCall): string {
  return [...(answeredBy ? [`context: ${answeredBy}`] : []), ...notes].map((line) => `[${line}]\n`).join("");
}

/** Whether the call's page of the listing is not its last. */
export function hasPageAfter(listing: Listing, call: RunningCall): boolean {
  const { offset } = call.invocation;
  const budget = call.resources.config.maxOutput - prefaceOf(call).length;
  return offset + entriesOnPage(listing, offset, budget).length < listing.entries.length;
}

/** A reply as one text, with the context that answered and the call's notes in it. */
export function flatten(reply: Reply, call: RunningCall): Detailed & { body: string } {
  const context = call.answeredBy;
  const notes = [...call.notes];
  const [body, extras] = reply instanceof Detailed ? [reply.body, reply.extras] : [reply, {}];
  const preface = prefaceOf(call);
  let text: string;
  if (body instanceof Listing) {
    text = preface + pageListing(body, call.invocation.offset, call.resources.config.maxOutput - preface.length);
  } else if (typeof body === "string") {
    text = preface + body;
  } else {
    text = JSON.stringify({ ...(context && { context }), ...body, ...(notes.length > 0 && { note: notes.join(" ") }) });
  }
  return new Detailed(text, extras) as Detailed & { body: string };
}

/** Fits a reply into the client's budget, keeping whatever is cut off within reach. */
export function render(reply: Reply, call: RunningCall): ToolResult {
  const { cutResults, config } = call.resources;
  const whole = flatten(reply, call);
  // Only a read can be called again for its next page, and a listing's offset counts entries.
  const repeatable = call.invocation.tool.kind === "read" && !(reply instanceof Listing) && !call.failed;
  const text = pageText(whole.body, repeatable ? call.invocation.offset : 0, config.maxOutput, () => {
    if (repeatable) return "";
    cutResults.set(call.requestId, whole);
    return `get_request_status, requestId="${call.requestId}", `;
  });
  const pictures = (whole.extras.pictures ?? []).map(
    ({ mimeType, bytes }): Content => ({ type: "image", mimeType, data: Buffer.from(bytes).toString("base64") }),
  );
  return { content: [{ type: "text", text }, ...pictures], ...(whole.extras.isError && { isError: true }) };
}
