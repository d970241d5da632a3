import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { HOST, nameOf, type Target } from "./targets.ts";

/**
 * The Node binary to inject into: for Linux a copy in `folder`, without its 18 MB of symbols. This must come first,
 * since stripping the finished executable makes it crash.
 */
export function stripped(target: Target, base: string, folder: string): string {
  if (target.platform !== "linux") return base;
  const copy = join(folder, nameOf(target));
  // GNU's strip knows only the processor that it was built for.
  const program = nameOf(target) === HOST ? "strip" : "llvm-strip";
  try {
    execFileSync(program, ["-o", copy, base], { stdio: "inherit" });
  } catch (error) {
    throw new Error(`${nameOf(target)} needs ${program} on PATH: ${(error as Error).message}`);
  }
  return copy;
}
