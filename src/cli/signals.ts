/** Resolves at the first SIGINT or SIGTERM, which then no longer ends the process. The same signal again does. */
export function askedToEnd(): Promise<void> {
  return new Promise((resolve) => {
    process.once("SIGINT", () => resolve()).once("SIGTERM", () => resolve());
  });
}
