import { logEvent } from "../diagnostics/events";
import { Storage } from "./storage";

const CHOSEN_KEY = "NikMCP_Port";
const RANGE_KEY = "NikMCP_PortRange";
const LAST_KEY = "NikMCP_LastPort";

const DEFAULT_RANGE = { first: 58741, count: 20, fallback: 38741 };
const MAX_COUNT = 100;

function asPort(value: unknown): number | undefined {
  return typeIs(value, "number") && value % 1 === 0 && value >= 1 && value <= 65535 ? value : undefined;
}

/** Where the plugin looks for a bridge. Like all settings, these are shared by every window. */
export class Ports {
  private readonly storage: Storage;
  private readonly known = new Map<string, unknown>();
  private readonly watched = [CHOSEN_KEY, LAST_KEY];
  private turn = 0;

  constructor(owner: Plugin) {
    this.storage = new Storage(owner);
    for (const key of this.watched) this.known.set(key, this.storage.find(key)?.value);
    // Nothing in Studio changes the range, so it is read again only if the store did not answer.
    const range = this.storage.find(RANGE_KEY);
    if (range) this.known.set(RANGE_KEY, range.value);
    else this.watched.push(RANGE_KEY);
  }

  /** The one port to use, if the user has named one. */
  chosen(): number | undefined {
    return asPort(this.known.get(CHOSEN_KEY));
  }

  /** Without a port, goes back to the range. */
  choose(port: number | undefined): void {
    this.write(CHOSEN_KEY, port ?? 0);
  }

  /** In the order in which a server takes them. */
  candidates(): number[] {
    const chosen = this.chosen();
    if (chosen !== undefined) return [chosen];
    const stored = this.known.get(RANGE_KEY);
    const range = (typeIs(stored, "table") ? stored : DEFAULT_RANGE) as Record<string, unknown>;
    const first = asPort(range.first) ?? DEFAULT_RANGE.first;
    const count = math.min(asPort(range.count) ?? 1, MAX_COUNT, 65536 - first);
    const ports: number[] = [];
    for (let port = first; port < first + count; port++) ports.push(port);
    const fallback = asPort(range.fallback);
    if (fallback !== undefined && !ports.includes(fallback)) ports.push(fallback);
    return ports;
  }

  /** Where any window last found a bridge, so that one window's find brings the others. */
  last(): number | undefined {
    const port = asPort(this.known.get(LAST_KEY));
    return port !== undefined && this.candidates().includes(port) ? port : undefined;
  }

  remember(port: number): void {
    if (port !== this.last()) this.write(LAST_KEY, port);
  }

  /** With one read, of the next key in turn, picks up what other windows have changed. */
  refresh(): void {
    const key = this.watched[this.turn++ % this.watched.size()];
    // An empty read changes nothing: the store may be in use, and no window ever removes these keys.
    this.known.set(key, this.storage.read(key) ?? this.known.get(key));
  }

  private write(key: string, value: number): void {
    this.known.set(key, value);
    if (!this.storage.writeSurely(key, value)) logEvent(`settings: Studio did not save ${key}`);
  }
}
