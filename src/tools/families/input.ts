import * as z from "zod";
import type { GuiElement, MouseInput } from "../../../plugin/src/protocol/index.d.ts";
import { ToolError } from "../../errors.ts";
import { durationSeconds, instancePath, timeoutSeconds, triple, word } from "../input/fields.ts";
import { Detailed, Listing } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

const PRESS_SECONDS = 0.05;
const WALK_SECONDS = 25;
const MAX_TEXT_BYTES = 200_000;

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
/** What people call keys, and what Enum.KeyCode does. */
const KEY_NAMES = new Map([
  ...Object.entries(DIGITS),
  ...Object.entries({
    " ": "Space",
    enter: "Return",
    esc: "Escape",
    shift: "LeftShift",
    ctrl: "LeftControl",
    control: "LeftControl",
    alt: "LeftAlt",
    arrowup: "Up",
    arrowdown: "Down",
    arrowleft: "Left",
    arrowright: "Right",
  }),
]);

function formatElement({ path, className, text, rect, coveredBy }: GuiElement): string {
  const words = text === undefined ? "" : ` ${JSON.stringify(text)}`;
  return `${path} [${className}]${words} ${rect.join(",")}${coveredBy ? ` covered by ${coveredBy}` : ""}`;
}

const tenths = (n: number): number => Math.round(n * 10) / 10;

export const getUi = defineTool({
  name: "get_ui",
  description: "The GUI that the player sees: each visible element's path, text and rectangle in viewport pixels.",
  kind: "read",
  core: true,
  paged: true,
  scope: "client",
  input: { root: instancePath.optional() },
  async run({ root }, call) {
    const { viewport, elements } = await call.ask("gui", { root });
    const heading = `viewport ${viewport.join("x")}; rectangles are x,y,width,height`;
    return new Listing(elements.map(formatElement), { unit: "elements", heading, empty: "No GUI is visible." });
  },
});

export const simulateMouseInput = defineTool({
  name: "simulate_mouse_input",
  description:
    "Use the client's mouse at viewport pixels x,y or on the GUI element at path. " +
    'It only moves there, unless action is "click". ' +
    "button: 0 left, 1 right, 2 middle. delta: wheel steps, up is positive.",
  kind: "write",
  core: true,
  experimental: true,
  scope: "client",
  input: {
    action: z.enum(["click", "move", "down", "up", "scroll"]).default("move"),
    x: z.number().optional(),
    y: z.number().optional(),
    path: instancePath.optional(),
    button: z.int().min(0).max(2).default(0),
    delta: z.number().optional(),
  },
  async run({ action, x, y, path, button, delta }, call) {
    if ((x === undefined) !== (y === undefined)) throw new ToolError("Give both x and y.");
    if (x !== undefined && path !== undefined) throw new ToolError("Give x and y, or path, not both.");
    let at: MouseInput["at"] = path === undefined ? undefined : { path };
    if (x !== undefined && y !== undefined) at = { pixel: [x, y] };
    if (!at && (action === "move" || action === "click")) throw new ToolError(`"${action}" needs x and y, or path.`);
    if ((action === "scroll") !== (delta !== undefined)) throw new ToolError('delta and action "scroll" go together.');
    const { pixel, over } = await call.ask("mouse", { action, at, button, delta: delta ?? 0 });
    return { sent: action, x: pixel[0], y: pixel[1], over };
  },
});

export const simulateKeyboardInput = defineTool({
  name: "simulate_keyboard_input",
  description:
    "Press a key (a KeyCode name; durationSeconds holds it) or type text in the client. path focuses a TextBox first.",
  kind: "write",
  core: true,
  experimental: true,
  scope: "client",
  input: {
    key: word.optional(),
    text: word
      .refine((text) => Buffer.byteLength(text) < MAX_TEXT_BYTES, "is over the limit of 200,000 bytes")
      .optional(),
    action: z.enum(["press", "down", "up"]).default("press"),
    durationSeconds,
    path: instancePath.optional(),
  },
  async run({ key, text, action, durationSeconds, path: focus }, call) {
    if ((key === undefined) === (text === undefined)) throw new ToolError("Give either key or text.");
    if (durationSeconds !== undefined && (action !== "press" || key === undefined)) {
      throw new ToolError('durationSeconds is how long action "press" holds a key.');
    }
    if (text !== undefined && action !== "press") throw new ToolError(`Action "${action}" takes a key, not text.`);
    const name = key?.replace(/^Enum\.KeyCode\./i, "") ?? "";
    const seconds = durationSeconds ?? PRESS_SECONDS;
    const input = text === undefined ? { key: KEY_NAMES.get(name.toLowerCase()) ?? name, action, seconds } : { text };
    const { held, ...box } = await call.ask("keyboard", { ...input, focus }, { timeoutSeconds: seconds + 10 });
    return { sent: text === undefined ? action : "text", ...box, ...(held.length > 0 && { held }) };
  },
});

export const characterNavigation = defineTool({
  name: "character_navigation",
  description: "Pathfind and walk the player's character to a position or an instance. Reports the studs left.",
  kind: "write",
  experimental: true,
  scope: "client",
  input: { position: triple.optional(), path: instancePath.optional(), timeoutSeconds },
  async run({ position, path, timeoutSeconds: seconds = WALK_SECONDS }, call) {
    const to = position ? { position } : path === undefined ? undefined : { path };
    if (!to || (position && path !== undefined)) throw new ToolError("Give either position or path.");
    const { context } = call.location;
    if (context === "edit") throw new ToolError('Only a playtest with mode "play" has a character. Leave context out.');
    call.activity = "Walking";
    const client = context === "server" ? "client-1" : context;
    const walk = await call.ask(
      "navigate",
      { client, to, seconds },
      { context: "server", timeoutSeconds: seconds + 10 },
    );
    const { reached, obstacle } = walk;
    const report = { reached, position: walk.position.map(tenths), distanceLeft: tenths(walk.distance), obstacle };
    return new Detailed(report, { isError: !reached });
  },
});
