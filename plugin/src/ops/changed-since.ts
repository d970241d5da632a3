import type { Operation } from "../executor/operation";
import { awaitChange } from "../model/place-watch";
import { Latch } from "../threads/latch";

export const changedSince: Operation<"changedSince"> = {
  access: "read",
  run: ({ call: reader, seconds }, call) => {
    const stop = new Latch<true>();
    stop.setAfter(seconds, true);
    call.onAbort(() => stop.set(true));
    return awaitChange(reader, stop);
  },
};
