const MAX_MESSAGE_BYTES = 400;

const secrets = new Set<string>();

/** Keeps a text out of every later event. */
export function keepSecret(secret: string): void {
  if (secret !== "") secrets.add(secret);
}

const replace = (text: string, found: string, mark: string): string => text.split(found).join(mark);

export function withoutSecrets(text: string): string {
  let safe = text;
  for (const secret of secrets) safe = replace(safe, secret, "[token]");
  return safe;
}

/**
 * What may be logged of an error's message. Scripts, arguments and headers appear in one between quotes, or below its
 * first line. A player's name is the user's own.
 */
export function redact(message: string): string {
  let safe = withoutSecrets(message).split("\n")[0].sub(1, MAX_MESSAGE_BYTES);
  // To the last quote, since quoted text can hold quotes itself, or to the end if the quote is left open.
  for (const quoted of ['".*"', "`.*`", "%f[%w']'.*'", '".*', "`.*", "%f[%w']'.*"])
    safe = safe.gsub(quoted, "[...]")[0];
  for (const player of game.GetService("Players").GetPlayers()) safe = replace(safe, player.Name, "[player]");
  return safe;
}
