/** An event of our own. Unlike a BindableEvent it is never deferred, and does not copy what it carries. */
export class Signal<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
    };
  }

  /** Each listener gets a thread, so that one which yields or throws holds up nobody. */
  fire(value: Value): void {
    for (const listener of [...this.listeners]) task.spawn(listener, value);
  }
}
