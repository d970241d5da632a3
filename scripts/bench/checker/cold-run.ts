// Checks the place in a JSON file with a new worker, writes to some of its scripts, and prints what that cost.
// It is a process of its own, so that its CPU time and memory are the checker's.

import { readFileSync } from "node:fs";
import { Analysis } from "../../../src/analysis/client.ts";
import type { TreeNode } from "../../../src/analysis/tree.ts";

export interface Cost {
  lines: number;
  cpuMs: number;
  megabytes: number;
  writesMs: number[];
}

const WRITES = 200;

const nodes: TreeNode[] = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const cpuMs = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const before = { cpuMs: cpuMs(), bytes: process.memoryUsage.rss() };
const place = new Analysis({ seconds: 600 }).open({
  load: async () => nodes,
  answer: async ({ names }) => ({ unusedNames: names }),
});
await place.findings("game");
const megabytes = (process.resourceUsage().maxRSS * 1024 - before.bytes) / 2 ** 20;
const cost: Cost = { lines: 0, cpuMs: cpuMs() - before.cpuMs, megabytes, writesMs: [] };

const scripts = nodes.filter(({ source }) => source);
for (const { source = "" } of scripts) cost.lines += source.split("\n").length;
for (let write = 0; write < WRITES; write++) {
  const script = scripts[Math.floor((write * scripts.length) / WRITES)] as TreeNode;
  const started = cpuMs();
  await place.change({ put: [{ ...script, source: `print(${write});\n${script.source}` }] }, [script.id]);
  cost.writesMs.push(cpuMs() - started);
}
console.log(JSON.stringify(cost));
