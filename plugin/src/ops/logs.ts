import type { Operation } from "../executor/operation";
import { readLog } from "../model/log";
import { supervisor } from "../playtest/supervisor";

export const logs: Operation<"logs"> = {
  access: "read",
  run: (query) => {
    // MessageOut fires later than the print, which may have come from the call just before this one.
    task.wait();
    supervisor()?.flush();
    return readLog(query);
  },
};
