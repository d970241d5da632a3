// Gives a live instance the values of a shot, through the journal.

import { assignment } from "../assignment";
import { toFailure } from "../failure";
import type { Entry } from "../history/journal";
import type { Step } from "../history/step";
import { indirectProperty } from "../indirect-properties";
import { getProperty, setProperty } from "../properties";
import { hasTag, setTag } from "../tags";
import { readable } from "../text";
import { latestOf } from "./identity";
import { differenceOf, heldAt, isSameHeld, plainValue, readField, type Shot, shoot, UNREADABLE } from "./shot";
import type { Snapshot } from "./snapshot";

/** ScaleTo also resizes and moves all that is inside. Those have values of their own to get, so this puts them back. */
function setScaleAlone(model: Model, factor: number): void {
  const shots = [model as Instance, ...model.GetDescendants()].map((instance) => shoot(instance));
  const scales = new Map([[model, factor]]);
  for (const { instance } of shots)
    if (instance !== model && instance.IsA("Model")) scales.set(instance, instance.GetScale());
  // From the outside in, since a model's scale changes that of the models in it.
  const queue: Instance[] = [model];
  for (const instance of queue) {
    const wanted = scales.get(instance as Model);
    if (wanted !== undefined && (instance as Model).GetScale() !== wanted) (instance as Model).ScaleTo(wanted);
    for (const child of instance.GetChildren()) queue.push(child);
  }
  for (const pivots of [false, true]) {
    for (const shot of shots) {
      if (shot.kind.isModel !== pivots) continue;
      shot.kind.fields.forEach((field, index) => {
        const held = heldAt(shot, index);
        if (!field.isWritable || (pivots && field.name === "Scale")) return;
        if (!isSameHeld(held, readField(shot.instance, field)))
          setProperty(shot.instance, field.name, plainValue(held));
      });
    }
  }
}

function entryFor(instance: Instance, name: string, value: unknown, { meshes }: Snapshot): Entry {
  if (name === "Scale" && instance.IsA("Model")) {
    const previous = instance.GetScale();
    return { redo: () => setScaleAlone(instance, value as number), undo: () => setScaleAlone(instance, previous) };
  }
  const spare =
    name === "MeshContent" && instance.IsA("MeshPart") ? meshes.get((value as Content).Uri ?? "") : undefined;
  if (!spare) return indirectProperty(instance, name)?.change(value) ?? assignment(instance, name, value);
  const [part, previous] = [instance as MeshPart, new Instance("MeshPart")];
  previous.ApplyMesh(part);
  return { redo: () => part.ApplyMesh(spare), undo: () => part.ApplyMesh(previous) };
}

export class Patcher {
  constructor(
    private readonly step: Step,
    private readonly past: Snapshot,
  ) {}

  /** Names the instance and the value in whatever the engine throws. */
  apply(instance: Instance, name: string, read: () => unknown, entry: Entry): void {
    const [ok, thrown] = pcall(() => this.step.apply({ ...entry, aspect: { instance, name, read } }));
    if (ok) return;
    const failure = toFailure(thrown);
    throw { ...failure, message: readable(`${name} of ${instance.GetFullName()}: ${failure.message}`) };
  }

  set(instance: Instance, name: string, value: unknown): void {
    this.apply(instance, name, () => getProperty(instance, name), entryFor(instance, name, value, this.past));
  }

  /** Only the properties whose name is wanted. One that no plugin can set is left, and found afterwards. */
  properties(instance: Instance, was: Shot, isWanted: (name: string) => boolean): void {
    // Twice, since one property can change another: a mesh brings its texture, and a shape limits the size.
    for (const _ of $range(1, 2)) {
      let wrote = false;
      was.kind.fields.forEach((field, index) => {
        const held = heldAt(was, index);
        if (!field.isWritable || held === UNREADABLE || !isWanted(field.name)) return;
        const now = readField(instance, field);
        if (now === UNREADABLE || isSameHeld(held, now)) return;
        const { name, get, set } = field;
        if (set)
          this.apply(instance, name, () => get(instance, name), {
            redo: () => set(instance, held),
            undo: () => set(instance, now),
          });
        else this.set(instance, name, typeIs(held, "Instance") ? latestOf(held) : plainValue(held));
        wrote = true;
      });
      if (!wrote) return;
    }
  }

  /** Its name, attributes and tags. */
  labels(instance: Instance, was: Shot): void {
    const difference = differenceOf(was, shoot(instance, false));
    if (was.name !== instance.Name && !was.kind.fields.isEmpty()) this.set(instance, "Name", was.name);
    for (const name of difference?.attributes ?? []) {
      // Only Roblox may set these.
      if (name.sub(1, 3) === "RBX") continue;
      const setTo = (value: AttributeValue | undefined) => (): void => instance.SetAttribute(name, value);
      const entry = { redo: setTo(was.attributes?.get(name)), undo: setTo(instance.GetAttribute(name)) };
      this.apply(instance, `attribute "${name}"`, () => instance.GetAttribute(name), entry);
    }
    for (const tag of difference?.tags ?? []) {
      const present = !hasTag(instance, tag);
      const entry = { redo: () => setTag(instance, tag, present), undo: () => setTag(instance, tag, !present) };
      this.apply(instance, `tag "${tag}"`, () => hasTag(instance, tag), entry);
    }
  }

  setParent(instance: Instance, parent: Instance | undefined): void {
    const moveTo = (to: Instance | undefined) => (): void => {
      instance.Parent = to;
    };
    if (instance.Parent === parent) return;
    this.apply(instance, "Parent", () => instance.Parent, { redo: moveTo(parent), undo: moveTo(instance.Parent) });
  }
}
