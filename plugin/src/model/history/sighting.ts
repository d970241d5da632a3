// What Luau did to the tree, as far as events tell. They say where to look: each claim rests on a value that was read.

import { isInPlace } from "../in-place";
import { setTag, tagsOf } from "../tags";
import { isSame, type Miss } from "./journal";
import type { Unjournalled } from "./step";
import type { Direction } from "./studio";

/** Past this many instances, their values are left to Studio's history alone. */
const MAX_INSTANCES = 10_000;
const INSTANCE_BYTES = 500;
/** Texts have a watch of their own, and the others change by themselves. */
const IGNORED = new Set(["Source", "DistributedGameTime"]);

interface State {
  properties: Map<string, { value: unknown }>;
  attributes: Map<string, AttributeValue>;
  tags: Set<string>;
}

/** By the direction that leads there. The state before the code ran is known only once Studio has undone it. */
type States = Partial<Record<Direction, State>>;

/** The typings take only the names of known properties. */
const valuesOf = (instance: Instance): Record<string, unknown> => instance as unknown as Record<string, unknown>;

function readState(instance: Instance, names: Set<string>): State {
  const properties = new Map<string, { value: unknown }>();
  for (const name of names) {
    // Events also name properties that no script may read.
    const [ok, value] = pcall(() => valuesOf(instance)[name]);
    if (ok) properties.set(name, { value });
  }
  return { properties, attributes: instance.GetAttributes(), tags: new Set(tagsOf(instance)) };
}

function differences(a: State, b: State): string[] {
  const names: string[] = [];
  for (const [name, { value }] of a.properties) if (!isSame(value, b.properties.get(name)?.value)) names.push(name);
  return names;
}

function writeState(instance: Instance, state: State, now: State): void {
  for (const name of differences(state, now)) {
    // Some follow from others and can't be set. What stays different is found afterwards.
    pcall(() => {
      valuesOf(instance)[name] = state.properties.get(name)?.value;
    });
  }
  for (const [name] of now.attributes) if (!state.attributes.has(name)) instance.SetAttribute(name, undefined);
  for (const [name, value] of state.attributes) {
    if (!isSame(value, now.attributes.get(name))) instance.SetAttribute(name, value);
  }
  for (const tag of now.tags) if (!state.tags.has(tag)) setTag(instance, tag, false);
  for (const tag of state.tags) if (!now.tags.has(tag)) setTag(instance, tag, true);
}

/** Studio's history doesn't follow these, so we do. */
const isLeftOut = (instance: Instance): boolean => instance.IsA("Camera") || !instance.Archivable;

export class Sighting implements Unjournalled {
  bytes = 0;
  /** Those that entered the place, and those that left, without the ones that came or went inside another. */
  readonly added: Instance[] = [];
  readonly removed: Instance[] = [];
  /** For each instance that came, went or moved: whether it was in the place at first. */
  private readonly wasInPlace = new Map<Instance, boolean>();
  /** The same in the order of events, which name a parent before its children. */
  private readonly moved: Instance[] = [];
  private readonly heard = new Map<Instance, Set<string>>();
  private readonly states = new Map<Instance, States>();
  private readonly connections: RBXScriptConnection[] = [];
  private heardCount = 0;
  /** From then on Studio has at most our repeat of the step, which it may have recorded only in part. */
  private wasReplayed = false;

  /** `mayChangeUnseen`: the code may change attributes, tags or terrain, of which no event tells. */
  constructor(private readonly mayChangeUnseen: boolean) {
    const camera = game.GetService("Workspace").CurrentCamera;
    const hearMove = (wasInPlace: boolean) => (instance: Instance) => {
      if (this.wasInPlace.has(instance)) return;
      this.wasInPlace.set(instance, wasInPlace);
      this.moved.push(instance);
      this.hear(instance, "Parent");
    };
    this.connections.push(
      game.DescendantAdded.Connect(hearMove(false)),
      game.DescendantRemoving.Connect(hearMove(true)),
    );
    // The event is deprecated, so a later Studio may lack it. Studio's history then has to be trusted.
    pcall(() =>
      this.connections.push(
        game.ItemChanged.Connect((instance, name) => {
          if (instance !== camera && !IGNORED.has(name)) this.hear(instance, name);
        }),
      ),
    );
  }

  /** Let events settle first. Without `keep`, what was heard was not the code's doing. */
  stop(keep: boolean): void {
    for (const connection of this.connections) connection.Disconnect();
    if (!keep) return;
    for (const instance of this.moved) {
      const wasInPlace = this.wasInPlace.get(instance);
      // Studio's own instances throw when they are read.
      pcall(() => {
        const parent = instance.Parent;
        if (parent === game || (parent && this.wasInPlace.get(parent) === wasInPlace && this.cameOrWent(parent)))
          return;
        if (wasInPlace && !instance.IsDescendantOf(game)) this.removed.push(instance);
        else if (!wasInPlace && isInPlace(instance)) this.added.push(instance);
      });
    }
    const removed = new Set(this.removed);
    for (const [instance, names] of this.heard) {
      // A service appears when it is first asked for.
      if (removed.has(instance) || (isInPlace(instance) && (instance.Parent !== game || !names.has("Parent")))) {
        this.states.set(instance, { redo: readState(instance, names) });
      }
    }
    this.bytes = (this.states.size() + this.wasInPlace.size()) * INSTANCE_BYTES;
  }

