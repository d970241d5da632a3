import type { Operation } from "../executor/operation";

/** The gate and the confirmation come before any operation runs, and they are all that this one is for. */
export const approve: Operation<"approve"> = { access: "write", run: () => true };
