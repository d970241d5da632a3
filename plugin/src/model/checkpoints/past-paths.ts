// Paths as they were in a snapshot, since what was removed or moved has to be named too.

import { fail } from "../failure";
import { handleOf, instanceWith } from "../handles";
import { readPath, writeSegment } from "../path-syntax";
import type { Paths } from "../paths";
import { readable } from "../text";
import { keyOf, latestOf } from "./identity";
import type { Snapshot } from "./snapshot";

const NAMESAKES_SHOWN = 20;

export class PastPaths {
  private children?: Map<Instance, Instance[]>;
  private readonly families = new Map<Instance, Map<string, Instance[]>>();

  constructor(
    private readonly past: Snapshot,
    private readonly live: Paths,
    private readonly breathe: () => void,
  ) {}

  print(key: Instance): string {
    let path = "";
    let at = key;
    for (let shot = this.past.shots.get(at); shot?.parent && !shot.isFixed; shot = this.past.shots.get(at)) {
      const handle = this.named(shot.parent, shot.name).size() > 1 ? `@${handleOf(latestOf(at))}` : "";
      path = writeSegment(shot.name) + handle + path;
      at = shot.parent;
    }
    return this.live.print(latestOf(at)) + path;
  }

  /** The keys of what the path named then and of what it names now. It fails if it names neither. */
  resolve(path: string): Instance[] {
    const [was, now] = [this.follow(path), this.live.find(path)];
    if (!was) return [keyOf(now ?? this.live.resolve(path))];
    return now ? [was, keyOf(now)] : [was];
  }

  private follow(path: string): Instance | undefined {
    let at: Instance | undefined = game;
    for (const { name, handle } of readPath(path)) {
      if (handle !== undefined) {
        const instance = instanceWith(handle);
        at = instance && this.past.shots.get(keyOf(instance))?.name === name ? keyOf(instance) : undefined;
      } else if (at) {
        at = this.child(at, name, path);
      }
    }
    return at;
  }

  private child(parent: Instance, name: string, path: string): Instance | undefined {
    const found = this.named(parent, name);
    if (found.size() === 1) return found[0];
    // A service, or something above the checkpoint's root.
    if (found.isEmpty()) {
      const instance = this.live.find(this.live.print(latestOf(parent)) + writeSegment(name));
      return instance && keyOf(instance);
    }
    if (this.live.find(path)) return undefined;
    const shown = found.filter((_, index) => index < NAMESAKES_SHOWN).map((key) => this.print(key));
    const problem = `${this.print(parent)} had ${found.size()} children named "${readable(name)}", so the path is ambiguous`;
    fail("ambiguous", `${problem}. Use one of: ${shown.join(", ")}.`);
  }

  private named(parent: Instance, name: string): Instance[] {
    let family = this.families.get(parent);
    if (!family) {
      family = new Map();
      for (const key of this.childrenOf(parent)) {
        this.breathe();
        append(family, this.past.shots.get(key)?.name ?? "", key);
      }
      this.families.set(parent, family);
    }
    return family.get(name) ?? [];
  }

  private childrenOf(parent: Instance): Instance[] {
    if (!this.children) {
      this.children = new Map();
      for (const shot of this.past.order) {
        this.breathe();
        if (shot.parent) append(this.children, shot.parent, keyOf(shot.instance));
      }
    }
    return this.children.get(parent) ?? [];
  }
}

function append<Key>(lists: Map<Key, Instance[]>, key: Key, item: Instance): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
