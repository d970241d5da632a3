// The verdict of `run_tests` or `run_playtest`, for a person to read.

import { colour, printable } from "./terminal.ts";

interface Problem {
  test?: string;
  context?: string;
  path?: string;
  line?: number;
  source?: string;
  message?: string;
  error?: string;
}

export interface Verdict {
  verdict: string;
  reason?: string;
  note?: string;
  framework?: string;
  passed?: number;
  failed?: number;
  skipped?: number;
  failures?: Problem[];
  moreFailures?: number;
  errors?: Problem[];
  moreErrors?: number;
  checks?: (Problem & { passed: boolean })[];
  steps?: { tool: string; passed: boolean }[];
}

function printProblem({ test, context, path, line, source, message, error }: Problem): void {
  const place = path && (line === undefined ? path : `${path}:${line}`);
  console.log(colour.bold(printable([place, test ?? context].filter(Boolean).join(": "))));
  if (source) console.log(colour.dim(printable(`  > ${source}`)));
  console.log(`${printable(message ?? error ?? "The check returned false or nil.").replace(/^(?=.)/gm, "  ")}\n`);
}

export function printVerdict(verdict: Verdict): void {
  const { failures = [], errors = [], checks = [], steps = [] } = verdict;
  const { framework, passed, failed, skipped, reason, note } = verdict;
  for (const step of steps)
    console.log(`${step.passed ? colour.green("ok  ") : colour.red("FAIL")} ${printable(step.tool)}`);
  for (const problem of [...failures, ...errors, ...checks.filter((check) => !check.passed)]) printProblem(problem);
  const more = verdict.moreFailures ?? verdict.moreErrors;
  if (more) console.log(`… and ${more} more\n`);
  if (note) console.log(printable(note));
  if (framework) console.log(`${framework}: ${passed} passed, ${failed} failed, ${skipped} skipped`);
  const word = verdict.verdict === "passed" ? colour.green("Passed.") : colour.red("Failed.");
  console.log(reason ? `${word} ${printable(reason)}` : word);
}
