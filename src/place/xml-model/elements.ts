import { XMLParser, XMLValidator } from "fast-xml-parser";

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Element[];
  /** With its white space. */
  text: string;
}

type Parsed = Record<string, unknown>;

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

// Entities are left to `unescaped`, since the parser limits their number and would expand a DOCTYPE's own.
const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
  cdataPropName: "#cdata",
  maxNestedTags: 1000,
});

function unescaped(text: string): string {
  return text.replace(/&(?:#(\d+|x[\da-fA-F]+)|(\w+));/g, (whole, code, name) =>
    code
      ? String.fromCodePoint(Number(`0${code}`))
      : Object.hasOwn(ENTITIES, name)
        ? (ENTITIES[name] as string)
        : whole,
  );
}

function toElement(tag: string, parts: Parsed[], given: object = {}): Element {
  const attributes = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, unescaped(value)]));
  const element: Element = { tag, attributes, children: [], text: "" };
  for (const part of parts) {
    const [name = ""] = Object.keys(part);
    if (name === "#text") element.text += unescaped(part[name] as string);
    else if (name === "#cdata") element.text += (part[name] as Parsed[])[0]?.["#text"] ?? "";
    else element.children.push(toElement(name, part[name] as Parsed[], part[":@"] as object));
  }
  return element;
}

export const childOf = (element: Element | undefined, tag: string): Element | undefined =>
  element?.children.find((child) => child.tag === tag);

/** The `<roblox>` element. */
export function parseXml(xml: string): Element {
  const valid = XMLValidator.validate(xml);
  if (valid !== true && !xml.includes("</roblox>")) throw new Error("it stops before a Roblox model's end.");
  if (valid !== true) throw new Error(`line ${valid.err.line}: ${valid.err.msg.slice(0, 200)}`);
  const root = childOf(toElement("", parser.parse(xml)), "roblox");
  if (!root) throw new Error("it has no <roblox> element.");
  return root;
}
