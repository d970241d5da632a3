// Which of the 120 or so children of `game` hold the user's work. The rest is the engine's, and walks pass it by.

import { classNamed, hasReflection } from "./reflection";
import { reachableServices } from "./services";
import { tagsOf } from "./tags";

/** Where places are built, and the services whose settings are part of one. */
const AUTHORED = new Set<string>([
  "Workspace",
  "Players",
  "Lighting",
  "MaterialService",
  "ReplicatedFirst",
  "ReplicatedStorage",
  "ServerScriptService",
  "ServerStorage",
  "StarterGui",
  "StarterPack",
  "StarterPlayer",
  "Teams",
  "SoundService",
  "TextChatService",
  "Chat",
  "HttpService",
  "LocalizationService",
  "ProximityPromptService",
  "TestService",
  "VoiceChatService",
]);

/** Anyone can create these, but in a hidden service it was the engine. */
const ENGINE_CLASSES = new Set<string>([
  "BinaryStringValue",
  "Breakpoint",
  "DebuggerWatch",
  "HumanoidController",
  "VehicleController",
  "VisualizationMode",
  "VisualizationModeCategory",
]);

const creatable = new Map<string, boolean>();

export function isCreatable(className: string): boolean {
  let known = creatable.get(className);
  // Without reflection, the error of a class that can't be created is the answer.
  known ??= hasReflection
    ? classNamed(className)?.Permits.New !== undefined
    : pcall(() => new Instance(className as "Folder"))[0];
  creatable.set(className, known);
  return known;
}

function isMarked(instance: Instance): boolean {
  for (const [name] of instance.GetAttributes()) if (name.sub(1, 3) !== "RBX") return true;
  return !tagsOf(instance).isEmpty();
}

export const isAuthored = (service: Instance): boolean => AUTHORED.has(service.ClassName);

/** Whether somebody other than the engine put the instance into a hidden service. */
export function isPlanted(instance: Instance, service: Instance): boolean {
  const className = instance.ClassName;
  if (instance.IsA("LuaSourceContainer")) return className !== "CoreScript";
  if (!isCreatable(className) || (ENGINE_CLASSES.has(className) && instance !== service)) return false;
  // A playtest keeps the remotes of Roblox's own scripts in the first, and every saved place has the second.
  if (service.ClassName === "RobloxReplicatedStorage") return false;
  return !(service.ClassName === "InsertService" && className === "StringValue" && instance.Name === "InsertionHash");
}

function holdsUsersWork(service: Instance): boolean {
  const stack = [service];
  const visit = (instance: Instance): boolean => {
    if (isMarked(instance) || isPlanted(instance, service)) return true;
    for (const child of instance.GetChildren()) stack.push(child);
    return false;
  };
  for (let instance = stack.pop(); instance; instance = stack.pop()) {
    // What a plugin may not read throws, and is the engine's.
    const [readable, found] = pcall(visit, instance);
    if (readable && found) return true;
  }
  return false;
}

/**
 * The children of `game` that hold the user's work: the usual ones, and any other in which somebody has put a script,
 * an instance, a tag or an attribute, since backdoors hide in odd services. Never Studio's own, such as CoreGui.
 */
export function userServices(): Instance[] {
  return reachableServices().filter((service) => isAuthored(service) || holdsUsersWork(service));
}

/** The children that a walk goes on to. */
export const childrenOf = (parent: Instance): Instance[] => (parent === game ? userServices() : parent.GetChildren());
