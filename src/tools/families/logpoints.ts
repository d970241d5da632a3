import * as z from "zod";
import { instancePath, positive, text } from "../input/fields.ts";
import { defineTool } from "../tool.ts";

const MAX_LOGPOINTS = 100;

const luau = text.refine((code) => code.length <= 2000, "is over the limit of 2,000 characters");

export const setLogpoints = defineTool({
  name: "set_logpoints",
  description:
    "Print values from lines in the next playtests, without editing or pausing. Replaces earlier ones; [] clears.",
  help:
    "A logpoint prints `[logpoint PATH:LINE]` and its values just before its line runs. It needs Studio's beta " +
    '"Debugger Luau API". The user\'s breakpoints stay, and a line that has one is refused.',
  kind: "write",
  experimental: true,
  scope: "edit",
  input: {
    logpoints: z
      .array(
        z.object({
          path: instancePath,
          line: positive,
          expressions: luau.describe("Luau, between commas"),
          condition: luau.optional(),
        }),
      )
      .refine((items) => items.length <= MAX_LOGPOINTS, `has over ${MAX_LOGPOINTS} items, the limit`),
  },
  argumentHelp: { logpoints: "At most 100. One with a `condition` prints only when that Luau expression is truthy." },
  run: async ({ logpoints }, call) => (await import("../../playtest/logpoints.ts")).setLogpoints(call, logpoints),
});
