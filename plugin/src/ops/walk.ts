import type { Operation } from "../executor/operation";
import { Paths } from "../model/paths";
import { childrenOf } from "../model/user-services";
import type { WalkResult } from "../protocol";
import { type Matcher, matcherFor } from "./filter";

/** An instance on the way down from the root. It gets a row only once it, or something below it, is wanted. */
interface Visit {
  instance: Instance;
  parent?: Visit;
  depth: number;
  childCount: number;
  row?: number;
}

export const walk: Operation<"walk"> = {
  access: "read",
  run: ({ root, maxDepth = math.huge, filter }, call) => {
    const paths = new Paths(call.breathe);
    const matcher: Matcher | undefined = filter && matcherFor(filter, paths);
    const result: WalkResult = { parents: [], segments: [], classes: [], classNames: [], childCounts: [] };
    const matches: number[] = [];
    const classIndexes = new Map<string, number>();

    const rowOf = (visit: Visit): number => {
      if (visit.row !== undefined) return visit.row;
      const { instance, parent } = visit;
      result.parents.push(parent ? rowOf(parent) : -1);
      result.segments.push(parent ? paths.segment(instance, parent.instance) : paths.print(instance));
      const className = instance.ClassName;
      const classIndex = classIndexes.get(className) ?? result.classNames.push(className) - 1;
      classIndexes.set(className, classIndex);
      result.classes.push(classIndex);
      visit.row = result.childCounts.push(visit.childCount) - 1;
      return visit.row;
    };

    const stack: Visit[] = [{ instance: paths.resolve(root), depth: 0, childCount: 0 }];
    for (let visit = stack.pop(); visit; visit = stack.pop()) {
      call.breathe();
      const children = childrenOf(visit.instance);
      visit.childCount = children.size();
      if (!matcher || !visit.parent) rowOf(visit);
      else if (matcher.test(visit.instance)) matches.push(rowOf(visit));
      if (visit.depth >= maxDepth) continue;
      for (const instance of children) stack.push({ instance, parent: visit, depth: visit.depth + 1, childCount: 0 });
    }
    if (!matcher) return result;
    if (matches.isEmpty()) matcher.explain();
    return { ...result, matches };
  },
};
