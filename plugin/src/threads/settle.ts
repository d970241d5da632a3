/** The engine drops a thread that has been deferred 80 times in a row, which a queue of calls could reach. */
const DEFERS_PER_FRAME = 32;

let defers = 0;

/** Yields until the handlers of all events fired so far have run. It rarely costs a frame. */
export function settle(): void {
  if (defers === 0) {
    task.delay(0, () => {
      defers = 0;
    });
  }
  defers += 1;
  if (defers > DEFERS_PER_FRAME) {
    task.wait();
  } else {
    task.defer(coroutine.running());
    coroutine.yield();
  }
}
