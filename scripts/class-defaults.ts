// The module behind src/place/xml-model/defaults.ts, from the API description in rbx-dom.

import { deflateSync } from "node:zlib";
import { createDom, reflection, type Variant } from "rbx-dom";

interface Class {
  Name: string;
  Superclass?: string;
  Tags: string[];
  Properties: Record<string, { Name: string; DataType: { Value?: string } }>;
  DefaultProperties: Record<string, Variant>;
}

export function classDefaultsModule(): string {
  const classes = reflection.database().Classes as unknown as Record<string, Class>;
  const namesOf = (one: Class | undefined, type: string): string[] => {
    if (!one) return [];
    const own = Object.values(one.Properties).filter(({ DataType }) => DataType.Value === type);
    return [...own.map(({ Name }) => Name), ...namesOf(classes[one.Superclass ?? ""], type)];
  };
  const entries = Object.values(classes)
    .filter(({ Tags }) => !Tags.includes("NotCreatable") && !Tags.includes("Service"))
    .map((one) => {
      // rbx-dom gives an infinity of either sign as null.
      const known = Object.entries(one.DefaultProperties).filter(
        ([, value]) => "OptionalCFrame" in value || !/[:,[]null/.test(JSON.stringify(value)),
      );
      const children = [{ className: one.Name, name: one.Name, properties: Object.fromEntries(known) }];
      const xml = createDom({ className: "DataModel", children }).toXml().toString().replace(/>\s+</g, "><");
      return [one.Name, { xml, brickColors: namesOf(one, "BrickColor"), contents: namesOf(one, "Content") }];
    });
  const packed = deflateSync(JSON.stringify(Object.fromEntries(entries)), { level: 9 }).toString("base64");
  return `export const CLASS_DEFAULTS: string = "${packed}";\n`;
}
