// An XML model as a binary one, the only kind that SerializationService is documented to read.

import { describeError, ToolError } from "../../errors.ts";
import { chunk, referentColumn, string, uint32 } from "./bytes.ts";
import { COLUMNS, type Targets } from "./columns.ts";
import { type ClassFacts, readClassFacts } from "./defaults.ts";
import { childOf, type Element, parseXml } from "./elements.ts";

/** A binary file stores each property for every instance of the class, so a small XML file could make a huge one. */
const MAX_VALUES = 2_000_000;
const HEADER = Buffer.from("<roblox!\x89\xff\r\n\x1a\n\0\0", "latin1");

const SAME_TYPES = new Map([
  ...["ProtectedString", "BinaryString", "ContentId"].map((tag) => [tag, "string"] as const),
  ["NetAssetRef", "SharedString"],
]);
/** For a property that has grown since some of the instances were saved. */
const WIDER_TYPES = new Map([
  ["int int64", "int64"],
  ["double float", "double"],
]);
/** An instance that lacks such a property, and whose class has no default for it, has it empty. */
const CAN_BE_EMPTY = ["string", "Ref", "SharedString", "Content", "OptionalCoordinateFrame"];

interface Instance {
  id: number;
  parent: number;
  properties: Map<string, Element>;
}

const plain = (text: string): Element => ({ tag: "string", attributes: {}, children: [], text });

function propertiesOf(item: Element | undefined): Map<string, Element> {
  // Studio gives each instance that it loads ids of its own.
  const elements = childOf(item, "Properties")?.children.filter(({ tag }) => tag !== "UniqueId") ?? [];
  return new Map(elements.map((element) => [element.attributes.name ?? "", element]));
}

function typeOf(value: Element, name: string, facts: ClassFacts | undefined): string {
  if (value.tag === "int" && facts?.brickColors.includes(name)) return "BrickColor";
  if (value.tag === "Content" && !facts?.contents.includes(name) && !childOf(value, "uri")) return "string";
  return SAME_TYPES.get(value.tag) ?? value.tag;
}

class Conversion implements Targets {
  /** What can't be carried over. */
  readonly lost = new Set<string>();
  /** Children before their parents, as Studio writes them. */
  readonly #instances: Instance[] = [];
  readonly #classes = new Map<string, Instance[]>();
  readonly #ids = new Map<string | undefined, number>();
  readonly #shared: Element[];
  readonly #sharedIds: Map<string | undefined, number>;
  readonly #facts = readClassFacts();
  #count = 0;
  #values = 0;
  /** The class and name of the property that is being stored. */
  #property = "";

  constructor(private readonly root: Element) {
    this.#shared = [plain(""), ...(childOf(root, "SharedStrings")?.children ?? [])];
    this.#sharedIds = new Map(this.#shared.map(({ attributes }, index) => [attributes.md5 ?? "", index]));
    this.#addChildren(root, -1);
    if (this.#count === 0) throw new Error("it is an XML model with no instance in it.");
  }

  instance(referent: string): number {
    const id = this.#ids.get(referent);
    if (id === undefined && !["", "null", "nil"].includes(referent)) {
      this.lost.add(`${this.#property}, where it points outside the file`);
    }
    return id ?? -1;
  }

  sharedString(key: string): number {
    if (!this.#sharedIds.has(key)) this.lost.add(`${this.#property}, where the file lacks its data`);
    return this.#sharedIds.get(key) ?? 0;
  }

  toBinary(): Buffer {
    const meta = this.root.children.filter(({ tag }) => tag === "Meta");
    const entries = meta.flatMap(({ attributes, text }) => [string(attributes.name ?? ""), string(text)]);
    // Each has room for a hash, which Studio doesn't read.
    const shared = this.#shared.flatMap(({ text }) => [Buffer.alloc(16), string(Buffer.from(text, "base64"))]);
    const classes = [...this.#classes];
    const all = this.#instances;
    return Buffer.concat([
      HEADER,
      uint32(classes.length, all.length, 0, 0),
      chunk("META", uint32(meta.length), Buffer.concat(entries)),
      chunk("SSTR", uint32(0, this.#shared.length), Buffer.concat(shared)),
      ...classes.map(([className, instances], index) => {
        const ids = referentColumn(instances.map(({ id }) => id));
        return chunk("INST", uint32(index), string(className), Buffer.of(0), uint32(instances.length), ids);
      }),
      ...classes.flatMap(([className, instances], index) => this.#propertyChunks(index, className, instances)),
      chunk(
        "PRNT",
        Buffer.of(0),
        uint32(all.length),
        referentColumn(all.map(({ id }) => id)),
        referentColumn(all.map(({ parent }) => parent)),
      ),
      chunk("END", Buffer.from("</roblox>")),
    ]);
  }

  #addChildren(element: Element, parent: number): void {
    for (const item of element.children.filter(({ tag }) => tag === "Item")) {
      const { class: className, referent } = item.attributes;
      if (!className) throw new Error("an <Item> has no class.");
      const instance = { id: this.#count++, parent, properties: propertiesOf(item) };
      if (!instance.properties.has("Name")) instance.properties.set("Name", plain(className));
      this.#ids.set(referent, instance.id);
      if (!this.#classes.get(className)?.push(instance)) this.#classes.set(className, [instance]);
      this.#addChildren(item, instance.id);
      this.#instances.push(instance);
    }
  }

  #propertyChunks(classId: number, className: string, instances: Instance[]): Buffer[] {
    const facts = this.#facts.get(className);
    const defaults = propertiesOf(facts && childOf(parseXml(facts.xml), "Item"));
    const names = new Set(instances.flatMap(({ properties }) => [...properties.keys()]));
    this.#values += names.size * instances.length;
    if (this.#values > MAX_VALUES) throw new Error("it has over 2,000,000 property values, the limit.");
    return [...names].flatMap((name) => {
      this.#property = `${className}.${name}`;
      try {
        const values = instances.map(({ properties }) => properties.get(name) ?? defaults.get(name));
        return chunk("PROP", uint32(classId), string(name), this.#column(values, name, facts));
      } catch (error) {
        this.lost.add(`${this.#property}, as ${describeError(error)}`);
        return [];
      }
    });
  }

  #column(values: (Element | undefined)[], name: string, facts: ClassFacts | undefined): Buffer {
    const types = [...new Set(values.flatMap((value) => (value ? typeOf(value, name, facts) : [])))].sort().join(" ");
    const type = WIDER_TYPES.get(types) ?? types;
    const [id, encode] = COLUMNS.get(type) ?? [];
    if (id === undefined || !encode) throw new Error(`its type, ${type.replaceAll(" ", " or ")}, is not supported`);
    if (values.includes(undefined) && !CAN_BE_EMPTY.includes(type)) throw new Error("only some instances have it");
    if (values.some((value) => value?.children.some(({ tag }) => ["binary", "hash", "Ref"].includes(tag)))) {
      this.lost.add(`${this.#property}, where it has no address`);
    }
    const parts = encode(
      values.map((value) => value ?? plain("")),
      this,
    );
    return Buffer.concat([Buffer.of(id), ...parts.map((part) => Buffer.from(part))]);
  }
}

/** `lost` names each property that could not be carried over, and why. */
export function toBinaryModel(file: string, xml: Buffer): { rbxm: Buffer; lost: string[] } {
  try {
    const conversion = new Conversion(parseXml(new TextDecoder("utf-8", { fatal: true }).decode(xml)));
    return { rbxm: conversion.toBinary(), lost: [...conversion.lost] };
  } catch (error) {
    throw new ToolError(`${file} can't be read: ${describeError(error)}`);
  }
}
