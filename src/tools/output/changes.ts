import { applyChanges } from "../../place/changes.ts";
import type { Applied, Planned } from "../../place/plans.ts";
import type { Arguments, Changing, ToolCall } from "../tool.ts";
import { withFindings } from "./findings.ts";
import { noteOwners } from "./owners.ts";

/** `applyChanges` for a tool that may write scripts. */
export async function applyAndNote(
  call: ToolCall,
  plans: Planned[],
  options?: Parameters<typeof applyChanges>[2],
): Promise<Applied[]> {
  const applied = await applyChanges(call, plans, options);
  await noteOwners(call, applied);
  return applied;
}

export function reportChanges(tool: Changing<Arguments>, applied: Applied[], args: Arguments): Record<string, unknown> {
  const record = tool.report?.(applied, args) ?? { path: applied[0]?.paths[0] };
  const syntaxErrors = applied.flatMap((result) => result.syntaxErrors ?? []);
  return syntaxErrors.length > 0 ? { ...record, syntaxError: syntaxErrors.join("\n") } : record;
}

export async function runChanges(tool: Changing<Arguments>, args: Arguments, call: ToolCall): Promise<Arguments> {
  const plans = tool.changes(args);
  const label = (index: number): string | undefined => tool.items && `${tool.items}[${index}]`;
  return withFindings(call, async (checked) =>
    reportChanges(tool, await applyAndNote(checked, plans, { label }), args),
  );
}
