import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shortDiff } from "../../src/text/diff.ts";
import { Draft } from "../../src/text/draft.ts";
import { insertLines, replaceLines, replaceText } from "../../src/text/draft-edits.ts";
import { splitLines } from "../../src/text/lines.ts";
import { toSplices } from "../../src/text/splices.ts";

const piece = fc.string({ unit: fc.constantFrom("a", "b", "\n", "é", "😀", "😁", " "), maxLength: 6 });
/** Up to several blocks long, with lines that can be told apart. */
const script = fc
  .tuple(piece, fc.constantFrom(0, 1, 3, 900), piece)
  .map(
    ([head, lines, tail]) => head + Array.from({ length: lines }, (_, at) => `local v${at} = "😀"\n`).join("") + tail,
  );
const step = fc.record({
  kind: fc.constantFrom("text", "all", "insert", "lines"),
  at: fc.nat(),
  size: fc.nat(40),
  newText: piece,
});

function withLines(text, start, count, newText) {
  const lines = splitLines(text).toSpliced(start, count, ...splitLines(newText));
  const ended = text === "" ? newText.endsWith("\n") : text.endsWith("\n");
  return lines.join("\n") + (lines.length > 0 && (ended || lines.at(-1) === "") ? "\n" : "");
}

/** The step on a draft, and what it should give, worked out on the plain text. Nothing if it should be refused. */
function interpret(text, { kind, at, size, newText }) {
  const total = splitLines(text).length;
  if (kind === "insert") {
    const line = at % (total + 1);
    return [(draft) => insertLines(draft, line + 1, newText), withLines(text, line, 0, newText || "\n")];
  }
  if (kind === "lines") {
    const [start, count] = [at % (total || 1), (size % 3) + 1];
    const expected = start + count > total ? undefined : withLines(text, start, count, newText);
    return [(draft) => replaceLines(draft, start + 1, start + count, newText), expected];
  }
  const characters = [...text];
  const oldText =
    characters
      .slice(at % (characters.length || 1))
      .slice(0, size + 1)
      .join("") || "x";
  const first = text.indexOf(oldText);
  const refused = first === -1 || (kind === "text" && text.includes(oldText, first + 1));
  return [
    (draft) => replaceText(draft, oldText, newText, kind === "all"),
    refused ? undefined : text.split(oldText).join(newText),
  ];
}

test("edits of a draft give what edits of the plain text do, and its splices and diffs lead there", () => {
  const property = fc.property(script, fc.array(step, { maxLength: 25, size: "max" }), (original, steps) => {
    const start = Draft.of(original);
    let draft = start;
    for (const one of steps) {
      const [edit, expected] = interpret(draft.text, one);
      if (expected === undefined) {
        expect(() => edit(draft)).toThrow();
        continue;
      }
      const edited = edit(draft);
      expect([edited.text, edited.lines]).toEqual([expected, splitLines(expected).length]);
      const diff = shortDiff(edited.differencesFrom(draft));
      const whole = draft.text.endsWith("\n") && expected.endsWith("\n") && !/…|^Too many/.test(diff);
      if (whole && diff !== "") expect(applyPatch(draft.text, `--- a\n+++ b\n${diff}\n`)).toBe(expected);
      draft = edited;
    }
    let bytes = Buffer.from(original);
    for (const [from, to, text] of draft.differencesFrom(start).flatMap(toSplices).reverse()) {
      bytes = Buffer.concat([bytes.subarray(0, from), Buffer.from(text), bytes.subarray(to)]);
    }
    expect(bytes.toString()).toBe(draft.text);
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});
