// What the plugin stores: the settings of the dock, and the ports on which it looks for a bridge.

import type { Permissions } from "../protocol";
import { Signal } from "../threads/signal";
import { areEqual, DEFAULTS, fromStored, type Settings, toStored } from "./format";

const KEY = "NikMCP_Settings";
/** Always true. While it reads as nothing, an empty read of the settings proves nothing. */
const PROBE_KEY = "NikMCP_Probe";
const ATTEMPTS = 3;
/** Refreshes in a row that may fail to save before the user is told. */
const QUIET_FAILURES = 4;
const UNSAVED = "Studio is not saving the settings. They hold in this window until it closes.";

/**
 * The dock's settings. Every window and DataModel shares one store, whose reads and writes can fail silently while
 * another uses it. So an empty read changes nothing, and a change is written until it has been read back.
 */
export class SettingsStore {
  readonly changed = new Signal<Settings>();
  /** Why the settings can't be read or saved, in words for the user. */
  problem?: string;
  private current = DEFAULTS;
  private stored = DEFAULTS;
  private unsaved?: Partial<Settings>;
  private unreadable?: string;
  private everRead = false;
  private failedSaves = 0;

  constructor(private readonly owner: Plugin) {
    this.refresh();
  }

  get(): Settings {
    return this.current;
  }

  permissions(): Permissions {
    const { readOnly, confirmDestructive, disabledTools, playtestAgent } = this.current;
    return { readOnly, confirmDestructive, disabledTools, playtestAgent };
  }

  /** Takes effect at once, and leaves alone whatever else another window has changed. */
  set(change: Partial<Settings>): void {
    this.unsaved = { ...this.unsaved, ...change };
    this.refresh();
  }

  /** Whether other copies of the plugin can see every change made here. */
  isSaved(): boolean {
    return this.unsaved === undefined;
  }

  switchTool(name: string, on: boolean): void {
    // The list is stored as one value, so start from what other windows have made of it.
    this.refresh();
    const others = this.current.disabledTools.filter((other) => other !== name);
    this.set({ disabledTools: on ? others : [...others, name] });
  }

  /** Picks up other windows' changes, and saves ours. */
  refresh(): void {
    const [before, problemBefore] = [this.current, this.problem];
    const found = this.load();
    const wanted = { ...this.stored, ...this.unsaved };
    // Writing blind would replace settings that are there, but that Studio has not yet let us see.
    if (this.unsaved && found !== "silence") {
      pcall(() => this.owner.SetSetting(KEY, toStored(wanted)));
      if (this.load() === "settings" && areEqual(this.stored, wanted)) this.unsaved = undefined;
    }
    this.failedSaves = this.unsaved ? this.failedSaves + 1 : 0;
    this.current = wanted;
    this.problem = this.failedSaves > QUIET_FAILURES ? UNSAVED : undefined;
    if (this.unreadable !== undefined && wanted.readOnly) {
      this.problem = `The saved settings can't be read: ${this.unreadable}. Read-only mode is on until you change it.`;
    }
    if (!areEqual(before, wanted) || problemBefore !== this.problem) this.changed.fire(wanted);
  }

  private load(): "settings" | "nothing" | "nonsense" | "silence" {
    let value = this.read(KEY);
    if (value === undefined && !this.everRead) {
      if (!this.answers()) {
        this.distrust("Studio's settings store does not answer");
        return "silence";
      }
      value = this.read(KEY);
      this.stored = DEFAULTS;
      this.unreadable = undefined;
    }
    this.everRead = true;
    if (value === undefined) return this.answers() ? "nothing" : "silence";
    const settings = fromStored(value);
    if (typeIs(settings, "string")) {
      this.distrust(settings);
      return "nonsense";
    }
    this.stored = settings;
    this.unreadable = undefined;
    return "settings";
  }

  private distrust(reason: string): void {
    this.stored = { ...this.stored, readOnly: true };
    this.unreadable = reason;
  }

  /** Tells a first run from a store that fails silently. */
  private answers(): boolean {
    if (this.read(PROBE_KEY) !== undefined) return true;
    pcall(() => this.owner.SetSetting(PROBE_KEY, true));
    return this.read(PROBE_KEY) !== undefined;
  }

  private read(key: string): unknown {
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const [ok, value] = pcall(() => this.owner.GetSetting(key));
      if (ok && value !== undefined) return value;
    }
    return undefined;
  }
}
