// Where plugin 0.1.0 keeps its settings. They are taken over from there, and kept in step while a window may still
// run that plugin. Another product stores text under the same key, which is never touched.

import { areEqual, DEFAULTS, fromStored, type Settings, toStored } from "./format";
import type { Storage } from "./storage";

const KEY = "NikMCP_Settings";
/** Plugin 0.1.0 sets it when it finds no settings, and then runs on its defaults. */
const RAN_KEY = "NikMCP_Probe";
const FORMAT = 1;

export interface OldSettings {
  /** What plugin 0.1.0 goes by. Absent if it has never run here, or can't read the key. */
  settings?: Settings;
  /** That plugin wrote them, and they are not just our copy. */
  original?: boolean;
  /** Why settings that are ours can't be read. */
  damage?: string;
}

/** The part that format 1 has. */
export const inOldFormat = (settings: Settings): Settings => ({ ...settings, printEvents: DEFAULTS.printEvents });

function interpret(value: unknown): OldSettings {
  const stored = typeIs(value, "table") ? (value as { format?: unknown; copy?: unknown }) : {};
  if (!typeIs(stored.format, "number")) return {};
  const settings = fromStored(value, FORMAT);
  // Plugin 0.1.0 drops the fields that it doesn't know when it saves.
  return typeIs(settings, "string") ? { damage: settings } : { settings, original: stored.copy === undefined };
}

export class OldKey {
  private everHeldValue = false;

  constructor(private readonly storage: Storage) {}

  /** With one read. */
  glance(): Settings | undefined {
    return interpret(this.storage.read(KEY)).settings;
  }

  /** Nothing if the store does not answer. */
  find(): OldSettings | undefined {
    const found = this.storage.find(KEY);
    if (!found) return undefined;
    this.everHeldValue ||= found.value !== undefined;
    if (this.everHeldValue) return interpret(found.value);
    return this.storage.read(RAN_KEY) === true ? { settings: DEFAULTS } : {};
  }

  write(settings: Settings): boolean {
    return this.storage.writeSurely(KEY, { ...toStored(settings, FORMAT), copy: true }, (found) => {
      const written = interpret(found).settings;
      return written !== undefined && areEqual(written, settings);
    });
  }
}
