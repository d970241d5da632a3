import { userServices } from "./user-services";

/** The root too, if it is a script. */
export function scriptsBelow(root: Instance, breathe: () => void): LuaSourceContainer[] {
  const scripts: LuaSourceContainer[] = [];
  const stack = root === game ? userServices() : [root];
  for (let instance = stack.pop(); instance; instance = stack.pop()) {
    breathe();
    if (instance.IsA("LuaSourceContainer")) scripts.push(instance);
    for (const child of instance.GetChildren()) stack.push(child);
  }
  return scripts;
}
