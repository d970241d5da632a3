// Roblox's web APIs: the Creator Store, thumbnails, the inventory and uploads.

import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
import { CloudError, missingKey, reasonIn, refusal } from "./errors.ts";

const ORIGINS = { apis: "https://apis.roblox.com", thumbnails: "https://thumbnails.roblox.com" };
const ATTEMPTS = 4;
const FIRST_BACKOFF_MS = 250;
/** A longer wait is reported, not sat out. */
const MAX_WAIT_MS = 15_000;
/** With these, no byte of the request has left. */
const NEVER_CONNECTED = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "UND_ERR_CONNECT_TIMEOUT"]);

export interface CloudOptions {
  /** Replaces the origin of every Roblox web API. */
  origin?: string | undefined;
  apiKey?: string | undefined;
  signal: AbortSignal;
  timeoutMs: number;
}

type CloudRequest = {
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Makes it a POST. */
  body?: FormData;
  timeoutMs?: number;
} & (
  | /** `scope` says that it takes the key, and names what the key must allow. */ { host?: never; scope?: string }
  | { host: "thumbnails"; scope?: never }
);

interface Answer {
  status: number;
  retryAfter: string | null;
  bytes: Buffer;
}

function waitAsked(retryAfter: string | null): number | undefined {
  if (!retryAfter) return undefined;
  const ms = Number.isFinite(Number(retryAfter)) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

function decode(bytes: Buffer): unknown {
  try {
    return bytes.length === 0 ? {} : JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

/** Roblox's web APIs, for the length of one call. */
export class Cloud {
  readonly #options: CloudOptions;
  readonly #key: string | undefined;

  constructor(options: CloudOptions) {
    this.#options = options;
    this.#key = options.apiKey?.trim() || undefined;
  }

  get hasKey(): boolean {
    return this.#key !== undefined;
  }

  /** Throws unless there is a key that can be sent. */
  checkKey(scope: string): void {
    if (this.#key === undefined) throw missingKey(scope);
    // fetch would quote such a key in its own error.
    if (/[^!-~]/.test(this.#key)) {
      throw new CloudError("The API key holds a space, a line break or a character that no key has. Copy it again.");
    }
  }

  pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#options.signal });
  }

  async request<Reply>(request: CloudRequest, shape: z.ZodType<Reply>): Promise<Reply> {
    const { host = "apis", path, query = {}, scope, body, timeoutMs } = request;
    if (scope) this.checkKey(scope);
    const url = new URL(path, this.#options.origin ?? ORIGINS[host]);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers: Record<string, string> = scope && this.#key ? { "x-api-key": this.#key } : {};

    for (let attempt = 1; ; attempt++) {
      const init = body ? { method: "POST", headers, body } : { headers };
      const { status, retryAfter, bytes } = await this.#exchange(url, init, timeoutMs);
      if (status >= 200 && status < 300) {
        const reply = shape.safeParse(decode(bytes));
        if (reply.success) return reply.data;
        throw new CloudError(`The reply from ${url.host} is not what Roblox's API documents.`, status, true);
      }
      // A 429 is refused before it takes effect. After a 5xx nobody knows, so only a read is repeated.
      const repeatable = status === 429 || (status >= 500 && !body);
      const wait = waitAsked(retryAfter) ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1);
      if (status === 429 && wait > MAX_WAIT_MS) {
        throw new CloudError(`Roblox's rate limit is used up. Try again in ${Math.ceil(wait / 1000)} s.`, status);
      }
      if (!repeatable || attempt === ATTEMPTS || wait > MAX_WAIT_MS) {
        throw refusal(status, this.redact(reasonIn(decode(bytes))), scope);
      }
      await this.pause(wait);
    }
  }

  /** A file from Roblox's content network, to which the key is never sent. */
  async download(address: string): Promise<Buffer> {
    const url = new URL(address);
    const { origin } = this.#options;
    const trusted = origin
      ? url.origin === new URL(origin).origin
      : url.protocol === "https:" && url.hostname.endsWith(".rbxcdn.com");
    if (!trusted) throw new CloudError(`${url.host} is not one of Roblox's hosts.`);
    const { status, bytes } = await this.#exchange(url, {});
    if (status !== 200) throw refusal(status, "", undefined);
    return bytes;
  }

  /** For text from Roblox that may quote the request. */
  redact(text: string): string {
    return this.#key ? text.replaceAll(this.#key, "[API key]") : text;
  }

  async #exchange(url: URL, init: RequestInit, timeoutMs: number = this.#options.timeoutMs): Promise<Answer> {
    const timeout = AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any([this.#options.signal, timeout]);
    try {
      // A redirect would carry the key to another host.
      const response = await fetch(url, { ...init, signal, redirect: "manual" });
      const bytes = Buffer.from(await response.arrayBuffer());
      return { status: response.status, retryAfter: response.headers.get("retry-after"), bytes };
    } catch (error) {
      this.#options.signal.throwIfAborted();
      if (timeout.aborted)
        throw new CloudError(`${url.host} did not answer in ${timeoutMs / 1000} s.`, undefined, true);
      const { code = "the connection failed" } = ((error as Error).cause ?? {}) as { code?: string };
      const message = `Could not reach ${url.host} (${code}). Check this machine's network connection.`;
      throw new CloudError(message, undefined, !NEVER_CONNECTED.has(code));
    }
  }
}
