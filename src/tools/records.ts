import type { InstanceRecord } from "../../plugin/src/protocol/index.d.ts";
import type { ToolCall } from "./call.ts";
import { describeFailure } from "./errors.ts";

/** One instance's properties, attributes and tags. If some could not be listed, the result says why. */
export async function readRecord(
  call: ToolCall,
  path: string,
  properties: "modified" | "all" | string[],
): Promise<InstanceRecord> {
  const [record] = await call.ask("read", { paths: [path], properties });
  if (!record) throw new Error(`Studio sent nothing for ${path}.`);
  if (record.problem) call.notes.add(describeFailure(record.problem));
  return record;
}
