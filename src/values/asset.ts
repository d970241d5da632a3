const ADDRESS = /^(?:rbxassetid:\/\/|(?:https?:\/\/)?(?:\w+\.)?roblox\.com\/\D*)?(\d+)(?:[/?#&].*)?$/;

/** A bare id, or the address of an asset's web page. The engine loads neither. */
const UNLOADABLE =
  /^(?:\d+$|(?:https?:\/\/)?(?:\w+\.)?roblox\.com\/(?:[a-z-]+\/)?(?:library|catalog|(?:store|marketplace)\/asset)\/\d)/;

/** The id in a number, or in an `rbxassetid://` or roblox.com address. */
export function readAssetId(value: unknown): number | undefined {
  const id = typeof value === "string" ? Number(ADDRESS.exec(value.trim())?.[1]) : value;
  return typeof id === "number" && Number.isSafeInteger(id) && id >= 0 ? id : undefined;
}

/** What a property takes for an asset: `rbxassetid://ID` for an id or a web page, and any other text as it is. */
export function readAssetUri(value: unknown): string | undefined {
  const id = typeof value === "string" && !UNLOADABLE.test(value.trim()) ? undefined : readAssetId(value);
  if (id !== undefined) return `rbxassetid://${id}`;
  return typeof value === "string" ? value : undefined;
}
