/** Turns the arguments that a client sent into those that a handler takes, and says what it rewrote. */
import { z } from "zod";
import { didYouMean, nearestSpellings } from "../engines/spelling.ts";
import type { Tool } from "./tool.ts";

/** Every tool takes these. */
export const BUDGET_INPUT = {
  profile: z.enum(["compact", "balanced", "debug"]).default("compact"),
  maxTokens: z.number().int().min(1).optional(),
};

export interface ArgumentSchema {
  readonly type?: string;
  readonly enum?: readonly string[];
  readonly default?: unknown;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly description?: string;
}

export interface InputSchema {
  readonly type: "object";
  readonly properties: Readonly<Record<string, ArgumentSchema>>;
  readonly required?: readonly string[];
}

const schemas = new WeakMap<Tool, { parser: z.ZodObject; json: InputSchema }>();

function schemasOf(tool: Tool): { parser: z.ZodObject; json: InputSchema } {
  let known = schemas.get(tool);
  if (!known) {
    const parser = z.object({ ...tool.input, ...BUDGET_INPUT });
    const { properties, required } = z.toJSONSchema(parser, { io: "input", override: dropNoise });
    known = { parser, json: { type: "object", properties, ...(required && { required }) } as InputSchema };
    schemas.set(tool, known);
  }
  return known;
}

/** Bounds that tell a client nothing still cost it tokens. */
function dropNoise({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  for (const key of ["minLength", "maxLength", "propertyNames", "additionalProperties"]) delete jsonSchema[key];
  if (jsonSchema.maximum !== Number.MAX_SAFE_INTEGER) return;
  delete jsonSchema.maximum;
  delete jsonSchema.minimum;
}

export function inputSchemaOf(tool: Tool): InputSchema {
  return schemasOf(tool).json;
}

export interface CheckedArguments {
  /** With aliases and values rewritten, and, if there are no errors, with defaults. */
  readonly normalized: Record<string, unknown>;
  readonly errors: string[];
  readonly missingRequired: string[];
  readonly extraFields: string[];
  readonly warnings: string[];
}

export function checkArguments(tool: Tool, given: Readonly<Record<string, unknown>>): CheckedArguments {
  const { parser, json } = schemasOf(tool);
  const canonical = new Map(Object.keys(json.properties).map((name) => [name, name]));
  for (const [name, aliases] of Object.entries(tool.aliases ?? {})) {
    for (const alias of aliases) canonical.set(alias, name);
  }

  const rewritten: Record<string, unknown> = {};
  const extraFields: string[] = [];
  const warnings: string[] = [];
  for (const [key, value] of Object.entries(given)) {
    const name = canonical.get(key);
    if (name === undefined) {
      extraFields.push(key);
      const suggestion = didYouMean(nearestSpellings(key, canonical.keys(), 1));
      warnings.push(`Ignored the unknown argument ${JSON.stringify(key)}. ${suggestion}`.trim());
      continue;
    }
    // Models often send null or "" for an optional argument that they mean to leave out.
    if (value === null || value === undefined || (value === "" && !json.required?.includes(name))) continue;
    if (name !== key && (name in rewritten || (given[name] ?? "") !== "")) {
      warnings.push(`Ignored ${key}, because ${name} is given too.`);
      continue;
    }
    if (name !== key) warnings.push(`Read ${key} as ${name}.`);
    rewritten[name] = repaired(value, json.properties[name] ?? {});
    if (rewritten[name] !== value) {
      warnings.push(`Read ${name} ${JSON.stringify(value)} as ${JSON.stringify(rewritten[name])}.`);
    }
  }

  const missingRequired = (json.required ?? []).filter((name) => !(name in rewritten));
  const parsed = parser.safeParse({ ...tool.defaultsFor?.(given), ...rewritten });
  const problem = parsed.success ? tool.problemWith?.(parsed.data) : undefined;
  const errors = (parsed.error?.issues ?? []).map(({ path, message }) => {
    const name = path.join(".");
    return missingRequired.includes(name) ? `${name} is required` : `${name}: ${message}`;
  });
  if (problem) errors.push(problem);
  return { normalized: parsed.data ?? rewritten, errors, missingRequired, extraFields, warnings };
}

/** Mends a value whose meaning is plain: `"5"`, `"true"`, `INBOUND`, `class` for `CodeClass`, or a number too high. */
function repaired(value: unknown, schema: ArgumentSchema): unknown {
  if (schema.type === "integer" || schema.type === "number") {
    const number = typeof value === "string" && /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
    return typeof number === "number" ? Math.min(number, schema.maximum ?? number) : value;
  }
  if (typeof value !== "string") return value;
  const lower = value.toLowerCase();
  if (schema.type === "boolean" && (lower === "true" || lower === "false")) return lower === "true";
  return schema.enum?.find((option) => [lower, `code${lower}`].includes(option.toLowerCase())) ?? value;
}

/** Such as `code_explain(element, depth?)`. */
export function usageOf(tool: Tool): string {
  const { required } = inputSchemaOf(tool);
  const names = Object.keys(tool.input).map((name) => (required?.includes(name) ? name : `${name}?`));
  return `${tool.name}(${names.join(", ")})`;
}
