import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

type Files = Record<string, string | Buffer | object>;

/** An object is written as JSON. */
export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isJson = typeof content === "object" && !Buffer.isBuffer(content);
    writeFileSync(join(folder, name), isJson ? JSON.stringify(content) : content);
  }
  return folder;
}

export const folderWith = (files: Files) =>
  writeFiles(realpathSync(mkdtempSync(join(process.env.NIKMCP_TEST_SCRATCH ?? tmpdir(), "project-"))), files);
