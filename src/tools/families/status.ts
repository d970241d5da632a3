import * as z from "zod";
import type { EvalResult } from "../../../plugin/src/protocol/index.d.ts";
import { readRecord } from "../../place/records.ts";
import { describeFailure } from "../../studio/errors.ts";
import type { RequestStatus } from "../../studio/studio.ts";
import { printProperties } from "../../values/print.ts";
import { instancePath } from "../input/fields.ts";
import { formatEvaluation } from "../output/evaluation.ts";
import type { Reply } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

export const getStatus = defineTool({
  name: "get_status",
  description: "Whether Studio is connected: windows, contexts, play state, versions, and how to fix what is wrong.",
  kind: "read",
  core: true,
  scope: "edit",
  input: {},
  async run(_, { resources, invocation: { studio } }) {
    const status = await resources.studio.status();
    const asked = status.windows.filter(({ id, placeName }) => [undefined, id, placeName].includes(studio));
    const contexts = asked.flatMap((window) => window.contexts);
    const unknown = studio !== undefined && asked.length === 0 ? [`No window is called "${studio}".`] : [];
    return {
      edit: contexts.includes("edit"),
      server: contexts.includes("server"),
      ...status,
      ...(resources.config.readOnly && { readOnly: true }),
      problems: [...unknown, ...status.problems],
    };
  },
});

export const getConnectedInstances = defineTool({
  name: "get_connected_instances",
  description:
    "With a path: the parts joined to it and the instances its properties refer to. Without: Studio windows.",
  kind: "read",
  input: { path: instancePath.optional() },
  standalone: ({ path }) => path === undefined,
  async run({ path }, call) {
    if (path === undefined) {
      const { serverVersion, windows } = await call.resources.studio.status();
      return { serverVersion, windows: windows.map(({ permissions: _, ...window }) => window) };
    }
    const [joined, record] = await Promise.all([
      call.ask("spatial", { kind: "connected", path }),
      readRecord(call, path, "all"),
    ]);
    const references = record.properties.filter(
      ([name, value]) => name !== "Parent" && typeof value === "object" && value.t === "Instance",
    );
    return {
      path: record.path,
      connected: joined.paths.sort(),
      references: printProperties(references),
    };
  },
});

const ADVICE = {
  "never ran": "Nothing changed. It is safe to send again.",
  running: "Do not repeat it. Ask again shortly.",
  unknown: "Nobody knows this id, or its outcome is gone. Read the place to see whether it applied.",
};

function formatStatus(status: RequestStatus): Reply {
  if (status.state !== "finished") return { state: status.state, next: ADVICE[status.state] };
  const { state, op, outcome } = status;
  if (!outcome.ok) return { state, ok: false, error: describeFailure(outcome.failure) };
  if (op !== "eval") return { state, ok: true, result: outcome.result };
  const evaluation = outcome.result as EvalResult;
  const { error, output } = evaluation;
  return {
    state,
    ok: error === undefined,
    ...(error === undefined ? (formatEvaluation(evaluation) as object) : { error, output }),
  };
}

export const getRequestStatus = defineTool({
  name: "get_request_status",
  description: "What became of a call that timed out or is still running. Also pages the rest of a cut result.",
  kind: "read",
  core: true,
  paged: true,
  scope: "edit",
  input: { requestId: z.string() },
  standalone: () => true,
  async run({ requestId }, { resources: { cutResults, studio } }) {
    const result = cutResults.get(requestId);
    if (result === "running") return formatStatus({ state: result });
    return result ?? formatStatus(await studio.requestStatus(requestId));
  },
});
