import { Checker } from "../../../src/analysis/checker.ts";
import { disagreement, mutate, SAMPLES, seeded } from "../../../test/analysis/mutations.ts";
import type { Row } from "../measure.ts";
import type { Game } from "./games.ts";

const LONGEST_MUTATED = 4000;
const HANG_MS = 1000;

/** Whether the checker gives up on the text for a fault of its own, or spends too much CPU time on it. */
function breaksChecker(source: string): boolean {
  const before = process.cpuUsage().user;
  const checker = new Checker();
  checker.update({ put: [{ id: "0", name: "Fuzzed", className: "ModuleScript", complete: true, source }] });
  const failed = checker.findings().findings.some(({ rule }) => rule === "not-checked");
  return failed || process.cpuUsage().user - before > HANG_MS * 1000;
}

/** Compares the parser with Luau's compiler on every script, and then on mutated ones, which are checked too. */
export async function fuzz(games: Game[], minutes: number): Promise<Row[]> {
  const scripts = [...new Set(games.flatMap(({ nodes }) => nodes.flatMap(({ source }) => source || [])))];
  const pools = [SAMPLES, scripts.filter(({ length }) => length <= LONGEST_MUTATED)].filter(({ length }) => length > 0);
  const random = seeded(1);
  let [disagreements, crashes, mutants] = [0, 0, 0];
  const compare = async (text: string): Promise<void> => {
    const how = await disagreement(text);
    if (how && ++disagreements <= 20) console.error(`${JSON.stringify(text.slice(0, LONGEST_MUTATED))}: ${how}`);
  };
  for (const text of scripts) await compare(text);
  for (const end = Date.now() + minutes * 60_000; Date.now() < end; mutants++) {
    const pool = pools[mutants % pools.length] ?? [];
    const text = mutate(pool[random(pool.length)] ?? "", random);
    await compare(text);
    if (breaksChecker(text) && ++crashes <= 20) console.error(`${JSON.stringify(text)}: the checker fails or hangs`);
  }
  const what = `${scripts.length} scripts and ${mutants.toLocaleString("en-US")} mutations, in ${minutes} min`;
  return [
    {
      what: `Parser and compiler disagree: ${what}`,
      measured: `${disagreements}`,
      target: "0",
      met: disagreements === 0,
    },
    { what: "Crashes or hangs on those mutations", measured: `${crashes}`, target: "0", met: crashes === 0 },
  ];
}
