import { INSTANCES, LONG_LINES, LONG_SCRIPT, longLine, SCRIPTS } from "../large-game.ts";
import { type Bridge, NEW_PARTS, type ToolUse } from "./bridges.ts";
import type { Window } from "./window.ts";

export interface Job {
  what: string;
  /** Our time, as a multiple of theirs. */
  target: number;
  /** In each round. */
  runs: number;
  use(bridge: Bridge, run: number): ToolUse;
  /** A read is checked by the text of all its pages, and a write in the window. */
  isDone(text: string, run: number, window: Window): boolean | Promise<unknown>;
}

const found = (text: string, pattern: RegExp): string[] => [...new Set(text.match(pattern))].sort();
const lineNumbers = Array.from({ length: LONG_LINES }, (_, at) => at + 1);
const FIRST_EDITED = 1200;

/** Each of these words is in three of the scripts. */
const grepJob = (what: string, target: number, runs: number, first: number): Job => ({
  what,
  target,
  runs,
  use: (bridge, run) => bridge.grep(`w${100 + first + run}n222`),
  isDone: (text, run) =>
    `${found(text, /Shop\d+/g)}` === `${[10_000, 10_100, 10_200].map((base) => `Shop${base + first + run}`)}`,
});

export const JOBS: Job[] = [
  { what: "read one property", target: 1.1, runs: 15, use: ({ read }) => read, isDone: (text) => /617\b/.test(text) },
  {
    what: "write one property",
    target: 1.1,
    runs: 15,
    use: (bridge, run) => bridge.write((run + 1) / 32),
    isDone: (_, run, window) => window.eval(`return workspace.Gauge.Transparency == ${(run + 1) / 32}`),
  },
  {
    what: `create ${NEW_PARTS} parts`,
    target: 1.5,
    runs: 5,
    use: ({ create }) => create,
    isDone: (_text, _run, window) =>
      window.eval(`
        local heights = {}
        for _, crate in workspace.Yard:GetChildren() do
          local height = crate.Position.Y
          if crate.Anchored and crate.Name == "Crate" .. height and not heights[height] then heights[height] = true else return false end
          crate:Destroy()
        end
        return #heights == ${NEW_PARTS}`),
  },
  {
    what: "read a script of 2,000 lines",
    target: 1.3,
    runs: 3,
    use: ({ source }) => source,
    isDone: (text) => lineNumbers.every((line) => text.includes(longLine(line))),
  },
  {
    what: "edit one line of it",
    target: 1.3,
    runs: 5,
    use: (bridge, run) => bridge.edit(longLine(FIRST_EDITED + run), "-- sold out"),
    async isDone(_, run, window) {
      const isEdited = (line: number): boolean => line >= FIRST_EDITED && line <= FIRST_EDITED + run;
      const expected = lineNumbers.map((line) => (isEdited(line) ? "-- sold out" : longLine(line)));
      return (await window.eval(`return game.${LONG_SCRIPT}.Source`)) === expected.join("\n");
    },
  },
  grepJob(`first search of ${SCRIPTS} scripts (2.8 MB)`, 1, 1, 2),
  grepJob("search again, for other text", 0.5, 5, 3),
  {
    what: "tree of 10,000 instances",
    target: 1.5,
    runs: 3,
    use: ({ tree }) => tree,
    isDone: (text) => ["Piece100001", "Piece100002", "Piece100003"].every((name) => text.includes(name)),
  },
  {
    what: "list all 10,000",
    target: 1,
    runs: 2,
    use: ({ list }) => list,
    isDone: (text) => found(text, /Piece\d{6}/g).length === INSTANCES,
  },
];
