// A checkpoint of a large place, a comparison with it, and a restore.

import { setTimeout as sleep } from "node:timers/promises";
import { addInstances } from "./large-place.ts";
import { FRAME_MS, inSession, ms, percentile, type Row, timed, times } from "./measure.ts";

const TEN_CHANGES = `
  for index = 1, 5 do
    workspace["District" .. index].House2.Door:Destroy()
    workspace["District" .. index].House3.Door.Transparency = 0.5
  end`;

interface Costs {
  milliseconds: Map<string, number>;
  /** Luau's heap for each instance, of the first checkpoint and of a second. */
  bytes: [number, number];
  stretches: number[];
}

function costsAt(instances: number): Promise<Costs> {
  const all: number[] = [];
  return inSession({ studio: { fps: 60, onStretch: (length) => all.push(length) } }, async ({ client, studio }) => {
    await studio.eval(addInstances(instances));
    const [milliseconds, stretches] = [new Map<string, number>(), [] as number[]];
    const measure = async (tool: string, expected: string): Promise<void> => {
      all.length = 0;
      const took = await timed(async () => {
        let { text, json } = await client.call(tool);
        // A long call is handed back unfinished.
        const requestId = json?.requestId;
        while (json?.state === "running") {
          await sleep(100);
          ({ text, json } = await client.call("get_request_status", { requestId }));
        }
        if (!text.includes(expected)) throw new Error(`${tool} did not answer with ${expected}: ${text}`);
      });
      milliseconds.set(tool, took);
      stretches.push(...all.filter((one) => one > 1));
    };
    const empty = studio.liveKilobytes();
    await measure("create_checkpoint", '"checkpoint"');
    const withOne = studio.liveKilobytes();
    await client.ok("run_luau", { code: TEN_CHANGES });
    await measure("get_changes", "10 changes");
    await measure("restore_checkpoint", '"reverted":10');
    const each = (kilobytes: number): number => Math.round((kilobytes * 1024) / instances);
    return { milliseconds, stretches, bytes: [each(withOne - empty), each(studio.liveKilobytes() - withOne)] };
  });
}

export async function checkpoints(): Promise<Row[]> {
  const [small, large] = [await costsAt(10_000), await costsAt(100_000)];
  const longest = large.stretches.reduce((a, b) => Math.max(a, b));
  return [
    ...[...large.milliseconds].map(([tool, many]): Row => {
      const few = small.milliseconds.get(tool) ?? NaN;
      return {
        what: `\`${tool}\` at 100,000 instances${tool === "create_checkpoint" ? "" : ", with ten changes"}`,
        measured: ms(many),
        baseline: `at 10,000: ${ms(few)}`,
        result: times(many / few),
        target: "at most 12×",
        met: many <= 12 * few,
      };
    }),
    {
      what: "stretches in which checkpoints hold Studio's thread, 99th percentile",
      measured: ms(percentile(large.stretches, 0.99)),
      baseline: `two frames: ${ms(2 * FRAME_MS)}`,
      result: `longest of ${large.stretches.length.toLocaleString("en-US")}: ${ms(longest)}`,
      target: "at most two frames",
      met: longest <= 2 * FRAME_MS,
    },
    {
      what: "a checkpoint's memory in the plugin, for each instance",
      measured: `${large.bytes[0]} bytes`,
      result: `a further one: ${large.bytes[1]} bytes`,
      target: "under 1,000 bytes",
      met: large.bytes[0] < 1000,
    },
  ];
}
