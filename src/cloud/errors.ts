import * as z from "zod";

/** The message is complete, and meant for the user. */
export class CloudError extends Error {
  constructor(
    message: string,
    /** Roblox's HTTP status, if it answered. */
    readonly status?: number,
    /** Whether the request may have taken effect all the same. */
    readonly uncertain: boolean = false,
  ) {
    super(message);
  }
}

const KEYS_PAGE = "https://create.roblox.com/dashboard/credentials";

export function missingKey(scope: string): CloudError {
  return new CloudError(
    `This needs an Open Cloud API key, and none is set. The user can create one at ${KEYS_PAGE} with ${scope}, ` +
      "put it in openCloud.apiKey of nikmcp's config.json, and restart nikmcp. ROBLOX_API_KEY works too, but not " +
      "every client passes it on.",
  );
}

const words = z.string().nullish().catch(undefined);

/** The gateway, the v1 APIs and the v2 APIs each explain a failure in a shape of their own. */
const explanation = z.object({
  message: words,
  title: words,
  detail: words,
  error: words,
  errors: z
    .union([
      z.array(z.object({ message: z.string() })).transform((errors) => errors.map(({ message }) => message)),
      z
        .record(z.string(), z.array(z.string()))
        .transform((fields) => Object.entries(fields).map(([field, texts]) => `${field}: ${texts.join(" ")}`)),
    ])
    .catch([]),
});

/** Roblox's own words about a failure. Empty if the body has none, as a proxy's HTML page doesn't. */
export function reasonIn(body: unknown): string {
  const { message, title, detail, error, errors = [] } = explanation.safeParse(body).data ?? {};
  return [message ?? error, detail ?? title, ...errors].filter(Boolean).join("; ");
}

/** `scope` is given if the request carried the key. */
export function refusal(status: number, reason: string, scope: string | undefined): CloudError {
  const said = `(HTTP ${status}${reason && `: ${reason.slice(0, 500)}`})`;
  let message = `Roblox refused the request ${said}.`;
  if (status === 401 && scope) {
    message = `Roblox did not accept the API key ${said}. It may be mistyped, expired or tied to other IP addresses: see ${KEYS_PAGE}.`;
  } else if (status === 403 && scope) {
    message = `The API key may not do this ${said}. It needs ${scope}, and access to that user or group: see ${KEYS_PAGE}.`;
  } else if (status === 429) {
    message = `Roblox's rate limit is used up ${said}. Try again in a minute.`;
  } else if (status >= 500) {
    message = `Roblox's service failed ${said}.`;
  }
  return new CloudError(message, status, status >= 500);
}
