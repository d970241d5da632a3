import { isStudioService } from "./services";

/** For an instance that an event of `game` has named, which may be one of Studio's own that throws when it is read. */
export function isInPlace(instance: Instance): boolean {
  const [ok, answer] = pcall(() => {
    let at: Instance | undefined = instance;
    while (at && at.Parent !== game) at = at.Parent;
    return at !== undefined && !isStudioService(at);
  });
  return ok && answer;
}
