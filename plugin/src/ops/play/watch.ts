import type { Operation } from "../../executor/operation";
import { toFailure } from "../../model/failure";
import { Paths } from "../../model/paths";
import { checkProperty, decodeProperty, encodeProperty, getProperty } from "../../model/properties";
import type { ResultOf } from "../../protocol";
import { same } from "../filter";
import { withLocalPlayer } from "./player-paths";

export const watch: Operation<"watch"> = {
  access: "read",
  run: ({ path, property, value, seconds }, call) => {
    let first: { value: unknown } | undefined;
    const look = (): ResultOf<"watch"> => {
      const paths = new Paths(call.breathe);
      const [found, instance] = pcall(() => paths.resolve(withLocalPlayer(path, paths)));
      if (!found) {
        const missing = toFailure(instance);
        if (missing.kind !== "unknown") throw missing;
        return { held: false, missing };
      }
      if (property === undefined) return { held: true };
      checkProperty(instance, property);
      const actual = getProperty(instance, property);
      first ??= { value: actual };
      const held = value
        ? same(actual, decodeProperty(instance, property, value, { paths, notes: new Set() }))
        : actual !== first.value;
      return { held, value: encodeProperty(instance, property, paths) };
    };
    const deadline = os.clock() + seconds;
    let seen = look();
    while (!seen.held && os.clock() < deadline) {
      task.wait();
      call.breathe();
      seen = look();
    }
    return seen;
  },
};
