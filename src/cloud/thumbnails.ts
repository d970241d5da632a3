import * as z from "zod";
import { MAX_PICTURE_BYTES } from "../limits.ts";
import type { Cloud } from "./client.ts";
import { CloudError } from "./errors.ts";

const POLLS = 3;

const reply = z.object({ data: z.array(z.object({ state: z.string(), imageUrl: z.url().nullish().catch(null) })) });

const STATES: Record<string, string> = {
  Pending: "Roblox is still drawing it. Try again shortly.",
  InReview: "Roblox's moderation has not reviewed it yet.",
  Blocked: "Roblox's moderation has blocked it.",
};

/** An asset's thumbnail as a PNG. */
export async function fetchThumbnail(cloud: Cloud, assetId: number, size: string): Promise<Buffer> {
  const query = { assetIds: assetId, size, format: "Png" };
  for (let poll = 1; ; poll++) {
    const { data } = await cloud.request({ host: "thumbnails", path: "/v1/assets", query }, reply);
    const { state = "", imageUrl } = data[0] ?? {};
    if (state === "Completed" && imageUrl) {
      const bytes = await cloud.download(imageUrl);
      if (bytes.toString("latin1", 0, 4) !== "\x89PNG") throw new CloudError("What Roblox sent is not a PNG.");
      if (bytes.length > MAX_PICTURE_BYTES) throw new CloudError("It is too large to return. Ask for a smaller size.");
      return bytes;
    }
    if (state !== "Pending" || poll === POLLS) throw new CloudError(STATES[state] ?? "Roblox has none for this id.");
    // The first request for a size is what makes Roblox draw it.
    await cloud.pause(300 * poll);
  }
}
