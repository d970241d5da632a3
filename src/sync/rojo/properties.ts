import { UserError } from "../../host/errors.ts";
import { withLf } from "../../text/lines.ts";
import { type Key, keyBelow, sayAt } from "./formats.ts";
import type { RunContext } from "./rules.ts";
import type { ProjectNode } from "./tree.ts";

/** In the order of the enum's values. */
const RUN_CONTEXTS: RunContext[] = ["Legacy", "Server", "Client", "Plugin"];

type Values = Record<string, unknown>;
type Running = Pick<ProjectNode, "runContext" | "disabled">;

export const isScriptClass = (className: string): boolean => /^(Module|Local)?Script$/.test(className);

const bare = (value: unknown): unknown => (value && typeof value === "object" ? Object.values(value)[0] : value);

/** What the properties of a Script or LocalScript say about whether and where it runs. */
export function runningOf(properties: Values, at: Key): Running {
  const running: Running = {};
  for (const [name, given] of Object.entries(properties)) {
    const value = bare(given);
    const refuse = (expected: string): never => {
      throw new UserError(sayAt(keyBelow(at, name), `expected ${expected}, not ${JSON.stringify(given)}.`));
    };
    if (name === "Disabled" || name === "Enabled") {
      running.disabled = typeof value === "boolean" ? value === (name === "Disabled") : refuse("true or false");
    } else if (name === "RunContext") {
      running.runContext =
        RUN_CONTEXTS.find((context, index) => value === context || value === index) ??
        refuse(`one of ${RUN_CONTEXTS.join(", ")}`);
    }
  }
  return running;
}

/** `at` is the key of the properties. Attributes replace the earlier ones as a whole, as in Rojo. */
export function applyValues(node: ProjectNode, at: Key, properties: Values = {}, attributes: Values = {}): void {
  const { Name: _name, Parent: _parent, ...settable } = properties;
  node.properties = { ...node.properties, ...settable };
  if (Object.keys(attributes).length > 0) node.attributes = attributes;
  if (!isScriptClass(node.className)) return;
  if (node.className === "Script") node.runContext ??= "Legacy";
  if (node.className !== "ModuleScript") Object.assign(node, runningOf(properties, at));
  const source = bare(properties.Source);
  if (typeof source === "string") {
    node.source = withLf(source);
    if (node.origin !== "model") Object.assign(node, { origin: "project", file: at.file });
  } else if (node.origin !== "script" && node.origin !== "data" && node.origin !== "missing") {
    node.source ??= "";
  }
}
