import * as z from "zod";
import { ToolError } from "../../errors.ts";
import { awaitLine } from "../../playtest/console.ts";
import { awaitInstance } from "../../playtest/watch.ts";
import { chooseContext, hasClient, logContext, naming } from "../context.ts";
import { anyValue, instancePath, timeoutSeconds, word } from "../input/fields.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_SECONDS = 10;

export const waitFor = defineTool({
  name: "wait_for",
  description:
    "Wait (10 s) for a log line, or for path to exist and its property (Value) to equal value, be above or below a " +
    "number or, without those, change.",
  kind: "read",
  core: true,
  scope: "window",
  input: {
    log: word.optional().describe("Text or RE2"),
    since: z.string().optional().describe("A cursor; default: the playtest's start"),
    path: instancePath.optional(),
    property: word.optional(),
    value: anyValue.optional(),
    above: z.number().optional(),
    below: z.number().optional(),
    gone: z.boolean().optional().describe("Until path no longer exists"),
    timeoutSeconds,
  },
  async run({ log, since, path, timeoutSeconds: seconds = DEFAULT_SECONDS, ...condition }, call) {
    const { property, value } = condition;
    call.activity = "Waiting for the condition";
    // Beside log, an empty value is a placeholder.
    if (log !== undefined && (path ?? property) === undefined && (value ?? "") === "") {
      return awaitLine(call, { pattern: log, since, seconds, context: logContext(call) });
    }
    if (path === undefined || (log ?? since) !== undefined) {
      throw new ToolError("Give either log (with since, if you like) or path (with property and value).");
    }
    // The server never sees what a client's scripts do to its GUI.
    const context = await chooseContext(
      call,
      /\b(PlayerGui|LocalPlayer)\b/.test(path) && hasClient(call) ? "client" : "auto",
    );
    return { ...naming(call, context), ...(await awaitInstance(call, context, { ...condition, path, seconds })) };
  },
});
