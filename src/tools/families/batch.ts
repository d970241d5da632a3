import * as z from "zod";
import { ToolError, within } from "../../errors.ts";
import { WriteSize } from "../../place/plans.ts";
import { namedValues, someOf } from "../input/fields.ts";
import { applyAndNote, reportChanges } from "../output/changes.ts";
import { withFindings } from "../output/findings.ts";
import type { Resolve } from "../steps.ts";
import type { Invocation } from "../tool.ts";
import { type Arguments, type Changing, defineTool, type Tool } from "../tool.ts";

type Step = Invocation & { tool: Changing<Arguments>; label: string };

const calls = someOf(z.object({ tool: z.string(), arguments: namedValues.optional() }));
type Calls = z.output<typeof calls>;

/** It takes the registry's look-up as an argument, since the registry lists it too. */
export function defineBatch(resolve: Resolve): Tool {
  const parsed = new WeakMap<Calls, Step[]>();

  function stepsOf(given: Calls): Step[] {
    const steps =
      parsed.get(given) ??
      given.map((one, index): Step => {
        const label = `calls[${index}] (${one.tool})`;
        const { tool, ...invocation } = within(label, () => resolve(one.tool, one.arguments ?? {}));
        if ("changes" in tool) return { ...invocation, tool, label };
        throw new ToolError(`${label}: a batch takes only instance, property, attribute, tag and script writes.`);
      });
    parsed.set(given, steps);
    return steps;
  }

  return defineTool({
    name: "batch",
    description:
      "Run many instance, property, attribute, tag and script writes as one undo step, all or nothing. " +
      "Later calls may use paths that earlier ones made.",
    help:
      "A path means what it does when its call's turn comes or, if an earlier call has renamed or moved its instance, " +
      "what it did before the batch. All the edits of one script are written together, so each of their results has " +
      "the script's revisions from before and after them all, and a diff of its own.",
    kind: "write",
    core: true,
    input: { calls },
    includes: (args) => stepsOf(args.calls).flatMap(({ tool, args }) => [tool, ...(tool.includes?.(args) ?? [])]),
    async run(args, call) {
      const { window, context } = call.location;
      const size = new WriteSize();
      const steps = stepsOf(args.calls).map((step) => {
        const elsewhere =
          ![undefined, window.id, window.placeName, window.publishedName].includes(step.studio) ||
          !["auto", context].includes(step.context);
        if (elsewhere)
          throw new ToolError(`${step.label}: a batch runs in one window and context. Give them on the batch.`);
        const plans = within(step.label, () => step.tool.changes(step.args));
        size.addPlans(plans);
        return { ...step, plans };
      });
      const plans = steps.flatMap((step) => step.plans);
      const labels = steps.flatMap(({ tool, label, plans }) =>
        plans.map((_, index) => (tool.items ? `${label}: ${tool.items}[${index}]` : label)),
      );
      return withFindings(call, async (checked) => {
        const applied = await applyAndNote(checked, plans, { label: (i) => labels[i] });
        return {
          results: steps.map((step) => reportChanges(step.tool, applied.splice(0, step.plans.length), step.args)),
        };
      });
    },
  });
}
