import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { Pace } from "../../src/text/pace.ts";
import { compilePattern } from "../../src/text/pattern.ts";
import { Scanner } from "../../src/text/regex-scan.ts";

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(
      "a",
      "b",
      "É",
      ".",
      "(?s:.)",
      "[ab]",
      "[^a]",
      "\\w",
      "\\s",
      "^",
      "$",
      "\\b",
      "\\B",
      "\\A",
      "\\z",
      "😀",
      "",
    ),
    fc.tuple(tie("expression"), tie("expression")).map((parts) => parts.join("")),
    fc.tuple(tie("expression"), tie("expression")).map((parts) => `(${parts.join("|")})`),
    fc
      .tuple(tie("expression"), fc.constantFrom("*", "+", "?", "*?", "+?", "{2}", "{1,2}"))
      .map(([inner, times]) => `(${inner})${times}`),
  ),
}));
const subject = fc.string({ unit: fc.constantFrom("a", "b", "A", "é", " ", "\n", "😀"), maxLength: 12 });

function scannerFor(source, flags = RE2JS.MULTILINE) {
  const compiled = RE2JS.compile(source, flags);
  return [new Scanner(compiled.re2().prog, compiled.groupCount()), compiled];
}

test("the scanner finds the matches and groups that re2js does", () => {
  const property = fc.property(expression, subject, fc.boolean(), (source, text, caseless) => {
    const [scanner, compiled] = scannerFor(source, RE2JS.MULTILINE | (caseless ? RE2JS.CASE_INSENSITIVE : 0));
    const expected = [];
    for (const matcher = compiled.matcher(text); matcher.find(); ) {
      const groups = Array.from({ length: compiled.groupCount() + 1 }, (_, group) => group);
      expected.push(groups.flatMap((group) => [matcher.start(group), matcher.end(group)]));
    }
    expect([...scanner.scan(text)]).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("a pattern that looks to the end of the text for each match takes steps in proportion to the text", () => {
  const [scanner] = scannerFor("a*b|a");
  const pauses = (length) => [...scanner.scan("a".repeat(length))].filter((match) => !match).length;
  expect(pauses(400_000)).toBeLessThanOrEqual(11 * (pauses(40_000) + 1));
});

test("a slow search lets other work through, and stops at its deadline", async () => {
  const pattern = await compilePattern(".{1000,}x", true, true);
  let served = false;
  setImmediate(() => {
    served = true;
  });
  await expect(pattern.find("a".repeat(2_000_000), new Pace(0))).rejects.toThrow("out of time");
  await expect(pattern.replace("a".repeat(2_000_000), "", new Pace(0))).rejects.toThrow("out of time");
  expect(served).toBe(true);
});
