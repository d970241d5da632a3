// What Destroy() has locked can come back only as a copy, which every checkpoint must take for the original.

const originals = new Map<Instance, Instance>();
const copies = new Map<Instance, Instance>();

/** What checkpoints know the instance by. */
export const keyOf = (instance: Instance): Instance => originals.get(instance) ?? instance;

/** The instance itself while it is in the place, and otherwise the latest copy of it. */
export const latestOf = (instance: Instance): Instance =>
  instance.IsDescendantOf(game) ? instance : (copies.get(keyOf(instance)) ?? instance);

/** Only an assignment shows the lock. This one is outside the place, so no history hears of it. */
export function isLocked(instance: Instance): boolean {
  if (instance.Parent) return false;
  const [isFree] = pcall(() => {
    instance.Parent = new Instance("Folder");
    instance.Parent = undefined;
  });
  return !isFree;
}

/** A destroyed instance keeps its properties, so its clone has even those that scripts can't set, such as a union's shape. */
export function revive(destroyed: Instance): Instance {
  destroyed.Archivable = true;
  const copy = destroyed.Clone();
  copy.ClearAllChildren();
  const key = keyOf(destroyed);
  originals.set(copy, key);
  copies.set(key, copy);
  return copy;
}

/** Once no checkpoint is left that could need them. */
export function forgetCopies(isNeeded: (key: Instance) => boolean): void {
  for (const [copy, key] of originals) {
    if (isNeeded(key)) continue;
    originals.delete(copy);
    copies.delete(key);
  }
}
