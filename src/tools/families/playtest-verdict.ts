import * as z from "zod";
import { judgePlaytest } from "../../playtest/verdict/run.ts";
import { numPlayers, playCode, playMode, timeoutSeconds } from "../input/fields.ts";
import { Detailed } from "../output/reply.ts";
import { defineTool } from "../tool.ts";
import { captureViewport } from "./capture.ts";
import { runLuau } from "./luau.ts";

export const runPlaytest = defineTool({
  name: "run_playtest",
  description:
    "Start a playtest, run Luau checks in the game, stop, and give one verdict. It fails if a check throws or " +
    "returns false or nil, or a script errors or waits for ever; errors come with their source line.",
  help:
    "The game runs for at least 2 s. A check that returns nothing passes. Studio reports a wait that may never end " +
    "only after 5 s, so a shorter run can't see one. A failed verdict has a reason, and a note names what could not be seen.",
  kind: "destructive",
  core: true,
  experimental: true,
  scope: "edit",
  input: {
    mode: playMode.default("play"),
    numPlayers,
    serverCode: playCode.optional(),
    clientCode: playCode.optional(),
    screenshot: z.boolean().optional(),
    timeoutSeconds: timeoutSeconds.describe("For each check; without checks, the run time (6)"),
  },
  includes: ({ serverCode, clientCode, screenshot }) => [
    ...((serverCode ?? clientCode) === undefined ? [] : [runLuau]),
    ...(screenshot ? [captureViewport] : []),
  ],
  async run(args, call) {
    const { verdict, screenshot } = await judgePlaytest(call, args);
    return new Detailed(verdict, { pictures: screenshot ? [screenshot.picture] : [] });
  },
});
