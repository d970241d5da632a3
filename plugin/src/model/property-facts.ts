// What ReflectionService doesn't tell a plugin about properties. The build derives it from Roblox's API description.

import { PROPERTY_FACTS } from "../generated/property-facts";

type Fact = keyof typeof PROPERTY_FACTS;

/** Each list holds, by a property's name, the classes that declare it. */
const has = (fact: Fact, instance: Instance, name: string): boolean =>
  PROPERTY_FACTS[fact][name]?.split(" ").some((owner) => instance.IsA(owner as "Instance")) ?? false;

/** Luau sees such a property as text, but the engine loads nothing from a bare id in it. */
export const isContentId = (instance: Instance, name: string): boolean => has("contentId", instance, name);

/** For a real property that plugins can't set: whether the user can, in the Properties panel. */
export const closedKind = (instance: Instance, name: string): "panel" | "internal" | undefined =>
  (["panel", "internal"] as const).find((fact) => has(fact, instance, name));

const CURVES = "its Set…Attenuation method";

/** Closed properties whose value is a whole table, which has no form in set_property. */
const METHODS: Record<string, string | undefined> = {
  AccessoryBlob: "HumanoidDescription:SetAccessories",
  AngleAttenuation: CURVES,
  Contents: "LocalizationTable:SetEntries",
  DistanceAttenuation: CURVES,
  MaterialColors: "Terrain:SetMaterialColor",
  Properties: "StyleRule:SetProperties",
};

/** Why a plugin can't use a real property, and what to do instead. Nothing for any other name. */
export function explainClosed(instance: Instance, name: string): string | undefined {
  const kind = closedKind(instance, name);
  if (kind === undefined) return undefined;
  // Workspace and Terrain inherit these, but have no place in the world.
  if (name === "Scale" || name === "Origin" || name === "Pivot Offset")
    return `A ${instance.ClassName} has no ${name} to set, since it can't be scaled or moved in that way.`;
  const closed = `${instance.ClassName}.${name} is a real property, but Roblox closes it to plugins.`;
  const method = METHODS[name];
  if (method !== undefined) return `${closed} Call ${method} in run_luau.`;
  return kind === "panel"
    ? `${closed} Ask the user to look at it or set it in Studio's Properties panel.`
    : `${closed} The engine keeps it for itself.`;
}
