// What happened lately in this process, for `nikmcp doctor --report`.

const MAX_EVENTS = 500;
const MAX_CHARACTERS = 4000;

export interface LoggedEvent {
  /** By `Date.now()`. */
  time: number;
  text: string;
}

const events: LoggedEvent[] = [];

/** Give it names and outcomes, never a call's arguments or a script's text. */
export function logEvent(text: string): void {
  events.push({ time: Date.now(), text: text.slice(0, MAX_CHARACTERS) });
  if (events.length > MAX_EVENTS) events.shift();
}

/** For an error that was caught and is not passed on. `doing` reads like "closing the socket". */
export function logError(doing: string, error: unknown): void {
  logEvent(`error while ${doing}: ${error instanceof Error ? error.stack : String(error)}`);
}

/** Oldest first. */
export const recentEvents = (): LoggedEvent[] => [...events];
