import * as z from "zod";
import { interactAsPlayer } from "../../playtest/interact.ts";
import { instancePath } from "../input/fields.ts";
import { defineTool } from "../tool.ts";

export const interact = defineTool({
  name: "interact",
  description:
    "As the player: press a prompt, click a detector, touch a part, equip or activate a tool, sit or jump. " +
    "Fails, with the cause, unless the server saw the event.",
  help:
    "Without action: a part or model with one prompt or click detector means that, and otherwise its seat, or a " +
    "touch. A tool is picked up if it lies in the world, equipped if it is in the Backpack, and activated if it is " +
    "in hand. What only a LocalScript has made is confirmed in the client, and seenIn says so.",
  argumentHelp: {
    approach: "The character is put there, not walked. character_navigation proves that there is a way.",
  },
  kind: "write",
  core: true,
  experimental: true,
  scope: "client",
  input: {
    path: instancePath.optional(),
    action: z.enum(["prompt", "click", "touch", "equip", "activate", "sit", "jump"]).optional(),
    approach: z.boolean().default(true).describe("First move within reach"),
  },
  run: (wish, call) => interactAsPlayer(call, wish),
});
