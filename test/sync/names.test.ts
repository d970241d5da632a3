import fc from "fast-check";
import { expect, test } from "vitest";
import { Layout } from "../../src/sync/layout.ts";
import { folded, readFileName } from "../../src/sync/names.ts";
import { namesIn, pathBelow } from "../../src/text/path.ts";

const pieces = [
  "",
  ".",
  "..",
  "/",
  "\\",
  " ",
  "%",
  "41",
  "2E",
  "~",
  "2",
  "init",
  "CON",
  "nul",
  "a",
  "A",
  "é",
  "e\u0301",
];
const marks = [".server", ".client", ".local", ".plugin", ".luau", ".lua", ":", '"', "\n", "ß", "SS", "😀"];
const name = fc.array(fc.constantFrom(...pieces, ...marks), { maxLength: 3 }).map((parts) => parts.join(""));
const script = fc.record({
  names: fc.array(name, { minLength: 1, maxLength: 3 }),
  ordinal: fc.integer({ min: 1, max: 3 }),
  className: fc.constantFrom("Script", "LocalScript", "ModuleScript"),
  init: fc.boolean(),
});

test("any names give files that every system can hold, that never collide, and that read back", () => {
  const scripts = fc.uniqueArray(script, {
    selector: ({ names, ordinal }) => JSON.stringify([names, ordinal]),
    size: "medium",
  });
  fc.assert(
    fc.property(scripts, (all) => {
      const layout = new Layout([], []);
      const files = all.map((one) => layout.claim(one, one.className, one.init));
      expect(files.map((file) => readFileName(file))).toEqual(all.map((one) => ({ ...one })));
      expect(new Set(files.map(folded)).size).toBe(files.length);
      for (const part of files.flatMap((file) => file.split("/"))) {
        expect(part).not.toMatch(/^$|^[. ]|[. ]$|[<>:"\\|?*\p{Cc}]|^(con|nul) *(\.|$)/iu);
      }
    }),
    { seed: 8, numRuns: 500 },
  );
});

test("a path gives back the names that it was made of", () => {
  fc.assert(
    fc.property(fc.array(name), (names) => {
      expect(namesIn(pathBelow("game.Workspace@k1a", names))).toEqual(["Workspace", ...names]);
    }),
    { seed: 8 },
  );
});
