import { typeName } from "../infer/values.ts";
import type { Rule } from "../rule.ts";

export const readOnly: Rule = {
  name: "read-only",
  severity: "error",
  summary: "An assignment to a property that can only be read.",
  flagged: [
    ['Instance.new("Part").Position.Y = 5', "Make a new Vector3"],
    ['Instance.new("Frame").AbsoluteSize = Vector2.one', "Set Size"],
    ['Instance.new("Part").Position.Y += 1', "Vector3.Y is read-only"],
  ],
  silent: ['Instance.new("Part").Position += Vector3.yAxis', "RaycastParams.new().IgnoreWater = true"],
  on: {
    member({ at, object, name, usage, member }, report) {
      if (usage !== "write" || !member?.readOnly) return;
      const type = typeName(object);
      const instead = /^Absolute(Size|Position|Rotation)$/.exec(name)?.[1];
      const advice =
        object.kind === "data" ? ` Make a new ${type}, and assign that.` : instead ? ` Set ${instead} instead.` : "";
      report({ at, message: `${type}.${name} is read-only.${advice}` });
    },
  },
};
