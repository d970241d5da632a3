/** At most `length` characters of a line, from a little before `around`. An ellipsis marks each cut. */
export function clip(line: string, length: number, around = 0): string {
  if (line.length <= length) return line;
  const start = Math.max(0, around - length / 4);
  const part = line.slice(start, start + length).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${part}${start + length < line.length ? "…" : ""}`;
}
