import { attempt } from "../diagnostics/events";
import { readable, truncate } from "./text";

const MAX_BYTES = 200;

let known: { placeId: number; name?: string } = { placeId: 0 };

/**
 * The place's name on Roblox, since `game.Name` is often just `Place1` in a published place. Never yields: it has
 * nothing until Roblox has answered.
 */
export function publishedName(): string | undefined {
  if (game.PlaceId === known.placeId) return known.name;
  const asked: typeof known = { placeId: game.PlaceId };
  known = asked;
  task.spawn(() =>
    attempt("asking Roblox for the place's name", () => {
      const info = game.GetService("MarketplaceService").GetProductInfoAsync(asked.placeId, Enum.InfoType.Asset);
      if ("Name" in info && typeIs(info.Name, "string")) asked.name = truncate(readable(info.Name), MAX_BYTES);
    }),
  );
  return asked.name;
}
