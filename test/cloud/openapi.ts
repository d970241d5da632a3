// Checks the mock's traffic against Roblox's OpenAPI documents.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";

const folder = join(process.env.NIKMCP_TEST_DATA ?? "no-test-data", "open-cloud");
export const hasSpecs = existsSync(folder);
/** The document of all services, which alone has the inventory, thumbnails and the search's POST. */
export const WHOLE_SPEC = process.env.NIKMCP_OPENAPI;

/** Rewrites what OpenAPI 3.0, as Roblox's generators write it, means differently from JSON Schema. */
function toJsonSchema(schema, document, depth = 0) {
  if (depth > 12) return {};
  const convert = (inner) => toJsonSchema(inner, document, depth + 1);
  if (schema.$ref) return convert(document.components.schemas[schema.$ref.split("/").at(-1)]);
  const { nullable, allOf = [], oneOf, properties, items, type, enum: options, minimum, maximum, pattern } = schema;
  // A subclass closes its properties and so does its base, which no value could satisfy. So they are merged.
  const bases = allOf.map(convert).map((base) => base.anyOf?.[0] ?? base);
  const own = Object.entries(properties ?? {}).map(([name, inner]) => [name, convert(inner)]);
  const all = Object.assign({}, ...bases.map((base) => base.properties), Object.fromEntries(own));
  const result = {
    ...bases[0],
    ...JSON.parse(JSON.stringify({ type, enum: options, minimum, maximum, pattern })),
    ...(items && { items: convert(items) }),
    ...(Array.isArray(schema.required) && { required: schema.required }),
    // Closed even where Roblox leaves it open, so that a misspelt field fails.
    ...(Object.keys(all).length > 0 && { properties: all, additionalProperties: Boolean(schema.additionalProperties) }),
    ...(oneOf && { anyOf: oneOf.map(convert) }),
  };
  return nullable ? { anyOf: [result, { type: "null" }] } : result;
}

const files = (hasSpecs ? readdirSync(folder) : []).map((name) => join(folder, name));
const operations = files.concat(WHOLE_SPEC ?? []).flatMap((file) => {
  const document = JSON.parse(readFileSync(file, "utf8"));
  const base = new URL(document.servers[0].url).pathname.replace(/\/$/, "");
  return Object.entries(document.paths).flatMap(([path, methods]) => {
    const pattern = new RegExp(`^${base}${path.replace(/#.*/, "").replace(/\{\w+\}/g, "[^/:]+")}$`);
    return Object.entries(methods).map(([method, operation]) => ({ method, pattern, operation, document }));
  });
});

const ajv = new Ajv({ strict: false });

/** What is wrong with an exchange, or `undefined` if no document describes its route. */
export function violations({ method, url, form, json }, status, reply) {
  const found = operations.find((one) => one.method === method.toLowerCase() && one.pattern.test(url.pathname));
  if (!found) return undefined;
  const { operation, document } = found;
  const problems = [];
  const check = (what, schema, value) => {
    if (!ajv.validate(toJsonSchema(schema, document), value)) problems.push(`${what}: ${ajv.errorsText()}`);
  };

  const parameters = (operation.parameters ?? []).filter((parameter) => parameter.in === "query");
  for (const { name, required } of parameters) {
    if (required && !url.searchParams.has(name)) problems.push(`${name} is missing`);
  }
  for (const [name, text] of url.searchParams) {
    const { schema } = parameters.find((parameter) => parameter.name === name) ?? {};
    if (!schema) problems.push(`${name} is not a parameter`);
    else if (schema.type === "array") check(name, schema, JSON.parse(`[${text}]`));
    else check(name, schema, ["integer", "boolean"].includes(schema.type) ? JSON.parse(text) : text);
  }
  if (form) {
    const parts = { ...Object.fromEntries(form), request: JSON.parse(form.get("request")) };
    if (parts.fileContent instanceof Blob) parts.fileContent = "binary";
    check("body", operation.requestBody.content["multipart/form-data"].schema, parts);
  }
  if (json) check("body", operation.requestBody.content["application/json"].schema, json);
  const schema = operation.responses[status]?.content?.["application/json"]?.schema;
  if (schema) check("reply", schema, reply);
  return problems.map((problem) => `${method} ${url.pathname}: ${problem}`);
}
