import { once } from "node:events";
import { expect } from "vitest";
import { LINKS, mark, marks, test } from "./fixture.ts";
import { until } from "./rig.ts";

const FOREVER = { code: `${mark("Began")} while true do task.wait() end`, timeoutSeconds: 600 };

for (const [signal, link, options] of [
  ["SIGTERM", ...LINKS[0]],
  ["SIGINT", ...LINKS[0]],
  ["SIGKILL", ...LINKS[0]],
  ["SIGKILL", ...LINKS[1]],
]) {
  test(`${link}: a primary that gets ${signal} does not keep the edit lock`, async ({ rig }) => {
    const primary = await rig.join("first");
    const [heir, studio] = await Promise.all([rig.join(), rig.open(options)]);
    await rig.windows(1);
    primary.call("run_luau", FOREVER).catch(() => {});
    await until(() => marks(studio, "Began"));
    const blocked = await heir.call("run_luau", { code: "return 1", timeoutSeconds: 0.3 });
    expect(blocked.error).toMatch(/never ran.*run_luau from first/);
    primary.child.kill(signal);
    expect((await once(primary.child, "exit"))[0]).toBe(signal === "SIGKILL" ? null : 0);
    expect((await heir.call("run_luau", { code: "return 1", timeoutSeconds: 40 })).json?.returned).toEqual([1]);
  });
}

for (const [role, signal] of [
  ["primary", "SIGKILL"],
  ["proxy", "SIGKILL"],
  ["primary", "SIGTERM"],
]) {
  test(`a ${role} that gets ${signal} during run_playtest leaves no playtest running`, async ({ rig }) => {
    const servers = [await rig.join(), await rig.join()];
    const owner = servers[role === "primary" ? 0 : 1];
    const studio = await rig.open();
    await rig.windows(1);
    owner
      .call("run_playtest", { mode: "run", serverCode: `print("playing") task.wait(600)`, timeoutSeconds: 600 })
      .catch(() => {});
    await until(() => studio.output().some(({ text }) => text === "playing"));
    owner.child.kill(signal);
    await until(() => studio.stats().models.length === 1);
    expect(studio.stats().models).toEqual(["edit"]);
  });
}
