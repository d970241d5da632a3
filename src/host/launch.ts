import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";

/** deno.json's tasks grant the same. */
export const DENO_PERMISSIONS = ["net", "read", "write", "env", "sys", "run"].map((name) => `--allow-${name}`);

/** A folder that is named for a version, a snap's revision, or one shell's session under fnm. */
const PASSING = /\d+\.\d+|^\d+(_\d+)?$/;
const passingParts = (path: string): number => path.split(/[\\/]/).filter((part) => PASSING.test(part)).length;

/**
 * Package managers keep a program in a folder that an upgrade deletes, and a link to it that stays. Of the known
 * paths to this very file, gives the one that names the fewest versions.
 */
function lastingPath(file: string, invokedAs: string): string {
  const real = realpathSync(file);
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, basename(invokedAs)));
  const links = [
    real.replace(/\/Cellar\/([^/]+)\/[^/]+/, "/opt/$1"),
    // Snap and Scoop.
    real.replace(/([\\/](?:snap|apps)[\\/][^\\/]+[\\/])[^\\/]+/, "$1current"),
    real.replace(/node-versions([\\/])[^\\/]+[\\/]installation/, "aliases$1default"),
    invokedAs,
    ...onPath,
  ];
  return links
    .filter((link) => isAbsolute(link) && existsSync(link) && realpathSync(link) === real)
    .reduce((best, link) => (passingParts(link) < passingParts(best) ? link : best), real);
}

/** The words that start this copy of nikmcp from any folder, with no shell and no PATH. */
export function launchCommand(): [string, ...string[]] {
  const { execPath, argv, argv0, versions } = process;
  const program = lastingPath(execPath, isAbsolute(argv0) ? argv0 : basename(execPath));
  if (!versions.deno && process.getBuiltinModule?.("node:sea")?.isSea()) return [program];
  const script = lastingPath(argv[1] ?? ".", argv[1] ?? ".");
  return versions.deno ? [program, "run", ...DENO_PERMISSIONS, script] : [program, script];
}
