import { typeName } from "../infer/values.ts";
import type { Rule } from "../rule.ts";

export const notCallable: Rule = {
  name: "not-callable",
  severity: "error",
  summary: "A call of a property or an event.",
  flagged: [
    ["workspace.ChildAdded(function() end)", "ChildAdded:Connect"],
    ["print(Vector3.one:Magnitude())", "Leave out the parentheses"],
  ],
  silent: ["workspace.ChildAdded:Connect(print)", "print(Vector3.one.Magnitude)"],
  on: {
    member({ at, object, name, usage, member }, report) {
      if ((usage !== "call" && usage !== "method") || !member) return;
      const subject = `${object.kind === "library" ? object.name : typeName(object)}.${name}`;
      if (member.kind === "event") report({ at, message: `${subject} is an event. Use ${name}:Connect(...).` });
      if (member.kind === "property") report({ at, message: `${subject} is a property. Leave out the parentheses.` });
    },
  },
};
