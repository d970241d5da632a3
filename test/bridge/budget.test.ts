import { expect } from "vitest";
import { pass } from "../plugin/dock/user.ts";
import { test } from "./fixture.ts";
import { until } from "./rig.ts";

test("while Studio refuses HTTP for its rate limit the plugin backs off and says why, then recovers", async ({
  rig,
}) => {
  const { call } = await rig.join();
  const studio = await rig.open({ websocket: false });
  const [{ id }] = await rig.windows(1);
  studio.setQuirks({ requestsPerMinute: 0 });
  // Which of the two depends on whether a poll was already being held.
  expect((await call("run_luau", { code: "return 1", studio: id, timeoutSeconds: 1 })).error).toMatch(
    /may have applied|never ran/,
  );
  await pass(studio, 30);
  expect(studio.output().filter(({ text }) => text.includes("rate limit"))).toHaveLength(1);
  // Without backing off it would have tried every second.
  expect(studio.stats().rateLimited).toBeLessThan(20);
  studio.setQuirks({ requestsPerMinute: 500 });
  studio.advance(5);
  await rig.windows(1);
  expect((await call("run_luau", { code: "return 2", studio: id })).json.returned).toEqual([2]);
});

test("a minute's search of a whole range stays under 400 requests, and reaches every port", async ({ rig }) => {
  const asked = new Map(rig.ports.map((port) => [port, 0]));
  for (const port of rig.ports) {
    await rig.occupy(port, (_, response) => {
      asked.set(port, asked.get(port) + 1);
      response.end("{}");
    });
  }
  const range = { first: rig.port, count: rig.ports.length - 1, fallback: rig.ports.at(-1) };
  const studio = await rig.open({ ports: rig.ports, settings: new Map([["NikMCP_PortRange", range]]) });
  const started = performance.now();
  await pass(studio, 60);
  const minutes = 1 + (performance.now() - started) / 60_000;
  await until(() => Math.min(...asked.values()) > 1);
  expect([...asked.values()].reduce((sum, count) => sum + count)).toBeLessThan(400 * minutes);
});

test("after a minute the search backs off, and still finds a server where one would start", async ({ rig }) => {
  // Another bridge has the first port, so a server takes the second.
  await rig.occupy(rig.port, (_, response) => response.end("{}"));
  const range = { first: rig.port, count: 20, fallback: 38741 };
  const studio = await rig.open({ ports: rig.ports, settings: new Map([["NikMCP_PortRange", range]]) });
  const requestsPerMinute = async () => {
    const before = studio.stats().requests;
    const seconds = await pass(studio, 30);
    return ((studio.stats().requests - before) * 60) / seconds;
  };
  await pass(studio, 10);
  const atFirst = await requestsPerMinute();
  await pass(studio, 22);
  const later = await requestsPerMinute();
  expect(later).toBeLessThan(Math.min(100, atFirst * 0.75));

  let asked = 0;
  await rig.occupy(rig.ports[1], (request) => {
    asked++;
    request.socket.destroy();
  });
  await pass(studio, 10);
  await until(() => asked > 1);
});
