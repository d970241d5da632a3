import * as z from "zod";
import { logError } from "../log.ts";
import type { Cloud } from "./client.ts";
import { CloudError } from "./errors.ts";
import { assetDetails } from "./store.ts";

export const INVENTORY_SCOPE = "user.inventory-item:read";
/** Each item costs a request for its name. */
const PAGE_SIZE = 25;

const details = z.object({ assetId: z.coerce.number(), inventoryItemAssetType: z.string() });
const page = z.object({
  inventoryItems: z.array(z.object({ assetDetails: details.nullish() })).nullish(),
  nextPageToken: z.string().nullish(),
});

/** `MeshPart` is `MESH_PART` here. */
const shouted = (type: string): string => type.replace(/\B[A-Z]/g, "_$&").toUpperCase();

export async function listInventory(
  cloud: Cloud,
  userId: number,
  types: readonly string[],
  pageToken: string | undefined,
): Promise<{ nextPageToken: string | undefined; assets: { assetId: number; type: string; name?: string }[] }> {
  const query = { maxPageSize: PAGE_SIZE, pageToken, filter: `inventoryItemAssetTypes=${types.map(shouted)}` };
  const path = `/cloud/v2/users/${userId}/inventory-items`;
  const found = await cloud.request({ path, query, scope: INVENTORY_SCOPE }, page);
  const items = (found.inventoryItems ?? []).flatMap((item) => item.assetDetails ?? []);
  const assets = items.map(async ({ assetId, inventoryItemAssetType }) => {
    // The inventory has no names. An item whose name can't be had is still listed.
    const described = await assetDetails(cloud, assetId).catch((error: unknown) => {
      if (!(error instanceof CloudError)) throw error;
      logError("naming an item of the inventory", error);
    });
    const type = types.find((one) => shouted(one) === inventoryItemAssetType) ?? inventoryItemAssetType;
    return { assetId, type, name: described?.name };
  });
  return { nextPageToken: found.nextPageToken || undefined, assets: await Promise.all(assets) };
}