  private isNew(instance: Instance): boolean {
    return this.wasInPlace.get(instance) === false;
  }

  /** On undo, only what the code moved there, or what is inside that. */
  readonly keepsInPlace = (instance: Instance, direction: Direction): boolean => {
    if (direction === "redo") return false;
    for (let at: Instance | undefined = instance; at && !this.isNew(at); at = at.Parent) {
      if (this.heard.get(at)?.has("Parent")) return true;
    }
    return false;
  };

  readonly isChange = (recordingWasRefused: boolean): boolean => {
    if (recordingWasRefused) return this.mayChangeUnseen || !this.states.isEmpty() || !this.added.isEmpty();
    // Studio would have recorded any other change, so an event about one came from elsewhere.
    for (const [instance] of this.states)
      if (this.wasInPlace.has(instance) ? isLeftOut(instance) && isInPlace(instance) : instance.IsA("Camera"))
        return true;
    return false;
  };

  readonly complete = (direction: Direction, byStudio: boolean): Miss[] => {
    if (byStudio && direction === "undo") {
      for (const [instance, states] of this.states) states.undo ??= readState(instance, this.namesOf(instance));
    }
    if (!byStudio) this.wasReplayed = true;
    // Twice, since an instance can't go into one that is still inside it.
    for (const _ of $range(1, byStudio ? 1 : 2)) this.replay(direction);
    if (direction === "undo") {
      for (const instance of this.added) {
        if (instance.Parent && (!byStudio || isLeftOut(instance))) instance.Parent = undefined;
      }
    }
    const misses = this.missingInstances(direction, byStudio);
    for (const miss of this.missingValues(direction, byStudio)) misses.push(miss);
    if (byStudio) return misses;
    const cause = direction === "undo" ? "does not have this step" : "no longer has this step";
    if (this.heardCount > MAX_INSTANCES) {
      misses.push({ problem: `Changes past the first 10,000 instances: Studio's history ${cause}` });
    }
    if (this.mayChangeUnseen) {
      misses.push({ problem: `Any attributes, tags or terrain that the code changed: Studio's history ${cause}` });
    }
    return misses;
  };

  private hear(instance: Instance, name: string): void {
    const names = this.heard.get(instance);
    if (names) {
      names.add(name);
      return;
    }
    this.heardCount += 1;
    if (this.heardCount <= MAX_INSTANCES) this.heard.set(instance, new Set([name]));
  }

  private namesOf(instance: Instance): Set<string> {
    return this.heard.get(instance) ?? new Set();
  }

  private cameOrWent(instance: Instance): boolean {
    return this.wasInPlace.get(instance) !== instance.IsDescendantOf(game);
  }

  private replay(direction: Direction): void {
    for (const [instance, states] of this.states) {
      const state = states[direction];
      if (!state || (!this.wasReplayed && (direction === "undo" || !isLeftOut(instance)))) continue;
      writeState(instance, state, readState(instance, this.namesOf(instance)));
    }
  }

  private missingInstances(direction: Direction, byStudio: boolean): Miss[] {
    const [gone, back] = direction === "undo" ? [this.added, this.removed] : [this.removed, this.added];
    const why = byStudio ? "Studio can't bring back what Destroy() removed" : "Studio's history does not have it";
    const misses: Miss[] = [];
    for (const instance of back) if (!instance.IsDescendantOf(game)) misses.push({ instance, problem: why });
    for (const instance of gone)
      if (instance.IsDescendantOf(game)) misses.push({ instance, problem: "it is still there" });
    return misses;
  }

  private missingValues(direction: Direction, byStudio: boolean): Miss[] {
    const misses: Miss[] = [];
    for (const [instance, { undo, redo }] of this.states) {
      if (!redo || !instance.IsDescendantOf(game) || (direction === "undo" && this.isNew(instance))) continue;
      const now = readState(instance, this.namesOf(instance));
      const wanted = direction === "undo" ? undo : redo;
      let names = wanted ? differences(wanted, now) : [];
      // With the old values unknown, only that none has moved shows that they are not back.
      if (direction === "undo" && (byStudio || !undo) && differences(redo, now).isEmpty()) {
        names = [...redo.properties].map(([name]) => name);
      }
      if (!names.isEmpty()) misses.push({ instance, problem: `${names.sort().join(", ")} did not change back` });
    }
    return misses;
  }
}
