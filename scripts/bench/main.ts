// Measures each figure of docs/performance.md beside its baseline, and prints that page's table.

import { cpus } from "node:os";
import { batch, proxy, read, takeover } from "./calls.ts";
import { edits } from "./edits.ts";
import { grep, scale } from "./large-place.ts";
import type { Row } from "./measure.ts";
import { growth, idle, listing, start } from "./process.ts";

const BENCHMARKS: Record<string, () => Promise<Row[]>> = {
  start,
  idle,
  growth,
  read,
  proxy,
  batch,
  edits,
  grep,
  scale,
  takeover,
  listing,
};

const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Valid: ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}

console.log(`Studio is simulated. Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}.\n`);
console.log("| What | Measured | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|");
for (const [name, run] of Object.entries(BENCHMARKS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  for (const { what, measured, baseline = "", result = "", target, met } of await run()) {
    console.log(`| ${[what, measured, baseline, result, target, met ? "yes" : "**no**"].join(" | ")} |`);
  }
}
