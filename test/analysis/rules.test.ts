import { describe, expect, test } from "vitest";
import { RULES } from "../../src/analysis/rules/index.ts";
import { open } from "./places.ts";

describe.each(RULES)("$name", ({ name, severity, flagged, silent }) => {
  test.each(flagged)("flags %j", (example, message) => {
    const lines = open(example).lines();
    expect(lines.filter((line) => line.endsWith(`[${name}]`)).join("\n"), lines.join("\n")).toContain(message);
    expect(lines.filter((line) => !line.endsWith(`[${name}]`) && !line.includes(": note: "))).toEqual([]);
  });

  test.each(silent)("leaves %j", (example) => {
    const lines = open(example).lines();
    expect(lines.filter((line) => line.endsWith(`[${name}]`) || !line.includes(": note: "))).toEqual([]);
  });

  test("reaches its severity", () => {
    expect(flagged.flatMap(([example]) => open(example).lines()).join("\n")).toContain(`: ${severity}: `);
  });
});
