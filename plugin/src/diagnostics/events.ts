// What happened lately in this copy of the plugin, for `nikmcp doctor --report`. The game's own output is in
// `model/log.ts`.

const MAX_EVENTS = 300;
const MAX_BYTES = 4000;

export interface LoggedEvent {
  /** Unix time in seconds. */
  time: number;
  text: string;
}

const events: LoggedEvent[] = [];

/** Give it names and outcomes, never a call's arguments or a script's text. */
export function logEvent(text: string): void {
  events.push({ time: os.time(), text: text.sub(1, MAX_BYTES) });
  if (events.size() > MAX_EVENTS) events.shift();
}

/** For an error that was caught and is not passed on. `doing` reads like "closing the socket". */
export function logError(doing: string, thrown: unknown): void {
  const message = typeIs(thrown, "table") ? (rawget(thrown, "message") ?? thrown) : thrown;
  logEvent(debug.traceback(`error while ${doing}: ${tostring(message)}`, 2));
}

/** Runs work whose failure must not stop the caller, and logs it with the stack on which it was thrown. */
export function attempt(doing: string, work: () => void): boolean {
  return xpcall(work, (thrown) => logError(doing, thrown))[0];
}

/** Oldest first. */
export const recentEvents = (): LoggedEvent[] => [...events];
