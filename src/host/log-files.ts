// Each server copies its log to a file of its own. So a report can show the primary's and every proxy's without the
// bridge, which may be what is broken, and that of a server that has crashed.

import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { EventBuffer, type LoggedEvent, logError, onEvent, recentEvents } from "../log.ts";
import { unwrapJson } from "../text/json.ts";

const FILES_KEPT = 10;
/** After this many more lines, the file is written anew from the bounded buffer. */
const LINES_ADDED = 300;

const storedEvent = z.object({ time: z.number().min(0).max(8e15), text: z.string(), count: z.number() });

export interface ServerLog {
  pid: string;
  events: LoggedEvent[];
}

const folderIn = (home: string): string => join(home, "logs");

/** The most recently written first. */
function logFiles(home: string): { file: string; pid: string }[] {
  const folder = folderIn(home);
  if (!statSync(folder, { throwIfNoEntry: false })) return [];
  return readdirSync(folder)
    .flatMap((name) => {
      const [file, pid] = [join(folder, name), /^server-(\d+)\.jsonl$/.exec(name)?.[1]];
      const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
      return pid && written !== undefined ? { file, pid, written } : [];
    })
    .sort((a, b) => b.written - a.written);
}

/** From now on, copies this process's events to its file, after `hide` has been over each. */
export function keepLogFile(home: string, hide: (text: string) => string): void {
  const file = join(folderIn(home), `server-${process.pid}.jsonl`);
  const lineOf = (event: LoggedEvent): string => `${JSON.stringify({ ...event, text: hide(event.text) })}\n`;
  let added = 0;
  const rewrite = (): void => {
    mkdirSync(folderIn(home), { recursive: true, mode: 0o700 });
    writeFileSync(file, recentEvents().map(lineOf).join(""), { mode: 0o600 });
    for (const old of logFiles(home).slice(FILES_KEPT)) rmSync(old.file, { force: true });
  };
  const write = (event?: LoggedEvent): void => {
    try {
      if (event && ++added % LINES_ADDED !== 0) appendFileSync(file, lineOf(event), { mode: 0o600 });
      else rewrite();
    } catch {
      // Expected in a home that is read-only or full. Logging it would only come back here, and the report says when
      // it finds no log.
    }
  };
  write();
  onEvent(write);
}

function readLog(file: string): LoggedEvent[] {
  const buffer = new EventBuffer();
  for (const line of readFileSync(file, "utf8").split("\n")) {
    // A crash can leave half a line.
    const event = storedEvent.safeParse(unwrapJson(line)).data;
    if (event) buffer.add(event);
  }
  return buffer.events;
}

/** The most recently written first. */
export function readLogFiles(home: string): ServerLog[] {
  try {
    return logFiles(home).map(({ file, pid }) => ({ pid, events: readLog(file) }));
  } catch (error) {
    logError("reading the servers' logs", error);
    return [];
  }
}
