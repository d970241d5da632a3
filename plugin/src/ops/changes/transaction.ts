import type { Call } from "../../executor/operation";
import { fail } from "../../model/failure";
import { Paths } from "../../model/paths";
import { readSource, syntaxErrorIn, writeSource } from "../../model/scripts";
import { serviceNamed } from "../../model/services";
import type { Step } from "../../model/step";
import type { Change, ChangeResult } from "../../protocol";

const MAX_INSTANCES = 10_000;

export type ChangeOf<Op extends Change["op"]> = Extract<Change, { op: Op }>;

/** Describes a change once the whole write is done. */
export type Report = () => ChangeResult;

/** What the parts of one write share. Whatever they do to the place goes through its journal. */
export class Transaction {
  readonly paths: Paths;
  readonly notes = new Set<string>();
  private made = 0;

  constructor(
    readonly step: Step,
    readonly call: Call,
  ) {
    this.paths = new Paths(call.breathe, serviceNamed);
  }

  /** Counts instances that are about to be made. */
  reserve(instances: number): void {
    this.made += instances;
    if (this.made > MAX_INSTANCES) {
      fail("limit", `This call would make ${this.made} instances or more; the limit is 10,000. Split it up.`);
    }
  }

  /** With no parent, this deletes. Destroy() would lock Parent, after which undo cannot bring the instance back. */
  setParent(instance: Instance, parent: Instance | undefined): void {
    const previous = instance.Parent;
    if (instance === game || previous === game) {
      fail("protected", `${this.paths.print(instance)} is a service, and cannot be deleted or moved.`);
    }
    if (parent === game) fail("protected", "Only services belong directly under game. Choose one, such as Workspace.");
    if (parent === instance || parent?.IsDescendantOf(instance)) {
      fail("invalid", `${this.paths.print(instance)} cannot be put inside itself.`);
    }
    const moveTo = (to: Instance | undefined) => (): void => {
      instance.Parent = to;
    };
    this.paths.relocate(instance, () => this.step.apply({ redo: moveTo(parent), undo: moveTo(previous) }));
  }

  /** Returns the text's syntax error, if it has one. */
  setSource(target: LuaSourceContainer, text: string, before: string = readSource(target)): string | undefined {
    const path = this.paths.print(target);
    // CRLF has got people kicked from Team Create's live scripting.
    // The frontier tries a run of CRs once, not from each of them.
    const [after] = text.gsub("%f[\r]\r+\n", "\n");
    if (after !== before)
      this.step.applyText(target, { before, after }, (from, to) => writeSource(target, path, from, to));
    return syntaxErrorIn(after, path);
  }
}
