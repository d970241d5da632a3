// Usage: npm run exe [-- [--this-node] TARGET…]. Packs what `npm run build` left in dist/ into release/.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { notice } from "./notices.ts";
import { compress } from "./release/archive.ts";
import { fetchBase } from "./release/base.ts";
import { packMcpb } from "./release/mcpb.ts";
import { isSigned } from "./release/signature.ts";
import { stripped } from "./release/strip.ts";
import { executableOf, HOST, nameOf, TARGETS, type Target, targetNamed } from "./release/targets.ts";

const SIGNING =
  "Build it on a Mac. On Linux, put codesign from conda-forge's sigtool on PATH and set CODESIGN_ALLOCATE: see docs/releasing.md.";

function bake(target: Target, hostNode: string, base: string): void {
  const file = executableOf(target);
  rmSync(file, { force: true });
  const scratch = mkdtempSync(join(tmpdir(), "nikmcp-base-"));
  try {
    const words = ["--import", "tsx", "scripts/release/bake.ts", nameOf(target), stripped(target, base, scratch)];
    execFileSync(hostNode, words, { stdio: "inherit" });
  } finally {
    rmSync(scratch, { recursive: true });
  }
  chmodSync(file, 0o755);
  // pkg exits with 0 even when it could not sign.
  if (target.platform === "macos" && !isSigned(readFileSync(file))) {
    rmSync(file);
    console.error(`${file} could not be signed, so it was removed. ${SIGNING}`);
    process.exitCode = 1;
  } else compress(target);
}

function writeNotices(node: string): void {
  const places = [join(dirname(node), "LICENSE"), join(dirname(node), "../LICENSE")];
  // The repack for Windows leaves Node's licence out.
  const licence = places.find(existsSync) ?? join(dirname(fetchBase(targetNamed("linux-x64"))), "../LICENSE");
  const notices = readFileSync("dist/THIRD-PARTY-NOTICES.txt", "utf8");
  writeFileSync("release/THIRD-PARTY-NOTICES.txt", notices + notice("Node.js", readFileSync(licence, "utf8")));
}

function writeChecksums(): void {
  const files = readdirSync("release").filter((name) => name !== "SHA256SUMS");
  const sum = (name: string): string =>
    createHash("sha256")
      .update(readFileSync(`release/${name}`))
      .digest("hex");
  const lines = files.sort().map((name) => `${sum(name)}  ${name}\n`);
  writeFileSync("release/SHA256SUMS", lines.join(""));
  process.stdout.write(lines.join(""));
}

function release(): void {
  const { values, positionals } = parseArgs({ options: { "this-node": { type: "boolean" } }, allowPositionals: true });
  const thisNode = values["this-node"];
  const names = positionals.length > 0 ? positionals : [...(thisNode ? [HOST] : TARGETS.map(nameOf)), "mcpb"];
  const targets = names.filter((name) => name !== "mcpb").map(targetNamed);
  if (thisNode && targets.some((target) => nameOf(target) !== HOST)) throw new Error(`This Node builds only ${HOST}.`);

  mkdirSync("release", { recursive: true });
  copyFileSync("dist/NikMCP.rbxmx", "release/NikMCP.rbxmx");
  if (names.includes("mcpb")) writeFileSync("release/nikmcp.mcpb", packMcpb());
  if (targets.length > 0) {
    const baseFor = (target: Target): string => (thisNode ? process.execPath : fetchBase(target));
    const hostNode = baseFor(targetNamed(HOST));
    for (const target of targets) bake(target, hostNode, baseFor(target));
    writeNotices(hostNode);
  }
  writeChecksums();
}

try {
  release();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
