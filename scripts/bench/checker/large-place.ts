import type { TreeNode } from "../../../src/analysis/tree.ts";
import type { Game } from "./games.ts";

const lineCount = (text: string): number => text.split("\n").length;

/**
 * One place of at least so many lines and instances, made of copies of the games. What a copy has directly in a
 * service gets a suffix, in its scripts too, so that its paths still lead to its own modules.
 */
export function mergeGames(games: Game[], lines: number, instances: number): TreeNode[] {
  const service = (name: string): TreeNode => ({ id: name, parent: "game", name, className: name, complete: true });
  const services = new Map(["ReplicatedStorage", "Workspace"].map((name) => [name, service(name)]));
  const nodes: TreeNode[] = [];
  const withCode = games.filter((game) => game.nodes.some(({ source }) => source));
  for (let copy = 0, total = 0; total < lines && withCode.length > 0; copy++) {
    const [root, ...rest] = withCode[copy % withCode.length]?.nodes ?? [];
    const isPlace = root?.className === "DataModel";
    const ids = new Map<string | undefined, string>([[undefined, "ReplicatedStorage"]]);
    for (const { id, className } of rest.filter(({ parent }) => isPlace && parent === root.id)) {
      services.set(className, service(className));
      ids.set(id, className);
    }
    const own = isPlace ? rest.filter(({ id }) => !ids.has(id)) : [root as TreeNode, ...rest];
    const renamed = new Set(
      own.filter(({ parent, name }) => ids.has(parent) && !name.startsWith("Starter")).map(({ name }) => name),
    );
    const rename = (word: string): string => (renamed.has(word) ? `${word}_${copy}` : word);
    for (const node of own) {
      const source = node.source?.replace(/\w+/g, rename);
      total += source ? lineCount(source) : 0;
      nodes.push({
        ...node,
        id: `${copy} ${node.id}`,
        parent: ids.get(node.parent) ?? `${copy} ${node.parent}`,
        name: rename(node.name),
        source,
      });
    }
  }
  while (nodes.length < instances)
    nodes.push({ id: `${nodes.length}`, parent: "Workspace", name: "Part", className: "Part", complete: true });
  return [{ id: "game", name: "Game", className: "DataModel", complete: true }, ...services.values(), ...nodes];
}
