import { parseArgs } from "node:util";
import { runSequences } from "./run.ts";

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, count: { type: "string", default: "2000" } },
});
const [seed, count, started] = [Number(values.seed), Number(values.count), Date.now()];
const failures = await runSequences(seed, count);
for (const failure of failures) console.log(`${failure}\n`);
console.log({ seed, count, failed: failures.length, seconds: Math.round((Date.now() - started) / 1000) });
process.exitCode = failures.length > 0 ? 1 : 0;
