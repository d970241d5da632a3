import type { Rule } from "../rule.ts";

export const endlessLoop: Rule = {
  name: "endless-loop",
  severity: "error",
  summary: "A loop that neither yields nor ends. A warning if it has a condition that nothing in it can change.",
  flagged: [
    ['local part = Instance.new("Part") while true do part.CFrame *= CFrame.Angles(0, 0.1, 0) end', "task.wait()"],
    ["local function step() print(1) end while true do for i = 1, 3 do break end step() end", "never yields"],
    ["repeat until shared.ready", "nothing in it changes its condition"],
  ],
  silent: [
    "while true do task.wait() end",
    "while true do shared.step() end",
    "while true do if math.random() > 0.5 then break end end",
    "local function rest() workspace.ChildAdded:Wait() end while true do rest() end",
    "local n = 0 while n < 10 do n += 1 end",
  ],
  on: {
    loop({ loop: { kind, at, condition }, leaves, acts }, report) {
      if (leaves) return;
      const [goesOn, ends] = kind === "while" ? ["true", "false"] : ["false", "true"];
      const fix = "Add task.wait() to it.";
      if (condition.kind === goesOn)
        report({ at, message: `This loop never yields or ends, so it freezes the game. ${fix}` });
      else if (!acts && condition.kind !== ends) {
        report({
          at,
          message: `This loop never yields, and nothing in it changes its condition. ${fix}`,
          severity: "warning",
        });
      }
    },
  },
};
