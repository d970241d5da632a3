import type { Operation } from "../executor/operation";
import { toFailure } from "../model/failure";
import { write } from "../model/history/write";
import type { Change, ChangeResult } from "../protocol";
import { clone } from "./changes/clone";
import { create } from "./changes/create";
import { folder } from "./changes/folder";
import { insert } from "./changes/insert";
import { pivot } from "./changes/pivot";
import { remove, set } from "./changes/set";
import { source } from "./changes/source";
import { terrain } from "./changes/terrain";
import { type Report, Transaction } from "./changes/transaction";

function apply(part: Change, transaction: Transaction): Report {
  switch (part.op) {
    case "create":
      return create(part, transaction);
    case "set":
      return set(part, transaction);
    case "remove":
      return remove(part, transaction);
    case "clone":
      return clone(part, transaction);
    case "pivot":
      return pivot(part, transaction);
    case "source":
      return source(part, transaction);
    case "folder":
      return folder(part, transaction);
    case "insert":
      return insert(part, transaction);
    case "terrain":
      return terrain(part, transaction);
  }
}

export const change: Operation<"change"> = {
  access: "tree",
  run: ({ changes }, call) => {
    let results: ChangeResult[] = [];
    let notes: string[] = [];
    const { recording } = write(call, (step) => {
      const transaction = new Transaction(step, call);
      const reports: Report[] = [];
      try {
        for (const part of changes) {
          call.breathe();
          reports.push(apply(part, transaction));
        }
        step.confirmTexts();
        // Only now, since a later change can give an earlier one's instance a namesake or another path.
        results = reports.map((report) => report());
        notes = [...transaction.notes];
      } catch (thrown) {
        const failure = toFailure(thrown);
        const problems = step.rollBack();
        const item = math.min(reports.size(), changes.size() - 1);
        if (problems.isEmpty())
          throw changes.size() > 1 ? { ...failure, item, rolledBack: true } : { ...failure, item };
        const message = `${failure.message} Not all of the earlier changes could be reversed: ${problems.join(" ")}`;
        throw { kind: "engine", message, item };
      }
    });
    return { results, recording, notes };
  },
};
