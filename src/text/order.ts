/** Orders `Part2` before `Part10`. */
export const sortKey = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(10, "0"));

export const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export function sortedByPath<Item extends { path: string }>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, key: sortKey(item.path) }))
    .sort((a, b) => compare(a.key, b.key) || compare(a.item.path, b.item.path))
    .map(({ item }) => item);
}
