import * as z from "zod";
import { describeUi, useKeyboard, useMouse, walkCharacter } from "../../playtest/input.ts";
import { durationSeconds, instancePath, timeoutSeconds, triple, word } from "../input/fields.ts";
import { Detailed, Listing } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

const MAX_TEXT_BYTES = 200_000;

export const getUi = defineTool({
  name: "get_ui",
  description: "The GUI that the player sees: each visible element's path, text and rectangle in viewport pixels.",
  kind: "read",
  core: true,
  paged: true,
  scope: "client",
  input: { root: instancePath.optional(), all: z.boolean().optional().describe("also clipped and off-screen") },
  async run({ root, all = false }, call) {
    const { heading, lines } = await describeUi(call, root, all);
    return new Listing(lines, { unit: "elements", heading, empty: "No GUI is visible." });
  },
});

export const simulateMouseInput = defineTool({
  name: "simulate_mouse_input",
  description:
    "Use the client's mouse at viewport pixels x,y or on the GUI element at path. " +
    'It only moves there, unless action is "click".',
  kind: "write",
  core: true,
  experimental: true,
  scope: "client",
  input: {
    action: z.enum(["click", "move", "down", "up", "scroll"]).default("move"),
    x: z.number().optional(),
    y: z.number().optional(),
    path: instancePath.optional(),
    button: z.int().min(0).max(2).default(0).describe("0 left, 1 right, 2 middle"),
    delta: z.number().optional().describe("Wheel steps, up is positive"),
  },
  run: (args, call) => useMouse(call, args),
});

export const simulateKeyboardInput = defineTool({
  name: "simulate_keyboard_input",
  description: "Press a key or type text in the client.",
  kind: "write",
  core: true,
  experimental: true,
  scope: "client",
  input: {
    key: word.optional().describe("KeyCode name"),
    text: word
      .refine((text) => Buffer.byteLength(text) < MAX_TEXT_BYTES, "is over the limit of 200,000 bytes")
      .optional(),
    action: z.enum(["press", "down", "up"]).default("press"),
    durationSeconds: durationSeconds.describe("Holds the key"),
    path: instancePath.optional().describe("TextBox to focus first"),
  },
  run: (args, call) => useKeyboard(call, args),
});

export const characterNavigation = defineTool({
  name: "character_navigation",
  description: "Pathfind and walk the player's character to a position or an instance. Reports the studs left.",
  kind: "write",
  experimental: true,
  scope: "client",
  input: { position: triple.optional(), path: instancePath.optional(), timeoutSeconds },
  async run(args, call) {
    const walk = await walkCharacter(call, args);
    return new Detailed(walk, { isError: !walk.reached });
  },
});
