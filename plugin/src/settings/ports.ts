const CHOSEN_KEY = "NikMCP_Port";
const RANGE_KEY = "NikMCP_PortRange";
const LAST_KEY = "NikMCP_LastPort";

const DEFAULT_RANGE = { first: 58741, count: 20, fallback: 38741 };
const MAX_COUNT = 100;
/** A read can come back empty while another window uses the store, so a value counts as gone only after this long. */
const GONE_SECONDS = 1.5;

function asPort(value: unknown): number | undefined {
  return typeIs(value, "number") && value % 1 === 0 && value >= 1 && value <= 65535 ? value : undefined;
}

/** Where the plugin looks for a bridge. Like all settings, these are shared by every window. */
export class Ports {
  private readonly known = new Map<string, { value: unknown; missingSince?: number }>();

  constructor(private readonly owner: Plugin) {}

  /** The one port to use, if the user has named one. */
  chosen(): number | undefined {
    return asPort(this.read(CHOSEN_KEY));
  }

  /** Without a port, goes back to the range. */
  choose(port: number | undefined): void {
    this.write(CHOSEN_KEY, port ?? 0);
  }

  /** In the order in which a server takes them. */
  candidates(): number[] {
    const chosen = this.chosen();
    if (chosen !== undefined) return [chosen];
    const stored = this.read(RANGE_KEY);
    const range = (typeIs(stored, "table") ? stored : DEFAULT_RANGE) as Record<string, unknown>;
    const first = asPort(range.first) ?? DEFAULT_RANGE.first;
    const count = math.min(asPort(range.count) ?? 1, MAX_COUNT, 65536 - first);
    const ports: number[] = [];
    for (let port = first; port < first + count; port++) ports.push(port);
    const fallback = asPort(range.fallback);
    if (fallback !== undefined && !ports.includes(fallback)) ports.push(fallback);
    return ports;
  }

  /** Where any window last found a bridge, so that one window's find brings the others within a second. */
  last(): number | undefined {
    const port = asPort(this.read(LAST_KEY));
    return port !== undefined && this.candidates().includes(port) ? port : undefined;
  }

  remember(port: number): void {
    if (port !== this.last()) this.write(LAST_KEY, port);
  }

  private read(key: string): unknown {
    const [ok, value] = pcall(() => this.owner.GetSetting(key));
    if (ok && value !== undefined) this.known.set(key, { value });
    const known = this.known.get(key);
    if (known && !(ok && value !== undefined)) {
      known.missingSince ??= os.clock();
      if (os.clock() - known.missingSince > GONE_SECONDS) this.known.delete(key);
    }
    return known?.value;
  }

  private write(key: string, value: number): void {
    this.known.set(key, { value });
    pcall(() => this.owner.SetSetting(key, value));
  }
}
