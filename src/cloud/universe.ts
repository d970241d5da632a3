import * as z from "zod";
import type { Cloud } from "./client.ts";
import { CloudError } from "./errors.ts";

const reply = z.object({ universeId: z.int().positive().nullish() });

/** The experience that a place belongs to. The route is public, but not in Roblox's reference. */
export async function universeOf(cloud: Cloud, placeId: number): Promise<number> {
  const { universeId } = await cloud
    .request({ path: `/universes/v1/places/${placeId}/universe` }, reply)
    .catch((error: unknown) => {
      if (!(error instanceof CloudError)) throw error;
      throw new CloudError(`${error.message} To do without this look-up, pass the place's universeId too.`);
    });
  if (universeId) return universeId;
  throw new CloudError(`Roblox has no place ${placeId}. Its id is the number after roblox.com/games/.`);
}
