import * as z from "zod";
import { ToolError } from "../../errors.ts";
import { readRecord } from "../../place/records.ts";
import { describeFailure } from "../../studio/errors.ts";
import { revisionOf } from "../../text/revision.ts";
import { printAttributes, printProperties, printTags } from "../../values/print.ts";
import { readValues } from "../../values/read.ts";
import { anyValue, instancePath, namedValues, someOf, word } from "../input/fields.ts";
import { Listing } from "../output/reply.ts";
import { defineTool, type Tool } from "../tool.ts";

export const getProperties = defineTool({
  name: "get_properties",
  description:
    "An instance's attributes, tags and properties: those that aren't at their defaults, all, or the named ones.",
  kind: "read",
  core: true,
  paged: true,
  input: {
    path: instancePath,
    propertyNames: z.array(word).optional(),
    all: z.boolean().optional().describe("also those at their defaults"),
  },
  argumentHelp: { propertyNames: "Only these, at their defaults or not. It overrides `all`." },
  async run({ path, propertyNames, all }, call) {
    const record = await readRecord(call, path, propertyNames?.length ? propertyNames : all ? "all" : "modified");
    return {
      path: record.path,
      className: record.className,
      children: record.children,
      properties: printProperties(record.properties),
      attributes: printAttributes(record.attributes),
      tags: printTags(record.tags),
    };
  },
});

export const massGetProperty = defineTool({
  name: "mass_get_property",
  description: "One property of many instances.",
  kind: "read",
  paged: true,
  input: { paths: someOf(instancePath), property: word },
  async run({ paths, property }, call) {
    const records = await call.ask("read", { paths, properties: [property], tolerant: true });
    const problem = records[0]?.problem;
    if (problem && records.every((record) => record.problem)) throw new ToolError(describeFailure(problem));
    const lines = records.map(({ path, properties, problem }) =>
      problem
        ? `${path}: error: ${describeFailure(problem)}`
        : `${path} = ${JSON.stringify(printProperties(properties)[property])}`,
    );
    return new Listing(lines, { unit: "values" });
  },
});

/** A script's text stands in a comparison as its revision. */
const abridged = ({ Source, ...rest }: Record<string, unknown>): Record<string, unknown> =>
  typeof Source === "string" ? { ...rest, Source: `revision ${revisionOf(Source)}` } : { ...rest, Source };

function differences(a: Record<string, unknown>, b: Record<string, unknown>): Record<string, unknown> {
  const [inA, inB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  const names = [...new Set([...inA.keys(), ...inB.keys()])].sort();
  const differing = names.filter((name) => JSON.stringify(inA.get(name)) !== JSON.stringify(inB.get(name)));
  return Object.fromEntries(differing.map((name) => [name, { a: inA.get(name), b: inB.get(name) }]));
}

export const compareInstances = defineTool({
  name: "compare_instances",
  description: "The properties, attributes and tags in which two instances differ.",
  kind: "read",
  paged: true,
  input: { pathA: instancePath, pathB: instancePath },
  async run({ pathA, pathB }, call) {
    const [a, b] = await Promise.all([readRecord(call, pathA, "all"), readRecord(call, pathB, "all")]);
    const only = (here: unknown[], there: unknown[]): unknown[] =>
      here.filter((tag) => !there.some((other) => JSON.stringify(other) === JSON.stringify(tag)));
    const [tagsA, tagsB] = [printTags(a.tags), printTags(b.tags)];
    return {
      a: a.path,
      b: b.path,
      properties: differences(abridged(printProperties(a.properties)), abridged(printProperties(b.properties))),
      attributes: differences(printAttributes(a.attributes), printAttributes(b.attributes)),
      tags: { onlyA: only(tagsA, tagsB), onlyB: only(tagsB, tagsA) },
    };
  },
});

export const setProperty = defineTool({
  name: "set_property",
  description: "Set one property. Returns the value as Studio now has it.",
  kind: "write",
  input: { path: instancePath, property: word, value: anyValue },
  argumentHelp: { value: "It is converted by the property's type: `[1,2,3]` for a Vector3, a path for an Instance." },
  changes: ({ path, property, value }) => [{ op: "set", path, properties: readValues({ [property]: value }) }],
  report: ([set], { property }) => ({
    path: set?.paths[0],
    property,
    value: printProperties(set?.properties)[property],
  }),
});

export const setProperties = defineTool({
  name: "set_properties",
  description: "Set properties of one instance, all or nothing. Returns the values as Studio now has them.",
  kind: "write",
  core: true,
  input: { path: instancePath, properties: namedValues },
  argumentHelp: { properties: 'Values by name: `{"Size":[4,1,2],"Material":"Neon"}`.' },
  changes: ({ path, properties }) => [{ op: "set", path, properties: readValues(properties) }],
  report: ([set]) => ({ path: set?.paths[0], properties: printProperties(set?.properties) }),
});

export const bulkSetProperty = defineTool({
  name: "bulk_set_property",
  description: "Set one property on many instances, all or nothing.",
  kind: "write",
  input: { paths: someOf(instancePath), property: word, value: anyValue },
  items: "paths",
  changes({ paths, property, value }) {
    const properties = readValues({ [property]: value });
    const moves = property === "Name" || property === "Parent";
    return paths.map((path, index) => ({
      op: "set",
      path,
      properties,
      ...(moves && index > 0 && { withPrevious: true }),
    }));
  },
  report(applied, { property }) {
    const values = applied.map(({ properties }) => printProperties(properties)[property]);
    const same = new Set(values.map((value) => JSON.stringify(value))).size === 1;
    return { count: applied.length, property, ...(same ? { value: values[0] } : { values }) };
  },
});

export const massSetProperty: Tool = {
  ...bulkSetProperty,
  name: "mass_set_property",
  description: "The same as bulk_set_property.",
  includes: () => [bulkSetProperty],
};
