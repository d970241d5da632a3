let clock = 0;

/** A number above all earlier ones, which puts steps and typing in one order. */
export function moment(): number {
  clock += 1;
  return clock;
}
