import type { ContextName, LogEntry, PlayState } from "../../plugin/src/protocol/index.d.ts";
import type { Caller } from "../studio/caller.ts";
import { formatLogEntry } from "./log-line.ts";

/** One line, with every context that logged it. */
export interface OutputLine extends LogEntry {
  contexts: ContextName[];
}

/**
 * Some Studio builds repeat a line in the other contexts of a playtest, and nothing says where it began. So the same
 * line from several contexts at the same time is shown once, with all their names.
 */
export function foldEchoes(entries: LogEntry[]): OutputLine[] {
  const lines: OutputLine[] = [];
  const waiting = new Map<string, OutputLine[]>();
  for (const entry of entries) {
    const key = `${entry.level} ${entry.count} ${entry.text}`;
    const recent = (waiting.get(key) ?? []).filter(({ time }) => Math.abs(entry.time - time) <= 1).slice(-50);
    const original = recent.find(({ contexts }) => !contexts.includes(entry.context));
    if (original) {
      original.contexts.push(entry.context);
      continue;
    }
    const line = { ...entry, contexts: [entry.context] };
    lines.push(line);
    waiting.set(key, [...recent, line]);
  }
  return lines;
}

export const formatLine = (line: OutputLine): string =>
  formatLogEntry({ ...line, context: line.contexts.join(", ") as ContextName });

/** The playtest's entries past `after`, oldest first. */
export async function readOutput(
  caller: Caller,
  log: NonNullable<PlayState["log"]>,
  after: number,
): Promise<{ entries: LogEntry[]; dropped: number }> {
  const { entries, dropped } = await caller.ask("logs", { after });
  return { entries: entries.filter(({ seq }) => seq <= (log.through ?? Infinity)), dropped };
}
