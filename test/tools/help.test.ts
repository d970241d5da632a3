import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { listTool } from "../../src/tools/input/schema.ts";
import { TOOLS } from "../../src/tools/registry.ts";
import { sandbox } from "../cli/sandbox.ts";

const helpOf = ({ help, argumentHelp = {} }) => [...(help ? [help] : []), ...Object.values(argumentHelp)];

test("longer help is in the reference, and no client is sent it", () => {
  const reference = readFileSync("docs/tools.md", "utf8");
  expect(TOOLS.flatMap(helpOf).length).toBeGreaterThan(10);
  for (const tool of TOOLS) {
    for (const text of helpOf(tool)) {
      expect(reference).toContain(text);
      expect(JSON.stringify(listTool(tool))).not.toContain(JSON.stringify(text).slice(1, -1));
    }
  }
});

test("nikmcp tools TOOL prints it below the argument's description", async () => {
  const { out } = await sandbox().run(["tools", "upload_asset"]);
  expect(out).toMatch(/filePath +string +in the workspace folder\n +At most 20 MB\./);
});
