import { BOOLEAN, isSure, maybe, NUMBER, STRING, typeName, UNKNOWN, type Value, valueOfType } from "./values.ts";

const VECTORS = ["Vector2", "Vector3", "Vector2int16", "Vector3int16"];

/** The type of `left operator right`, by those three with spaces between. */
const RESULTS = new Map<string, string>([
  ["CFrame * CFrame", "CFrame"],
  ["CFrame * Vector3", "Vector3"],
  ...["+", "-"].flatMap((operator): [string, string][] => [
    [`CFrame ${operator} Vector3`, "CFrame"],
    ...[...VECTORS, "UDim", "UDim2"].map((type): [string, string] => [`${type} ${operator} ${type}`, type]),
  ]),
  ...["*", "/", "//"].flatMap((operator) =>
    VECTORS.flatMap((type) =>
      [`${type} ${operator} ${type}`, `${type} ${operator} number`, `number ${operator} ${type}`].map(
        (key): [string, string] => [key, type],
      ),
    ),
  ),
]);

const COMPARISONS = new Set(["==", "~=", "<", "<=", ">", ">="]);

/** A table may have a metamethod, and nil may be a value that was not seen. */
const isPlain = (value: Value): boolean => isSure(value) && value.kind !== "table" && value.kind !== "nil";

export const mayBeNumber = (value: Value): boolean =>
  value.kind === "number" ||
  (value.kind === "string" && (value.text === undefined || /^\s*[-+]?(\.?\d|inf|nan)/i.test(value.text)));

/** Nothing if the operator throws on such values. */
export function operate(operator: string, left: Value, right: Value): Value | undefined {
  const plain = isPlain(left) && isPlain(right);
  if (COMPARISONS.has(operator)) {
    const ordered = left.kind === right.kind && (left.kind === "number" || left.kind === "string");
    return ordered || !plain || operator === "==" || operator === "~=" ? BOOLEAN : undefined;
  }
  if (operator === "..")
    return !plain || [left, right].every(({ kind }) => kind === "string" || kind === "number") ? STRING : undefined;
  if (mayBeNumber(left) && mayBeNumber(right)) return NUMBER;
  const [a, b] = [left, right].map((value) => (mayBeNumber(value) ? "number" : typeName(value)));
  const result = RESULTS.get(`${a} ${operator} ${b}`);
  if (result) return plain ? valueOfType(result) : maybe(valueOfType(result));
  if (plain) return undefined;
  // With one side unknown, the other's type is the likely one.
  const known = left.kind === "data" ? left : right;
  return known.kind === "data" && !(known.name === "CFrame" && known === left && operator === "*")
    ? maybe(known)
    : UNKNOWN;
}
