// What happened lately in this process, for `nikmcp doctor --report`.

const MAX_EVENTS = 150;
const MAX_PER_TOPIC = 5;
const MAX_CHARACTERS = 1500;
const MAX_MESSAGE_CHARACTERS = 400;
const MAX_FRAMES = 6;

export interface LoggedEvent {
  /** By `Date.now()`, of the last time that it happened. */
  time: number;
  text: string;
  /** How many times it happened. */
  count: number;
}

const topicOf = ({ text }: LoggedEvent): string => text.split(":", 1)[0] ?? "";

/** A bounded list of events, in which a flood pushes out only its own topic: what stands before the first colon. */
export class EventBuffer {
  /** Oldest first. */
  readonly events: LoggedEvent[] = [];

  add(event: LoggedEvent): void {
    const { events } = this;
    const same = events.findIndex(({ text }) => text === event.text);
    const [earlier] = same === -1 ? [] : events.splice(same, 1);
    events.push({ ...event, count: event.count + (earlier?.count ?? 0) });
    if (earlier) return;

    const topics = events.map(topicOf);
    const sizes = new Map<string, number>();
    for (const topic of topics) sizes.set(topic, (sizes.get(topic) ?? 0) + 1);
    const most = Math.max(...sizes.values());
    if (most <= MAX_PER_TOPIC && events.length <= MAX_EVENTS) return;
    const oldestOfLargest = topics.findIndex((topic) => sizes.get(topic) === most);
    events.splice(oldestOfLargest, 1);
  }
}

const buffer = new EventBuffer();
let listener: ((event: LoggedEvent) => void) | undefined;

/** Give it names and outcomes, as in "link lost: the socket closed", never a call's arguments or a script's text. */
export function logEvent(text: string): void {
  const event = { time: Date.now(), text: text.slice(0, MAX_CHARACTERS), count: 1 };
  buffer.add(event);
  listener?.(event);
}

/**
 * What may be logged of an error's message. Scripts, arguments and names appear in one between quotes, or below its
 * first line. It cuts to the last quote, since quoted text can hold quotes, or to the end if the quote is left open.
 */
export function redact(message: string): string {
  const [firstLine = ""] = message.slice(0, MAX_MESSAGE_CHARACTERS).split(/[\r\n]/, 1);
  return firstLine.replace(/(["`]|(?<!\w)')(?:.*\1|.*)/g, "[...]");
}

function traceOf({ name, message, stack = "", cause }: Error): string {
  // A stack starts with the message, whose own lines may look like frames.
  const frames = stack
    .replace(message, "")
    .split("\n")
    .filter((line) => /^\s+at /.test(line))
    .slice(0, MAX_FRAMES)
    .map((line) => line.trim().replace(/(?<=\(|^at )[^(]*[\\/]/, ""));
  const because = cause instanceof Error ? ` (${redact(cause.message)})` : "";
  return [`${name}: ${redact(message)}${because}`, ...frames].join("\n");
}

/** For an error that was caught and is not passed on. `doing` reads like "closing the socket". */
export function logError(doing: string, error: unknown): void {
  logEvent(`error while ${doing}: ${error instanceof Error ? traceOf(error) : redact(String(error))}`);
}

/** Oldest first. */
export const recentEvents = (): LoggedEvent[] => [...buffer.events];

/** Passes on each later event. */
export function onEvent(hear: (event: LoggedEvent) => void): void {
  listener = hear;
}
