import * as z from "zod";
import type { Cloud } from "./client.ts";
import { CloudError } from "./errors.ts";

export const UPLOAD_SCOPE = "asset:read and asset:write";
const SENDING_MS = 300_000;
const PROCESSING_MS = 300_000;

/** The specification writes `Decal` and a number, where Roblox's guide has `ASSET_TYPE_DECAL` and a string. */
const plain = z.string().transform((name) => {
  const [, shouted] = /^(?:ASSET_TYPE|MODERATION_STATE)_(.+)$/.exec(name) ?? [];
  return shouted ? shouted.charAt(0) + shouted.slice(1).toLowerCase() : name;
});

export const assetRecord = z.object({
  assetId: z.coerce.number().nullish(),
  assetType: plain.optional(),
  displayName: z.string().optional(),
  description: z.string().optional(),
  moderationResult: z.object({ moderationState: plain.optional() }).nullish(),
});

export const moderationOf = (asset: z.output<typeof assetRecord>): string =>
  asset.moderationResult?.moderationState ?? "Unknown";

const operation = z.object({
  path: z.string().optional(),
  done: z.boolean().optional(),
  error: z.object({ message: z.string().optional() }).nullish(),
  response: assetRecord.nullish(),
});
type Operation = z.output<typeof operation>;

export interface Upload {
  assetType: string;
  displayName: string;
  description: string;
  creator: { userId: number } | { groupId: number };
  file: File;
}

const LOOK_FIRST = "Look for it at https://create.roblox.com/dashboard/creations before uploading it again.";

/** Whether asking again would get the same refusal. */
const isFinal = ({ status = 0 }: CloudError): boolean => status >= 300 && status < 500 && ![408, 429].includes(status);

async function finish(cloud: Cloud, started: Operation): Promise<Operation> {
  if (started.done || started.error) return started;
  const id = started.path?.split("/").at(-1);
  if (!id) throw new CloudError("Roblox did not say where to follow it.");
  const request = { path: `/assets/v1/operations/${encodeURIComponent(id)}`, scope: UPLOAD_SCOPE };
  const deadline = Date.now() + PROCESSING_MS;
  let trouble = "";
  for (let wait = 200; Date.now() < deadline; wait = Math.min(wait * 2, 5000)) {
    await cloud.pause(wait);
    try {
      const state = await cloud.request(request, operation);
      if (state.done || state.error) return state;
      trouble = "";
    } catch (error) {
      if (!(error instanceof CloudError)) throw error;
      if (isFinal(error)) throw new CloudError(`Operation ${id} can't be followed. ${error.message}`);
      trouble = ` ${error.message}`;
    }
  }
  throw new CloudError(`Operation ${id} was not seen to end in ${PROCESSING_MS / 60_000} minutes.${trouble}`);
}

/** Sends the file once, and waits for its id. */
export async function uploadAsset(cloud: Cloud, upload: Upload): Promise<{ assetId: number; moderation: string }> {
  const { file, creator, ...asset } = upload;
  const body = new FormData();
  // An upload that would cost Robux fails instead.
  body.set("request", JSON.stringify({ ...asset, creationContext: { creator, expectedPrice: 0 } }));
  body.set("fileContent", file);
  const started = await cloud
    .request({ path: "/assets/v1/assets", scope: UPLOAD_SCOPE, upload: body, timeoutMs: SENDING_MS }, operation)
    .catch((error: unknown) => {
      if (!(error instanceof CloudError)) throw error;
      const outcome = error.uncertain ? `The upload may have gone through. ${LOOK_FIRST}` : "Nothing was uploaded.";
      throw new CloudError(`${error.message} ${outcome}`);
    });
  const { error, response } = await finish(cloud, started).catch((failure: Error) => {
    throw new CloudError(`Roblox took the file, but its outcome is unknown. ${failure.message} ${LOOK_FIRST}`);
  });
  if (error) throw new CloudError(`Roblox could not make an asset of the file: ${cloud.redact(error.message ?? "")}`);
  if (!response?.assetId) throw new CloudError(`Roblox took the file, but gave no asset id. ${LOOK_FIRST}`);
  const moderation = moderationOf(response);
  if (moderation !== "Rejected") return { assetId: response.assetId, moderation };
  throw new CloudError(
    `It was uploaded as asset ${response.assetId}, but Roblox's moderation rejected it, so it can't be used. ` +
      "Do not upload it again: that can count against the account.",
  );
}
