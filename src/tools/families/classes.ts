import type { MemberInfo } from "../../../plugin/src/protocol/index.d.ts";
import { ToolError } from "../../errors.ts";
import { readOutline } from "../../place/outline.ts";
import { compare } from "../../text/order.ts";
import { didYouMean } from "../../text/suggest.ts";
import { positive, text, word } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import { defineTool } from "../tool.ts";

const ENUM_ITEMS_SHOWN = 60;
const KINDS = ["property", "method", "event"];

function describeMember(member: MemberInfo, items: string[], brief: boolean): string {
  const { kind, name, type, parameters, owner, readOnly, yields, deprecated } = member;
  const signature = kind === "property" ? "" : `(${(parameters ?? []).map((pair) => pair.join(": ")).join(", ")})`;
  const shown = brief && items.length > ENUM_ITEMS_SHOWN ? [`${items.length} items; pass member to see them`] : items;
  const remarks = [
    owner,
    readOnly && "read-only",
    yields && "yields",
    deprecated !== undefined && (brief || !deprecated ? "deprecated" : `deprecated: ${deprecated}`),
  ];
  const typeText = member.enum ? `Enum.${member.enum} {${shown.join(", ")}}` : type;
  return `${kind} ${name}${signature}${typeText ? `: ${typeText}` : ""} [${remarks.filter(Boolean).join(", ")}]`;
}

export const getClassInfo = defineTool({
  name: "get_class_info",
  description: "A class as this Studio has it: superclass, properties with types and enum items, methods and events.",
  kind: "read",
  core: true,
  paged: true,
  input: { className: word, member: word.optional().describe("only this one, in full") },
  async run({ className, member }, call) {
    const { superclass, creatable, service, members } = await call.ask("describe", { className });
    const asked = members.filter(({ name }) => member === undefined || name === member);
    if (member !== undefined && asked.length === 0) {
      throw new ToolError(
        `${className} has no member "${member}". ${didYouMean(
          member,
          members.map(({ name }) => name),
        )}`,
      );
    }
    const enums = [...new Set(asked.flatMap((one) => one.enum ?? []))];
    const items = new Map(await call.ask("enumItems", { enums }));
    const lines = asked
      .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || compare(a.name, b.name))
      .map((one) => describeMember(one, items.get(one.enum ?? "") ?? [], member === undefined));
    const nature = service ? "a service" : creatable ? "creatable" : "not creatable";
    return new Listing(lines, {
      unit: "members",
      heading: `${className}: superclass ${superclass ?? "none"}, ${nature}`,
    });
  },
});

export const searchMaterials = defineTool({
  name: "search_materials",
  description: "Enum.Material names and the place's material variants, filtered by part of the name.",
  kind: "read",
  paged: true,
  input: { query: text.optional(), limit: positive.optional() },
  async run({ query = "", limit }, call) {
    const [enums, variants] = await Promise.all([
      call.ask("enumItems", { enums: ["Material"] }),
      readOutline(call, "MaterialService", { filter: { isA: "MaterialVariant", name: query } }),
    ]);
    const names = enums
      .flatMap(([, items]) => items)
      .filter((name) => name.toLowerCase().includes(query.toLowerCase()));
    const found = variants.lines();
    return new Listing([...names, ...Array.from({ length: found.length }, (_, i) => found.at(i))], {
      unit: "materials",
      ...(limit && { limit }),
    });
  },
});
