import { expect, test } from "vitest";
import { runSequences } from "./model/run.ts";

test("random sequences of two clients and the user lose no text, and each reply agrees with the place", async () => {
  const failures: string[] = [];
  await runSequences(1, 25, (report) => failures.push(report));
  expect(failures).toEqual([]);
}, 240_000);
