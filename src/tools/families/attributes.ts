import type { Applied } from "../../place/plans.ts";
import { readRecord } from "../../place/records.ts";
import { didYouMean } from "../../text/suggest.ts";
import { printAttributes, printTagged, printTags } from "../../values/print.ts";
import { readValues } from "../../values/read.ts";
import { anyValue, instancePath, namedValues, word } from "../input/fields.ts";
import { defineTool } from "../tool.ts";

const reportAttributes = ([set]: Applied[]): Record<string, unknown> => ({
  path: set?.paths[0],
  attributes: printAttributes(set?.attributes),
});
const reportTags = ([set]: Applied[]): Record<string, unknown> => ({ path: set?.paths[0], tags: printTags(set?.tags) });

export const getAttribute = defineTool({
  name: "get_attribute",
  description: "One attribute's value, or null if it isn't set.",
  kind: "read",
  input: { path: instancePath, name: word },
  async run({ path, name }, call) {
    const record = await readRecord(call, path, []);
    const attributes = new Map(record.attributes);
    const value = attributes.get(name);
    if (value === undefined)
      call.notes.add(`It has no such attribute. ${didYouMean(name, [...attributes.keys()])}`.trim());
    return { path: record.path, name, value: value === undefined ? null : printTagged(value) };
  },
});

export const getAttributes = defineTool({
  name: "get_attributes",
  description: "All attributes of an instance.",
  kind: "read",
  paged: true,
  input: { path: instancePath },
  async run({ path }, call) {
    const record = await readRecord(call, path, []);
    return { path: record.path, attributes: printAttributes(record.attributes) };
  },
});

export const getTags = defineTool({
  name: "get_tags",
  description: "An instance's tags.",
  kind: "read",
  paged: true,
  input: { path: instancePath },
  async run({ path }, call) {
    const record = await readRecord(call, path, []);
    return { path: record.path, tags: printTags(record.tags) };
  },
});

export const setAttribute = defineTool({
  name: "set_attribute",
  description: 'Set one attribute. Tag a datatype: {"Vector3":[1,2,3]}.',
  kind: "write",
  input: { path: instancePath, name: word, value: anyValue },
  argumentHelp: { value: "An untagged list takes the type that the attribute already has. null deletes it." },
  changes: ({ path, name, value }) => [{ op: "set", path, attributes: readValues({ [name]: value }) }],
  report: reportAttributes,
});

export const setAttributes = defineTool({
  name: "set_attributes",
  description: "Set several attributes, all or nothing. null deletes one.",
  kind: "write",
  input: { path: instancePath, attributes: namedValues },
  argumentHelp: { attributes: 'Values by name, with datatypes tagged: `{"Speed":16,"Home":{"Vector3":[0,5,0]}}`.' },
  changes: ({ path, attributes }) => [{ op: "set", path, attributes: readValues(attributes) }],
  report: reportAttributes,
});

export const deleteAttribute = defineTool({
  name: "delete_attribute",
  description: "Delete one attribute.",
  kind: "write",
  input: { path: instancePath, name: word },
  changes: ({ path, name }) => [{ op: "set", path, attributes: readValues({ [name]: null }) }],
  report: reportAttributes,
});

export const tagInstance = defineTool({
  name: "tag_instance",
  description: "Add a CollectionService tag.",
  kind: "write",
  input: { path: instancePath, tag: word },
  changes: ({ path, tag }) => [{ op: "set", path, addTags: [tag] }],
  report: reportTags,
});

export const untagInstance = defineTool({
  name: "untag_instance",
  description: "Remove a CollectionService tag.",
  kind: "write",
  input: { path: instancePath, tag: word },
  changes: ({ path, tag }) => [{ op: "set", path, removeTags: [tag] }],
  report: reportTags,
});
