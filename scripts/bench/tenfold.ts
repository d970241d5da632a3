// What must cost about the same in a place that is ten times as large.

import { buildGame, CLOSE_DOCKS, LONG_SCRIPT, longLine, MAP } from "./large-game.ts";
import { bytes, inSession, medianOf, ms, type Row, timed, times } from "./measure.ts";

const RUNS = 9;

interface Costs {
  page: number;
  edit: number;
  treeBytes: number;
}

function costsAt(multiple: number): Promise<Costs> {
  return inSession({ studio: { fps: 60 } }, async ({ client, studio }) => {
    const expecting = async (wanted: string, tool: string, args: Record<string, unknown>): Promise<void> => {
      const { text } = await client.ok(tool, args);
      if (!text.includes(wanted)) throw new Error(`${tool} did not give ${wanted}: ${text.slice(0, 300)}`);
    };
    await studio.eval(buildGame(multiple));
    await studio.eval(CLOSE_DOCKS);

    const before = studio.stats().linkBytes;
    await expecting("Piece100001 ", "get_instance_tree", { path: MAP, maxDepth: 2 });
    const treeBytes = studio.stats().linkBytes - before;

    await expecting("Piece100001 ", "get_descendants", { path: MAP });
    const page = await medianOf(RUNS, (run) => {
      const offset = 1000 * (run + 1);
      return timed(() => expecting(`Piece${100_001 + offset} `, "get_descendants", { path: MAP, offset }));
    });

    const edit = await medianOf(RUNS, async (run) => {
      const edits = [{ oldText: longLine(500 + run), newText: `-- edit ${run}` }];
      const took = await timed(() => client.ok("edit_script", { path: LONG_SCRIPT, edits }));
      const source = await studio.eval<string>(`return game.${LONG_SCRIPT}.Source`);
      if (source.split("\n")[499 + run] !== `-- edit ${run}`) throw new Error("The edit is not in the script.");
      return took;
    });
    return { page, edit, treeBytes };
  });
}

export async function tenfold(): Promise<Row[]> {
  const [small, large] = [await costsAt(1), await costsAt(10)];
  const row = (what: string, cost: keyof Costs, unit: typeof ms): Row => ({
    what: `${what}, at 100,000 instances and 3,000 scripts`,
    measured: unit(large[cost]),
    baseline: `at a tenth: ${unit(small[cost])}`,
    result: times(large[cost] / small[cost]),
    target: "at most 2×",
    met: large[cost] <= 2 * small[cost],
  });
  return [
    row("a later page of `get_descendants`", "page", ms),
    row("an edit of one line", "edit", ms),
    row("the link's bytes for a tree two levels deep", "treeBytes", bytes),
  ];
}
