/** The names in a path that the plugin printed. A byte that isn't UTF-8 becomes U+FFFD. */
export function namesIn(path: string): string[] {
  const segments = path.replace(/^game(?=$|[.[])/, "").matchAll(/(?:\.?(\w+)|\["((?:[^"\\]|\\.)*)"\])(?:@k\w+)?/gs);
  return [...segments].map(
    ([, bare, quoted = ""]) =>
      bare ??
      quoted.replace(
        /\\(?:x([0-9a-f]{2})|(.))/gs,
        (_, hex, character) => character ?? Buffer.from(hex, "hex").toString(),
      ),
  );
}

export const pathBelow = (root: string, names: string[]): string =>
  root + names.map((name) => `["${name.replace(/["\\]/g, "\\$&")}"]`).join("");
