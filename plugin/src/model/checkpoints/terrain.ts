// The terrain's voxels. No event tells of a change to them, and nothing says where in 64,000³ cells they are, so they
// are copied whole and compared in their saved form.

import { fail } from "../failure";

const MAX_CELLS = 50_000_000;

export interface Ground {
  cells: number;
  /** Nothing if there are no cells. */
  copy?: { region: TerrainRegion; saved: string };
}

export const terrain = (): Terrain => game.GetService("Workspace").Terrain;

export function copyGround(): Ground {
  const cells = terrain().CountCells();
  if (cells === 0) return { cells };
  if (cells > MAX_CELLS) {
    fail("limit", `The terrain has ${cells} cells, and a checkpoint holds 50,000,000. Pass a root that leaves it out.`);
  }
  const region = terrain().CopyRegion(terrain().MaxExtents);
  const saved = buffer.tostring(game.GetService("SerializationService").SerializeInstancesAsync([region]));
  return { cells, copy: { region, saved } };
}

export const isSameGround = (a: Ground, b: Ground): boolean => a.copy?.saved === b.copy?.saved;

export function putGround({ copy }: Ground): void {
  terrain().Clear();
  if (copy) terrain().PasteRegion(copy.region, terrain().MaxExtents.Min, true);
}
