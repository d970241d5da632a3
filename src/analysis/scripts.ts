// Keeps every script's result up to date, checking again only those that a change can affect.

import { fact, memberIn, quorumOf } from "./facts.ts";
import { changedNames, type Exports } from "./infer/exports.ts";
import type { Surroundings } from "./infer/run.ts";
import type { Place } from "./rule.ts";
import { type Checked, checkScript } from "./script.ts";
import { type Node, Tree } from "./tree.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Modules that require each other could go on changing each other's results. */
const MOST_CHECKS_AT_ONCE = 3;

export class Scripts implements Surroundings, Place {
  readonly tree = new Tree();
  readonly checked = new Map<string, Checked>();
  readonly vocabulary = new Vocabulary();
  /** Facts that have ceased to hold. Whoever reads this clears it. */
  readonly lapsed = new Set<string>();
  private readonly stale = new Set<Node>();
  private readonly facts = new Map<string, number>();
  private readonly requirers = new Map<string, Set<string>>();

  exportsOf(id: string): Exports | undefined {
    return this.checked.get(id)?.exports;
  }

  holds(one: string): boolean {
    return (this.facts.get(one) ?? 0) >= quorumOf(one);
  }

  /** Takes nodes that were added, changed or removed. */
  invalidate(nodes: Node[]): void {
    for (const node of nodes) {
      if (node.source !== undefined && this.tree.get(node.id) === node) this.stale.add(node);
      else {
        this.stale.delete(node);
        this.replace(node.id, undefined);
      }
    }
  }

  /** These scripts, and all that require them, however indirectly. */
  withRequirers(ids: Iterable<string>): Set<string> {
    const found = new Set(ids);
    for (const id of found) for (const requirer of this.requirers.get(id) ?? []) found.add(requirer);
    return found;
  }

  /** Returns the ids of the scripts that it checked. */
  refresh(): string[] {
    const { changed } = this.tree;
    for (const { node, traits } of changed.size > 0 ? this.checked.values() : []) {
      const [fewer, more] = changed.size < traits.lookups.size ? [changed, traits.lookups] : [traits.lookups, changed];
      if ([...fewer].some((key) => more.has(key))) this.stale.add(node);
    }
    changed.clear();
    const checks = new Map<string, number>();
    for (const node of this.stale) {
      if ((checks.get(node.id) ?? 0) < MOST_CHECKS_AT_ONCE) this.checkWithModules(node, checks);
      else this.stale.delete(node);
    }
    return [...checks.keys()];
  }

  /** With a stack of its own, since a chain of requires can be longer than JavaScript's. */
  private checkWithModules(first: Node, checks: Map<string, number>): void {
    const stack: { node: Node; steps: ReturnType<typeof checkScript>; awaited: string[] }[] = [];
    const begun = new Set<string>();
    const isPending = (id: string): boolean => !begun.has(id) && this.stale.has(this.tree.get(id) as Node);
    const begin = (node: Node): void => {
      begun.add(node.id);
      stack.push({ node, steps: checkScript(node, this, isPending), awaited: [] });
    };
    begin(first);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const module = top.awaited.pop();
      if (module !== undefined) {
        if (isPending(module)) begin(this.tree.get(module) as Node);
        continue;
      }
      const step = top.steps.next();
      if (!step.done) top.awaited = step.value;
      else {
        stack.pop();
        checks.set(top.node.id, (checks.get(top.node.id) ?? 0) + 1);
        this.stale.delete(top.node);
        this.replace(top.node.id, step.value);
      }
    }
  }

  private replace(id: string, after: Checked | undefined): void {
    const before = this.checked.get(id);
    // In this order, a fact that both have never ceases to hold.
    if (after) this.count(after, 1);
    if (before) this.count(before, -1);
    for (const module of before?.traits.requires.keys() ?? []) this.requirers.get(module)?.delete(id);
    for (const module of after?.traits.requires.keys() ?? [])
      this.requirers.set(module, (this.requirers.get(module) ?? new Set<string>()).add(id));
    if (after) this.checked.set(id, after);
    else this.checked.delete(id);
    if (!this.requirers.get(id)?.size) return;

    const names = changedNames(before?.exports, after?.exports);
    if (names !== "all" && names.size === 0) return;
    const mentions = names === "all" ? undefined : [...names].flatMap((name) => [fact.read(name), fact.written(name)]);
    for (const requirer of this.withRequirers([id])) {
      const other = requirer === id ? undefined : this.checked.get(requirer);
      if (other && (!mentions || mentions.some((one) => other.traits.facts.has(one)))) this.stale.add(other.node);
    }
  }

  private count({ traits }: Checked, step: number): void {
    for (const one of traits.facts) {
      const count = (this.facts.get(one) ?? 0) + step;
      if (count > 0) this.facts.set(one, count);
      else this.facts.delete(one);
      if (step < 0 && count === quorumOf(one) - 1) this.lapsed.add(one);
      const member = count === (step > 0 ? 1 : 0) && memberIn(one);
      if (member) this.vocabulary.count(member, step);
    }
  }
}
