import * as z from "zod";
import { ToolError } from "../../errors.ts";
import type { ContextChoice } from "../../studio/studio.ts";
import { isRecord, unwrapJson } from "../../text/json.ts";
import { spellingHint } from "../../text/suggest.ts";
import type { Arguments, Invocation, Tool } from "../tool.ts";
import { count } from "./fields.ts";
import { commonFields, type JsonSchema, objectSchema } from "./schema.ts";

function decodeObject(given: Arguments, { properties = {}, required = [] }: JsonSchema, where: string): Arguments {
  const decoded: Arguments = {};
  for (const [name, value] of Object.entries(given)) {
    const schema = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (!schema) {
      const valid = Object.keys(properties);
      const hint = spellingHint(name, valid);
      throw new ToolError(`Unknown argument "${where}${name}".${hint} Valid: ${valid.join(", ") || "none"}.`);
    }
    if (value === undefined || (value === null && !required.includes(name))) continue;
    decoded[name] = decode(value, schema, where + name);
  }
  return decoded;
}

/** Undoes what clients do to arguments. Text, and values whose type only Studio knows, are never touched. */
function decode(value: unknown, schema: JsonSchema, where: string): unknown {
  if (schema.enum && typeof value === "string") {
    return schema.enum.find((option) => option.toLowerCase() === value.toLowerCase()) ?? value;
  }
  if (schema.type === undefined || schema.type === "string") return value;
  const decoded = unwrapJson(value);
  const { items } = schema;
  if (items && Array.isArray(decoded)) return decoded.map((item, index) => decode(item, items, `${where}[${index}]`));
  return schema.properties && isRecord(decoded) ? decodeObject(decoded, schema, `${where}.`) : decoded;
}

function explain(issue: z.core.$ZodIssue): string {
  const name = z.core.toDotPath(issue.path);
  if (issue.input === undefined) return `Argument "${name}" is required.`;
  if (issue.code === "custom") return `Argument "${name}" ${issue.message}.`;
  if (issue.code === "invalid_value") return `Argument "${name}" must be one of: ${issue.values.join(", ")}.`;
  return `Argument "${name}": ${issue.message}.`;
}

export type Parser<Parsed> = (given: Arguments) => Parsed;

export function parserFor<Shape extends z.ZodRawShape>(shape: Shape): Parser<z.output<z.ZodObject<Shape>>> {
  const listed = objectSchema(shape);
  const validator = z.object(shape);
  return (given) => {
    const parsed = validator.safeParse(decodeObject(given, listed, ""), { reportInput: true });
    if (!parsed.success) throw new ToolError(parsed.error.issues.slice(0, 5).map(explain).join(" "));
    return parsed.data;
  };
}

const parsers = new Map<Tool, Parser<Arguments>>();

export function parseInvocation(tool: Tool, given: Arguments): Invocation {
  const parse =
    parsers.get(tool) ??
    parserFor({
      ...tool.input,
      ...(tool.kind === "read" && { offset: count.optional() }),
      ...(tool.scope === "edit" && { context: z.string().optional() }),
      ...commonFields(tool),
    });
  parsers.set(tool, parse);
  const { studio, context = "auto", ...args }: Arguments = parse(given);
  const choice = String(context).toLowerCase();
  if (!/^(auto|edit|server|client(-[1-8])?)$/.test(choice)) {
    throw new ToolError(`Unknown context "${context}". Valid: auto, edit, server, client, client-1 to client-8.`);
  }
  const offset = typeof args.offset === "number" ? args.offset : 0;
  return { tool, args, studio: studio as string | undefined, context: choice as ContextChoice, offset };
}
