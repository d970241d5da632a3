import * as z from "zod";
import { Cloud } from "../cloud/client.ts";
import { readAssetId } from "../values/asset.ts";
import type { ToolCall } from "./tool.ts";

/** An id on Roblox: a number, or an `rbxassetid://` or roblox.com address that holds one. */
export const robloxId = z
  .unknown()
  .transform((value, context): number => {
    const id = readAssetId(value);
    if (id) return id;
    context.addIssue({
      code: "custom",
      input: value,
      message: "must be a whole number above 0, or an address on roblox.com that holds one",
    });
    return z.NEVER;
  })
  .meta({ listAs: { type: "integer" } });

export function cloudFor(call: ToolCall): Cloud {
  const { cloudUrl, openCloud, commandTimeoutMs } = call.resources.config;
  call.activity = "Waiting for Roblox";
  return new Cloud({
    origin: cloudUrl,
    apiKey: openCloud.apiKey,
    signal: call.signal,
    timeoutMs: commandTimeoutMs,
  });
}
