import { readSource } from "../scripts";
import type { Direction } from "./studio";

/** The scripts at and below an instance. */
export function scriptsIn(root: Instance, breathe?: () => void): LuaSourceContainer[] {
  const found: LuaSourceContainer[] = root.IsA("LuaSourceContainer") ? [root] : [];
  for (const instance of root.GetDescendants()) {
    breathe?.();
    if (instance.IsA("LuaSourceContainer")) found.push(instance);
  }
  return found;
}

/** What a step put into the place or took out of it, and the texts that came and went with that. */
export class ScriptHolders {
  bytes = 0;
  /** By the direction that takes them out of the place. */
  readonly roots: Record<Direction, Instance[]> = { undo: [], redo: [] };
  readonly texts = new Map<LuaSourceContainer, string>();

  noteText(target: LuaSourceContainer, text: string = readSource(target)): void {
    if (this.texts.has(target)) return;
    this.texts.set(target, text);
    this.bytes += text.size();
  }

  /**
   * The text that a script should come back with, given the one that it has. Where Studio's history covers text, its
   * undo empties a script that Luau made, and only its own redo fills that again.
   */
  textOnReturn(target: LuaSourceContainer, text: string): string {
    return text === "" ? (this.texts.get(target) ?? text) : text;
  }

  /** The scripts that are now inside what a move takes out. */
  scriptsLeaving(direction: Direction, breathe: () => void): LuaSourceContainer[] {
    const found: LuaSourceContainer[] = [];
    for (const root of this.roots[direction]) {
      breathe();
      if (root.IsDescendantOf(game)) for (const target of scriptsIn(root, breathe)) found.push(target);
    }
    return found;
  }
}
