// CollectionService redefines an instance's own tag methods, so those fail when the instance is that service.

const collection = game.GetService("CollectionService");

export const hasTag = (instance: Instance, tag: string): boolean => collection.HasTag(instance, tag);

export const tagsOf = (instance: Instance): string[] => collection.GetTags(instance);

/** Those that some instance in the place has. */
export const tagsInUse = (): string[] => collection.GetAllTags();

export function setTag(instance: Instance, tag: string, present: boolean): void {
  if (present) collection.AddTag(instance, tag);
  else collection.RemoveTag(instance, tag);
}
