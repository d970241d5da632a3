// Reverts changes by patching the instances that exist, so that handles, selections, editors and references survive.

import type { Step } from "../history/step";
import { isInPlace } from "../in-place";
import { Paths } from "../paths";
import { removedText } from "../revisions";
import { readSource } from "../scripts";
import { isCreatable, userServices } from "../user-services";
import type { Change } from "./compare";
import { fieldsOf } from "./fields";
import { isLocked, keyOf, latestOf, revive } from "./identity";
import { Patcher } from "./patch";
import { heldAt, isLooking, plainValue, readField, type Shot } from "./shot";
import type { Snapshot } from "./snapshot";
import { putGround } from "./terrain";

interface Target {
  instance: Instance;
  was: Shot;
  now?: Shot;
}

/** One pass over the changes between two snapshots. What it can't revert it leaves, for the next comparison to find. */
export class Restoration {
  private readonly patcher: Patcher;
  private readonly targets: Target[] = [];
  /** The keys of those that came back into the place. */
  private readonly returned = new Set<Instance>();
  private hasCopies = false;

  constructor(
    private readonly step: Step,
    private readonly past: Snapshot,
    private readonly present: Snapshot,
    private readonly breathe: () => void,
  ) {
    this.patcher = new Patcher(step, past);
  }

  /** `all` also has the changes that were not chosen. */
  run(chosen: Change[], all: Change[]): void {
    const { patcher, targets } = this;
    const isPivot = (name: string): boolean => name === "WorldPivot";
    // Until a model's pivot is set it follows the parts, so one that was set goes first and any other last.
    for (const { was, now } of chosen) {
      this.breathe();
      if (was?.kind.isModel && now && !was.isCentred) patcher.properties(now.instance, was, isPivot);
    }
    this.each(chosen, (change) => this.place(change));
    this.removeAdded(chosen);
    this.each(targets, ({ instance, was, now }) => {
      patcher.labels(instance, was);
      patcher.properties(instance, was, (name) => !isPivot(name) && !isLooking(was, now, name));
    });
    this.each(targets, ({ instance, was }) => was.kind.isModel && patcher.properties(instance, was, isPivot));
    if (!this.returned.isEmpty()) this.each(all, (change) => this.refill(change));
    if (this.hasCopies) this.repoint();
    const [from, to] = [this.present.ground, this.past.ground];
    if (from && to && chosen.some(({ ground }) => ground === true)) {
      this.step.apply({ redo: () => putGround(to), undo: () => putGround(from) });
    }
    const paths = new Paths(this.breathe);
    this.each(targets, ({ instance, was, now }) => {
      if (was.source === undefined) return;
      const target = instance as Script;
      // From the text that was compared, so that the write fails if the user has typed since.
      const text = now?.source ?? readSource(target);
      if (text !== was.source) this.step.applyText({ target, path: paths.print(target), from: text, to: was.source });
    });
  }

  private each<Item extends defined>(items: Item[], work: (item: Item) => unknown): void {
    for (const item of items) {
      this.breathe();
      work(item);
    }
  }

  private place({ key, was, now }: Change): void {
    if (!was) return;
    if (!now) {
      this.bringBack(key);
      return;
    }
    const parent = was.parent !== now.parent && was.parent ? this.bringBack(was.parent) : undefined;
    if (parent) this.patcher.setParent(now.instance, parent);
    this.targets.push({ instance: now.instance, was, now });
  }

  /** The instance of that key, in the place, with whatever above it had gone. Nothing if it can't come back. */
  private bringBack(key: Instance): Instance | undefined {
    const was = this.past.shots.get(key);
    let instance = this.present.shots.get(key)?.instance ?? latestOf(key);
    if (this.present.shots.has(key) || this.returned.has(key)) return instance;
    if (!was?.parent || was.isFixed) return isInPlace(instance) ? instance : undefined;
    const parent = this.bringBack(was.parent);
    if (!parent) return undefined;
    if (isLocked(instance)) {
      if (!isCreatable(was.kind.className)) return undefined;
      instance = revive(instance);
    }
    this.hasCopies ||= instance !== key;
    // These were put into it after the checkpoint, or belong elsewhere and are still in the place.
    for (const child of instance.GetChildren()) {
      if (!this.past.shots.has(keyOf(child))) this.patcher.setParent(child, undefined);
    }
    this.patcher.setParent(instance, parent);
    if (!this.returned.has(was.parent)) this.step.holders.roots.undo.push(instance);
    if (was.kind.isScript) this.step.holders.noteText(instance as Script);
    this.returned.add(key);
    this.targets.push({ instance, was });
    return instance;
  }

  private removeAdded(chosen: Change[]): void {
    const { holders, replaced } = this.step;
    const leaving = new Set<Instance>();
    const tops: Instance[] = [];
    this.each(chosen, ({ key, was, now }) => {
      if (was || !now) return;
      const isTop = !now.parent || !leaving.has(now.parent);
      // The engine made it, as it does a package's link, and may not let it go.
      if (isTop && !isCreatable(now.kind.className)) return;
      if (isTop) tops.push(now.instance);
      leaving.add(key);
      if (!now.kind.isScript) return;
      const target = now.instance as Script;
      holders.noteText(target);
      replaced.push(removedText(target, readSource(target)));
    });
    this.each(tops, (instance) => {
      holders.roots.redo.push(instance);
      this.patcher.setParent(instance, undefined);
    });
  }

  /** A reference that was emptied when its target went, such as PrimaryPart, is set again even if it was not chosen. */
  private refill({ was, now, difference }: Change): void {
    if (!was || !now) return;
    for (const index of difference?.properties ?? []) {
      const [held, field] = [heldAt(was, index), was.kind.fields[index]];
      if (!typeIs(held, "Instance") || !this.returned.has(keyOf(held)) || !field.isWritable) continue;
      if (plainValue(readField(now.instance, field)) === undefined)
        this.patcher.set(now.instance, field.name, latestOf(held));
    }
  }

  /** Points what still refers to a destroyed instance at its copy, anywhere in the place. */
  private repoint(): void {
    const stack = userServices();
    for (let instance = stack.pop(); instance; instance = stack.pop()) {
      this.breathe();
      if (!isInPlace(instance)) continue;
      for (const field of fieldsOf(instance, instance.ClassName)) {
        if (!field.isReference || !field.isWritable) continue;
        const held = readField(instance, field);
        if (!typeIs(held, "Instance") || !this.returned.has(keyOf(held))) continue;
        if (latestOf(held) !== held) this.patcher.set(instance, field.name, latestOf(held));
      }
      for (const child of instance.GetChildren()) stack.push(child);
    }
  }
}
