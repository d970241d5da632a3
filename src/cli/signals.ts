/** Resolves at the first SIGINT or SIGTERM, which then no longer ends the process. The same signal again does. */
export function askedToEnd(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      const listener = (): void => {
        resolve();
        // Not at once: the sync's lock listens too, and ends the process if it finds itself the only listener.
        setTimeout(() => process.off(signal, listener));
      };
      process.on(signal, listener);
    }
  });
}
