import { existsSync } from "node:fs";
import { portsOf } from "../bridge/connection.ts";
import { probePort } from "../bridge/probe.ts";
import { ENGINE_CHECKS } from "../doctor/engine-checks.ts";
import { type Finding, finding } from "../doctor/finding.ts";
import { checkClients, checkNodeOptions, checkPlugin, checkRunModes, checkToken } from "../doctor/machine-checks.ts";
import { playtestChecks } from "../doctor/playtest-checks.ts";
import { checkPorts, foldPorts } from "../doctor/port-checks.ts";
import { checkStudio } from "../doctor/studio-checks.ts";
import { VERSION } from "../generated/version.ts";
import { type Config, loadConfig, type ServeFlags } from "../host/config.ts";
import { UserError } from "../host/errors.ts";
import { type Machine, thisMachine } from "../host/machine.ts";
import { readToken } from "../host/token.ts";
import { printJson, report } from "./terminal.ts";

export interface DoctorFlags extends ServeFlags {
  json?: boolean;
  dir?: string;
  studio?: boolean;
  playtest?: boolean;
  window?: string;
  yes?: boolean;
}

async function checkConnection(flags: DoctorFlags, machine: Machine): Promise<Finding[]> {
  let config: Config;
  try {
    config = loadConfig(flags);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [
      finding("config", "fail", error.message, "Fix it and run doctor again: ports and Studio were not checked."),
    ];
  }
  const { file, home, port, portSource, readOnly } = config;
  const source = existsSync(file) ? file : `There is no ${file}, and none is needed`;
  const tokenFindings = checkToken(home, machine);
  const token = tokenFindings.some(({ level }) => level === "fail") ? undefined : readToken(home);
  const ports = await Promise.all(portsOf(config).map((each) => probePort(each, token)));
  const findings = [
    finding("config", "ok", `${source}. Port ${port} was chosen by ${portSource}.`),
    ...tokenFindings,
    ...checkPorts(flags.json ? ports : foldPorts(ports)),
  ];
  if (!ports.some(({ kind }) => kind === "free" || kind === "nikmcp")) return findings;
  if (flags.studio && readOnly) {
    findings.push(
      finding("engine", "fail", `Not checked: ${file} sets readOnly, and the checks write.`, "Turn it off."),
    );
  }
  const checks = [...ENGINE_CHECKS, ...(flags.playtest ? playtestChecks() : [])];
  const engine = { checks, window: flags.window, agreed: Boolean(flags.yes) };
  return [
    ...findings,
    ...(await checkStudio(config, token !== undefined, flags.studio && !readOnly ? engine : undefined)),
  ];
}

/** A report that is meant for pasting should not give away the user's name. */
function anonymous({ message, remedy, ...rest }: Finding, { home }: Machine): Finding {
  const hide = (text: string): string => (home.length > 1 ? text.replaceAll(home, "~") : text);
  return { ...rest, message: hide(message), ...(remedy !== undefined && { remedy: hide(remedy) }) };
}

export async function doctor(given: DoctorFlags): Promise<void> {
  const flags = { ...given, studio: Boolean(given.studio || given.playtest) };
  const machine = thisMachine();
  const { versions, platform, arch } = process;
  const runtime = versions.deno ? `Deno ${versions.deno}` : `Node ${versions.node}`;
  const findings = [
    finding("nikmcp", "ok", `${VERSION} on ${platform}-${arch}, ${runtime}.`),
    checkNodeOptions(machine),
    ...checkPlugin(machine, flags.dir),
    ...checkRunModes(machine),
    ...checkClients(machine),
    ...(await checkConnection(flags, machine)),
  ].map((each) => (flags.studio ? anonymous(each, machine) : each));

  const count = (level: Finding["level"]): number => findings.filter((each) => each.level === level).length;
  if (count("fail") > 0) process.exitCode = 1;
  if (flags.json) return printJson({ ok: count("fail") === 0, checks: findings });
  for (const { check, level, message, remedy } of findings) {
    report(level, check.startsWith("port ") ? message : `${check}: ${message}`, remedy);
  }
  console.log(`\nFailures: ${count("fail")}. Warnings: ${count("warn")}.`);
}
