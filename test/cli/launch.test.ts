import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { launchCommand } from "../../src/host/launch.ts";
import { sandbox } from "./sandbox.ts";

test.for([
  ["Homebrew", "brew/Cellar/node@22/22.1.0/bin/node", "brew/opt/node@22", "/bin/node"],
  ["Snap", "snap/node/9123/bin/node", "snap/node/current", "/bin/node"],
  ["Scoop", "scoop/apps/nodejs/22.1.0/node", "scoop/apps/nodejs/current", "/node"],
  ["fnm", "fnm/node-versions/v22.1.0/installation/bin/node", "fnm/aliases/default", "/bin/node"],
  ["a link on PATH", "nix/store/abc-nodejs-22.1.0/bin/node", "profile", "/bin/node"],
])("the command that setup writes survives an upgrade under %s", ([, real, link, rest]) => {
  const box = sandbox();
  const linkTo = (target: string, name: string) => {
    mkdirSync(dirname(box.path(name)), { recursive: true });
    symlinkSync(target, box.path(name));
  };
  const execPath = box.write(real, "");
  linkTo(execPath.slice(0, -rest.length), link);
  linkTo(box.write(".pnpm/nikmcp@0.1.0/nikmcp.js", ""), "global/nikmcp.js");
  // Another Node comes first on PATH.
  const PATH = [dirname(box.write("other/node", "")), box.path("profile/bin")].join(":");
  const argv = [execPath, box.path("global/nikmcp.js")];
  vi.stubGlobal("process", { ...process, execPath, argv0: "node", argv, env: { PATH } });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(launchCommand()).toEqual([box.path(link + rest), argv[1]]);
});
