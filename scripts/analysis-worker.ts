import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { generateApi } from "./api/generate.ts";
import { packedModule } from "./packed.ts";

/** Writes the checker's worker as a text, with the API table inside. Returns the files that it was made from. */
export async function generateWorker(): Promise<string[]> {
  await generateApi();
  const { outputFiles, metafile } = await build({
    entryPoints: ["src/analysis/worker/main.ts"],
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    write: false,
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync("src/generated/worker.ts", packedModule("WORKER_SOURCE", outputFiles[0]?.text ?? ""));
  return Object.keys(metafile.inputs);
}
