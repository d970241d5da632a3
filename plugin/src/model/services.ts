// The typings take only the names of known services, and these take a user's.

/** A service by class name, loaded if need be. Nothing if this Studio lacks it, or closes it to plugins. */
export function serviceNamed(className: string): Instance | undefined {
  const [ok, service] = pcall(() => game.GetService(className as keyof Services));
  return ok ? service : undefined;
}

/** The same, but only if the place has it already. */
export function existingService(className: string): Instance | undefined {
  const [ok, service] = pcall(() => game.FindService(className as keyof Services));
  return ok ? service : undefined;
}

export function optionalService<Name extends keyof Services>(name: Name): Services[Name] | undefined {
  return serviceNamed(name) as Services[Name] | undefined;
}

/** These hold Studio's own interface and scripts, and other plugins' widgets, not the place. */
const STUDIO_SERVICES = new Set<string>([
  "CoreGui",
  "CorePackages",
  "PluginDebugService",
  "PluginGuiService",
  "RobloxPluginGuiService",
  "ScriptContext",
  "Stats",
  "StylingService",
]);

function isReachable(service: Instance): boolean {
  return service.Name !== undefined && !STUDIO_SERVICES.has(service.ClassName);
}

/** The children of `game` that a path may lead to, the engine's hidden services among them. */
export function reachableServices(): Instance[] {
  return game.GetChildren().filter((service) => {
    // A plugin may not even read the name of some.
    const [readable, reachable] = pcall(isReachable, service);
    return readable && reachable;
  });
}

export const isStudioService = (instance: Instance): boolean => STUDIO_SERVICES.has(instance.ClassName);
