import { throwsOnNil } from "../infer/events.ts";
import type { Rule } from "../rule.ts";
import { comesLater, localsOf } from "./unknown-global.ts";

export const usedBeforeDefined: Rule = {
  name: "used-before-defined",
  severity: "error",
  summary: "A local that is used above its declaration, where the name is a global and so nil.",
  flagged: [
    ["local function start() finish() end\nlocal function finish() end", "Move its declaration above"],
    ["local link = workspace.ChildAdded:Connect(function() link:Disconnect() end)", "on a line of its own"],
  ],
  silent: ["local finish\nlocal function start() finish() end\nfunction finish() end", "local print = print"],
  on: {
    global({ variable: { name, at }, usage, defined }, report, run) {
      const namesakes = defined ? undefined : localsOf(run)?.get(name);
      if (!namesakes?.some((local) => comesLater(local, at))) return;
      report({
        at,
        message: `"${name}" is nil here, because the local comes later. Move its declaration above, or declare it first on a line of its own.`,
        severity: throwsOnNil(usage) ? "error" : "warning",
      });
    },
  },
};
