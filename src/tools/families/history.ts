import * as z from "zod";
import { defineTool, type Tool } from "../tool.ts";

function historyTool(direction: "undo" | "redo", description: string): Tool {
  return defineTool({
    name: direction,
    description,
    kind: "write",
    scope: "edit",
    ...(direction === "undo" && { core: true }),
    input: { force: z.boolean().optional() },
    async run({ force = false }, call) {
      const { step, scripts } = await call.ask("history", { direction, force });
      if (step === undefined) return `There is nothing to ${direction}.`;
      return { [`${direction}ne`]: step, ...(scripts.length > 0 && { scripts }) };
    },
  });
}

export const undo = historyTool(
  "undo",
  "Undo nikmcp's last write. Refuses if the last step is the user's or a script has changed since, unless force.",
);
export const redo = historyTool("redo", "Redo what undo last undid.");
