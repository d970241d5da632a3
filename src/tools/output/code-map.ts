import type { CodeMap, MappedScript } from "../../analysis/navigation/code-map.ts";

/** So that 100 scripts fit a page. */
const SHOWN = { exports: 6, others: 4, characters: 60 };

function some(items: string[], most: number, characters = Number.POSITIVE_INFINITY): string {
  let [count, length] = [0, 0];
  while (count < Math.min(most, items.length)) {
    length += (items[count] as string).length + 2;
    if (length > characters && count > 0) break;
    count += 1;
  }
  return items.slice(0, count).join(", ") + (count < items.length ? ` +${items.length - count}` : "");
}

const lastName = (path: string): string => /(?:\w+|\["(?:[^"\\]|\\.)*"\])(?=(?:@\w+)?$)/.exec(path)?.[0] ?? path;

function whereItRuns({ className, runs, disabled }: MappedScript): string {
  const sides = runs.join("+") || (className === "ModuleScript" ? "" : "not started");
  return [disabled && "disabled", sides, className === "ModuleScript" && "module"].filter(Boolean).join(" ");
}

/** The ids of all that the lines name by path. */
export const idsIn = ({ scripts, packages, remotes }: CodeMap): string[] =>
  [...scripts, ...packages, ...remotes.flatMap(({ instance }) => instance ?? [])].map(({ id }) => id);

/** With few scripts, the lists are whole. */
export function codeMapLines(map: CodeMap, paths: Map<string, string>): string[] {
  const brief = map.scripts.length > 20;
  const list = (label: string, items: string[], most = SHOWN.others): string[] =>
    items.length === 0 ? [] : [`${label} ${brief ? some(items, most, SHOWN.characters) : items.join(", ")}`];
  const pathOf = ({ id, path }: { id: string; path: string }): string => paths.get(id) ?? path;
  const names = (ids: string[]): string[] => ids.map((id) => lastName(paths.get(id) ?? ""));
  const line = (head: string, parts: string[][]): string => [head, parts.flat().join("; ")].filter(Boolean).join(" ");
  return [
    ...map.scripts.map((script) =>
      line(`${pathOf(script)} [${whereItRuns(script)}, ${script.lines} lines]`, [
        script.checked ? [] : ["not checked"],
        list("exports", brief ? script.exports.map((one) => one.replace(/\(.*/, "()")) : script.exports, SHOWN.exports),
        list(
          "requires",
          script.requires.map(({ path }) => (brief ? lastName(path) : path)),
        ),
        list("fires", script.fires),
        list("listens to", script.listens),
      ]),
    ),
    ...map.packages.map((one) => `${pathOf(one)} [package, ${one.scripts} scripts, ${one.lines} lines]`),
    ...map.remotes.map(({ name, instance, firedBy, heardBy }) =>
      line(`remote ${instance ? pathOf(instance) : name}:`, [
        list("fired by", names(firedBy)),
        list("heard by", names(heardBy)),
      ]),
    ),
    ...map.tags.map(({ name, scripts }) => line(`tag ${name}:`, [list("in", names(scripts))])),
    ...map.attributes.map(({ name, scripts }) => line(`attribute ${name}:`, [list("in", names(scripts))])),
    ...map.identical.map((group) => `identical: ${group.map(pathOf).join(", ")}`),
  ];
}
