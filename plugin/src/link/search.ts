import type { Ports } from "../settings/ports";

const RETRY_SECONDS = 1;
/** A proxy takes over within a few tens of milliseconds. These pauses add up to a second. */
const TAKEOVER_PAUSES = [0.03, 0.05, 0.07, 0.1, 0.1, 0.15, 0.15, 0.15, 0.2];
const FIRST_SWEEP_SECONDS = 0.05;
const SWEEP_SECONDS = 0.5;
/** All plugins share Studio's budget of requests, so after this long the less likely ports are tried less often. */
const EAGER_SECONDS = 60;
const IDLE_SECONDS = 2;

export interface Search {
  ports: Ports;
  justLost: boolean;
  attempt: (port: number) => void;
  /** Whether another program was last seen to answer there. */
  isTaken: (port: number) => boolean;
  isOver: () => boolean;
}

/**
 * Calls `attempt` on each port that a bridge may have, until `isOver`. The last port, the first of the range and
 * the rest each have a thread, so that a program that never answers on one of them delays no other.
 */
export function search({ ports, justLost, attempt, isTaken, isOver }: Search): void {
  const started = os.clock();
  const isIdle = (): boolean => os.clock() - started > EAGER_SECONDS;
  const repeatedly = (step: (turn: number) => number): void => {
    task.spawn(() => {
      for (let turn = 0; !isOver(); turn++) task.wait(step(turn));
    });
  };
  const first = (): number => ports.candidates()[0];
  const likeliest = (): number => ports.last() ?? first();

  // This one never slows down: a new server waits only a moment for its first window.
  repeatedly((turn) => {
    attempt(likeliest());
    return (justLost ? TAKEOVER_PAUSES[turn] : undefined) ?? RETRY_SECONDS;
  });
  repeatedly((turn) => {
    if (first() !== likeliest() && (turn > 0 || !justLost)) attempt(first());
    return isIdle() ? IDLE_SECONDS : RETRY_SECONDS;
  });
  let swept = 0;
  repeatedly((turn) => {
    if (turn === 0) return justLost ? RETRY_SECONDS : FIRST_SWEEP_SECONDS;
    const tried = likeliest();
    const rest = ports.candidates().filter((port, index) => index > 0 && port !== tried);
    if (rest.isEmpty()) return RETRY_SECONDS;
    // A server that can't have the first port takes the next free one, or the last if the system reserves the range.
    const second = isTaken(first()) ? rest.find((port) => !isTaken(port)) : rest[rest.size() - 1];
    attempt(isIdle() && turn % 2 === 0 && second !== undefined ? second : rest[swept++ % rest.size()]);
    if (isIdle()) return IDLE_SECONDS;
    return turn < rest.size() ? FIRST_SWEEP_SECONDS : math.max(SWEEP_SECONDS, RETRY_SECONDS / rest.size());
  });
}
