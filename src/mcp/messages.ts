// A client's messages, before either SDK sees them.

import { logError } from "../log.ts";
import { isRecord, unwrapJson } from "../text/json.ts";

/** From a client, on either transport. */
export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

const field = (value: unknown, ...path: string[]): unknown =>
  path.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);

const withoutNulls = (record: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));

/** Many clients write null for a field that they mean to leave out, and some send `arguments` as JSON text. */
export function tidy(message: unknown): unknown {
  if (Array.isArray(message)) return message.map((one) => (isRecord(one) ? tidy(one) : one));
  if (!isRecord(message) || message.method === undefined) return message;
  const { params: given, ...rest } = message;
  if (!isRecord(given)) return given === null ? rest : message;
  const params = withoutNulls({ ...given, arguments: unwrapJson(given.arguments || null) });
  if (isRecord(params._meta)) params._meta = withoutNulls(params._meta);
  return { ...rest, params };
}

/** From 2026-07-28 on there is no `initialize`: each request names its revision. */
export const isSessionless = (message: unknown): boolean =>
  field(message, "params", "_meta", "io.modelcontextprotocol/protocolVersion") !== undefined;

/** As `initialize` or a sessionless request gives it. */
export function clientNameIn(message: unknown): string {
  const params = field(message, "params");
  const info = field(params, "clientInfo") ?? field(params, "_meta", "io.modelcontextprotocol/clientInfo");
  const name = field(info, "name");
  return typeof name === "string" ? name : "unknown client";
}

export interface Progress {
  method: "notifications/progress";
  params: { progressToken: string | number; progress: number; message: string };
}

/** Reports to a client that asked for progress by sending a token. */
export function progressSender(
  progressToken: string | number | undefined,
  send: (notification: Progress) => Promise<void>,
): (seconds: number, message: string) => void {
  return (progress, message) => {
    if (progressToken === undefined) return;
    send({ method: "notifications/progress", params: { progressToken, progress, message } }).catch((error: unknown) =>
      logError("reporting progress", error),
    );
  };
}
