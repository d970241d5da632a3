import { expect, test } from "vitest";
import { checkRunModes } from "../../src/doctor/machine-checks.ts";
import { sandbox } from "../cli/sandbox.ts";

test.for([
  ["win32", "AppData/Local/Roblox"],
  ["darwin", "Library/Roblox"],
  ["linux", ".wine/drive_c/users/ann/AppData/Local/Roblox"],
] as const)("doctor reads Load User Plugins In Run Modes from Studio's file on %s", ([platform, folder]) => {
  const { home, write } = sandbox();
  const level = () => checkRunModes({ platform, home, env: { MCP_PLUGINS_DIR: home } })[0].level;
  expect(level()).toBe("unknown");
  for (const [value, expected] of [
    ["false", "warn"],
    ["true", "ok"],
  ]) {
    const setting = `<bool name="Other">true</bool>\r\n<bool name="LoadUserPluginsInRunModes">${value}</bool>`;
    write(
      `${folder}/GlobalSettings_13.xml`,
      `<roblox><Item class="Studio"><Properties>${setting}</Properties></Item></roblox>`,
    );
    expect(level()).toBe(expected);
  }
});
