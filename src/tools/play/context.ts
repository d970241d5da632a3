import type { ContextName } from "../../../plugin/src/protocol/index.d.ts";
import type { ContextChoice } from "../../studio/studio.ts";
import type { ToolCall } from "../call.ts";
import { clientsIn } from "./control.ts";

/** For a tool that starts in edit: the context that it was asked for, or `auto` if it was left to choose. */
export async function chooseContext(call: ToolCall, auto: ContextChoice): Promise<ContextName> {
  const { window } = call.location;
  const asked = call.invocation.context;
  const address = { studio: window.id, context: asked === "auto" ? auto : asked };
  return (await call.resources.studio.locate(address, call.caller.signal)).context;
}

export const hasClient = (call: ToolCall): boolean => clientsIn(call.location.window.contexts).length > 0;

/** Whenever a playtest runs, a result names the context that answered. */
export const naming = (call: ToolCall, context: ContextName): { context?: ContextName } =>
  call.location.window.playing ? { context } : {};
