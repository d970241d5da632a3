// For each type, how one property of all the instances of a class is stored. The layouts are those of rbx-dom's
// description of the format. An encoder throws if a value isn't what its type needs.

import {
  doubles,
  floatColumn,
  floats,
  int16s,
  intColumn,
  longColumn,
  referentColumn,
  string,
  uint32,
  uintColumn,
} from "./bytes.ts";
import { childOf, type Element } from "./elements.ts";

/** What values can point to. Each gives a number in the binary file. */
export interface Targets {
  instance(referent: string): number;
  sharedString(key: string): number;
}

type Encoder = (values: Element[], targets: Targets) => (Buffer | number[])[];

function numberIn(text: string): number {
  const word = text.trim();
  if (/^[+-]?(nan|1\.#(ind|qnan))/i.test(word)) return NaN;
  const value = Number(word.replace(/(1\.#)?inf(inity)?$/i, "Infinity") || NaN);
  if (Number.isNaN(value)) throw new Error(`"${word.slice(0, 40)}" is not a number`);
  return value;
}

/** `path` leads to a child, such as `min.X`. */
function field(element: Element, path: string): number {
  const found = path ? path.split(".").reduce(childOf, element) : element;
  if (!found) throw new Error(`a value lacks <${path}>`);
  return numberIn(found.text);
}

function isTrue(element: Element | undefined): boolean {
  const word = element?.text.trim().toLowerCase();
  if (word !== "true" && word !== "false") throw new Error("a value is neither true nor false");
  return word === "true";
}

const fields = (element: Element, paths: string): number[] => paths.split(" ").map((path) => field(element, path));
const column = (values: Element[], path = ""): number[] => values.map((value) => field(value, path));
const floatColumns = (values: Element[], paths: string): Buffer[] =>
  paths.split(" ").map((path) => floatColumn(column(values, path)));
const address = (element: Element | undefined): string =>
  (childOf(element, "url") ?? childOf(element, "uri"))?.text ?? "";

function listOf(element: Element, stride: number): number[] {
  const numbers = element.text.trim().split(/\s+/).map(numberIn);
  if (numbers.length % stride !== 0) throw new Error(`a value's numbers don't come in groups of ${stride}`);
  return numbers;
}

const sequence =
  (stride: number): Encoder =>
  (values) =>
    values.map((value) => listOf(value, stride)).flatMap((list) => [uint32(list.length / stride), floats(list)]);

/** Older files pack a Color3 into one number, as a Color3uint8 always is. */
function channel(value: Element, name: "R" | "G" | "B"): number {
  return value.children.length > 0
    ? field(value, name)
    : ((field(value, "") >>> { R: 16, G: 8, B: 0 }[name]) & 255) / 255;
}
const channels = (values: Element[]): number[][] =>
  (["R", "G", "B"] as const).map((name) => values.map((value) => channel(value, name)));

function frames(values: (Element | undefined)[]): (Buffer | number[])[] {
  const ROTATION = "R00 R01 R02 R10 R11 R12 R20 R21 R22";
  // 0 comes before a rotation in full, and 2 stands for none.
  const rotations = values.flatMap((value) => (value ? [[0], floats(fields(value, ROTATION))] : [[2]]));
  return [
    ...rotations,
    ...["X", "Y", "Z"].map((axis) => floatColumn(values.map((value) => (value ? field(value, axis) : 0)))),
  ];
}

function optionalFrames(values: Element[]): (Buffer | number[])[] {
  const inner = values.map((value) => childOf(value, "CFrame"));
  return [[0x10], ...frames(inner), [0x02], inner.map((frame) => (frame ? 1 : 0))];
}

function physics(value: Element): (Buffer | number[])[] {
  if (!isTrue(childOf(value, "CustomPhysics"))) return [[0]];
  const numbers = fields(value, "Density Friction Elasticity FrictionWeight ElasticityWeight");
  if (!childOf(value, "AcousticAbsorption")) return [[1], floats(numbers)];
  return [[3], floats([...numbers, field(value, "AcousticAbsorption")])];
}

function font(value: Element): (Buffer | number[])[] {
  const style = childOf(value, "Style")?.text.trim() === "Italic" ? 1 : 0;
  const weight = childOf(value, "Weight") ? field(value, "Weight") : 400;
  return [
    string(address(childOf(value, "Family"))),
    int16s([weight]),
    [style],
    string(address(childOf(value, "CachedFaceId"))),
  ];
}

function contents(values: Element[]): Buffer[] {
  const uris = values.map(address);
  const given = uris.filter(Boolean);
  return [intColumn(uris.map((uri) => (uri ? 1 : 0))), uint32(given.length), ...given.map(string), uint32(0, 0)];
}

function bytesOf(value: Element): Buffer | string {
  if (value.tag === "BinaryString") return Buffer.from(value.text, "base64");
  return value.tag.startsWith("Content") ? address(value) : value.text;
}

const longs: Encoder = (values) => [longColumn(values.map(({ text }) => BigInt(text)))];

/** By the type's name in XML: its number in a binary file, and its encoder. */
export const COLUMNS = new Map<string, [id: number, encode: Encoder]>([
  ["string", [0x01, (values) => values.map((value) => string(bytesOf(value)))]],
  ["bool", [0x02, (values) => [values.map((value) => Number(isTrue(value)))]]],
  ["int", [0x03, (values) => [intColumn(column(values))]]],
  ["float", [0x04, (values) => [floatColumn(column(values))]]],
  ["double", [0x05, (values) => [doubles(column(values))]]],
  ["UDim", [0x06, (values) => [...floatColumns(values, "S"), intColumn(column(values, "O"))]]],
  [
    "UDim2",
    [
      0x07,
      (values) => [...floatColumns(values, "XS YS"), ...["XO", "YO"].map((path) => intColumn(column(values, path)))],
    ],
  ],
  [
    "Ray",
    [
      0x08,
      (values) =>
        values.map((value) => floats(fields(value, "origin.X origin.Y origin.Z direction.X direction.Y direction.Z"))),
    ],
  ],
  ["Faces", [0x09, (values) => [column(values, "faces")]]],
  ["Axes", [0x0a, (values) => [column(values, "axes")]]],
  ["BrickColor", [0x0b, (values) => [uintColumn(column(values))]]],
  ["Color3", [0x0c, (values) => channels(values).map(floatColumn)]],
  ["Vector2", [0x0d, (values) => floatColumns(values, "X Y")]],
  ["Vector3", [0x0e, (values) => floatColumns(values, "X Y Z")]],
  ["CoordinateFrame", [0x10, frames]],
  ["token", [0x12, (values) => [uintColumn(column(values))]]],
  ["Ref", [0x13, (values, targets) => [referentColumn(values.map(({ text }) => targets.instance(text.trim())))]]],
  ["Vector3int16", [0x14, (values) => values.map((value) => int16s(fields(value, "X Y Z")))]],
  ["NumberSequence", [0x15, sequence(3)]],
  ["ColorSequence", [0x16, sequence(5)]],
  ["NumberRange", [0x17, (values) => values.map((value) => floats(listOf(value, 2).slice(0, 2)))]],
  ["Rect2D", [0x18, (values) => floatColumns(values, "min.X min.Y max.X max.Y")]],
  ["PhysicalProperties", [0x19, (values) => values.flatMap(physics)]],
  ["Color3uint8", [0x1a, (values) => channels(values).map((shares) => shares.map((share) => Math.round(share * 255)))]],
  ["int64", [0x1b, longs]],
  [
    "SharedString",
    [0x1c, (values, targets) => [uintColumn(values.map(({ text }) => targets.sharedString(text.trim())))]],
  ],
  ["OptionalCoordinateFrame", [0x1e, optionalFrames]],
  ["Font", [0x20, (values) => values.flatMap(font)]],
  ["SecurityCapabilities", [0x21, longs]],
  ["Content", [0x22, contents]],
]);
