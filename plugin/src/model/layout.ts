import { partsOf } from "./bounds";

export const isMovable = (instance: Instance): instance is PVInstance =>
  instance.IsA("PVInstance") && !instance.IsA("Terrain") && instance.Parent !== game;

/** Pivoting back would be off by rounding, so this returns a function that restores each position as it was. */
export function memoriseLayout(root: PVInstance): () => void {
  const parts = partsOf(root).map((part) => ({ part, frame: part.CFrame }));
  const models = [root, ...root.GetDescendants()].mapFiltered((model) =>
    model.IsA("Model") ? { model, frame: model.WorldPivot } : undefined,
  );
  const pivot = root.GetPivot();
  return () => {
    if (root.IsA("Camera")) root.PivotTo(pivot);
    for (const { part, frame } of parts) part.CFrame = frame;
    for (const { model, frame } of models) model.WorldPivot = frame;
  };
}
