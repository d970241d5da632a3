import * as z from "zod";
import { DEFAULT_WIDTH, takeScreenshot } from "../../playtest/screenshot.ts";
import { chooseContext, hasClient, naming } from "../context.ts";
import { durationSeconds, instancePath, positive, triple, word } from "../input/fields.ts";
import { Detailed } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

const TOP_ENTRIES = 15;
const SAMPLE_SECONDS = { stats: 1, scripts: 2, memory: 0, scene: 0 };

export const captureViewport = defineTool({
  name: "capture_viewport",
  description:
    "A PNG of the viewport: the client's in a playtest, else the editor's. " +
    "focusPath, position and lookAt move the camera for this picture only.",
  kind: "read",
  core: true,
  experimental: true,
  scope: "window",
  input: {
    focusPath: instancePath.optional(),
    position: triple.optional(),
    lookAt: triple.optional(),
    maxWidth: positive.default(DEFAULT_WIDTH),
  },
  async run({ focusPath: focus, position, lookAt, maxWidth }, call) {
    const context = await chooseContext(call, hasClient(call) ? "client" : "edit");
    const { picture, size, viewport } = await takeScreenshot(call, context, { focus, position, lookAt }, maxWidth);
    if (size[0] !== viewport[0]) {
      call.notes.add(
        `Multiply its pixels by ${Number((viewport[0] / size[0]).toFixed(3))} for get_ui's and the mouse's.`,
      );
    }
    return new Detailed({ ...naming(call, context), size, viewport }, { pictures: [picture] });
  },
});

export const setDevice = defineTool({
  name: "set_device",
  description: 'Studio\'s device simulator. device is an id or name from list, or "default" to turn it off.',
  kind: "write",
  experimental: true,
  scope: "window",
  input: {
    device: word.optional(),
    orientation: z.enum(["Portrait", "LandscapeLeft", "LandscapeRight"]).optional(),
    list: z.boolean().default(false),
  },
  async run(args, call) {
    const context = await chooseContext(call, hasClient(call) ? "client" : "edit");
    const { current, orientation, devices } = await call.ask("device", args, { context });
    return {
      ...naming(call, context),
      device: current?.id ?? "default",
      size: current?.size,
      orientation,
      devices: devices?.map(({ id, name, size }) => `${id}: ${name}, ${size.join("x")}`),
    };
  },
});

export const getPerformance = defineTool({
  name: "get_performance",
  description: "Frame rate and counts, or the top entries of memory, the scene, or (in a playtest) script time.",
  kind: "read",
  input: { kind: z.enum(["stats", "memory", "scene", "scripts"]).default("stats"), durationSeconds },
  async run({ kind, durationSeconds }, call) {
    call.activity = "Measuring";
    const seconds = durationSeconds ?? SAMPLE_SECONDS[kind];
    const groups = await call.ask("measure", { kind, seconds }, { timeoutSeconds: seconds + 30 });
    const report = groups.map(([group, figures]): [string, unknown] => {
      const totals = new Map<string, number>();
      for (const [name, value] of figures) totals.set(name, (totals.get(name) ?? 0) + value);
      const ranked = kind === "stats" ? [...totals] : [...totals].filter(([, n]) => n > 0).sort((a, b) => b[1] - a[1]);
      const rest = ranked.splice(TOP_ENTRIES);
      if (rest.length > 0) ranked.push([`${rest.length} others`, rest.reduce((sum, [, value]) => sum + value, 0)]);
      return [group, Object.fromEntries(ranked.map(([name, value]) => [name, Math.round(value * 100) / 100]))];
    });
    return Object.fromEntries(report);
  },
});
