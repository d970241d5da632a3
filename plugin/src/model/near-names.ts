// A cheap first sieve for "did you mean". The server ranks what passes it.

export const MAX_NEAR_NAMES = 300;
const LENGTH_DIFFERENCE = 3;

/** A word's two ends, in lower case. One slip of the hand leaves at least one of them as it was. */
export function endsOf(word: string): string[] {
  const length = math.max(1, math.floor((word.size() - 1) / 2));
  return [word.sub(1, length).lower(), word.sub(-length).lower()];
}

export const isAboutAsLong = (name: string, word: string): boolean =>
  math.abs(name.size() - word.size()) <= LENGTH_DIFFERENCE;
