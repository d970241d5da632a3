// Finding Roblox Studio's executable, and starting it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../errors.ts";
import { userPath } from "./config.ts";
import { UserError } from "./errors.ts";
import { namesIn } from "./files.ts";
import { localAppData, type Machine } from "./machine.ts";
import { ifExpanded } from "./unexpanded.ts";

const NAME_IT = "The user can open the place by hand, or set NIKMCP_STUDIO to the full path of Studio's executable.";

/** Each update gets a folder of its own, and old ones may stay. One that is still downloading does not run. */
function newestOnWindows(machine: Machine): string | undefined {
  const versions = join(localAppData(machine), "Roblox", "Versions");
  const programs = namesIn(versions).flatMap((version) => {
    const names = namesIn(join(versions, version));
    const whole = names.includes("AppSettings.xml") && !names.some((name) => name.endsWith(".crdownload"));
    return whole && names.includes("RobloxStudioBeta.exe") ? join(versions, version, "RobloxStudioBeta.exe") : [];
  });
  return programs.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}

function onMac({ home }: Machine): string | undefined {
  const program = "Applications/RobloxStudio.app/Contents/MacOS/RobloxStudio";
  return [join("/", program), join(home, program)].find((file) => existsSync(file));
}

export function findStudio(machine: Machine): string {
  const named = ifExpanded("NIKMCP_STUDIO", machine.env.NIKMCP_STUDIO);
  if (named) return /^~[\\/]/.test(named) ? userPath(named) : named;
  const { platform } = machine;
  const found = platform === "win32" ? newestOnWindows(machine) : platform === "darwin" ? onMac(machine) : undefined;
  if (found) return found;
  throw new UserError(`Found no Roblox Studio on this machine. ${NAME_IT}`);
}

export interface StartedStudio {
  /** How it ended, if that was badly. A clean exit says nothing: it may have handed over to a newer version. */
  failure(): string | undefined;
}

/** Studio outlives this process, and nothing here ever ends it. */
export async function startStudio(program: string, args: string[], { env }: Machine): Promise<StartedStudio> {
  const { ROBLOX_API_KEY: _, ...withoutKey } = env;
  try {
    // Studio logs to its stdout, and ours carries MCP.
    const child = spawn(program, args, { detached: true, stdio: "ignore", env: withoutKey });
    await once(child, "spawn");
    child.unref();
    return { failure: () => child.signalCode ?? (child.exitCode ? `exit code ${child.exitCode}` : undefined) };
  } catch (error) {
    // Deno's own message names the flag that it lacks.
    throw new UserError(`Cannot start ${program}: ${describeError(error)}. ${NAME_IT}`);
  }
}
