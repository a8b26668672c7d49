/** A project's `.lxdig/config.json`. It is small, so each call reads it anew and no answer uses old settings. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Node as JsonNode, ParseError } from "jsonc-parser";
import { z } from "zod";
import { LodegraphError } from "../model/errors.ts";
import { CONFIG_FILE } from "./locations.ts";
import type { Workspace } from "./types.ts";

/** The parser recurses, and a real file needs five levels. */
const MAX_NESTING = 100;
const MAX_PROBLEMS_NAMED = 5;

const WORD = z.string().trim().min(1).max(1024);
const WORDS = z.array(WORD);

const LAYER = z.strictObject({
  id: WORD,
  name: z.string().optional(),
  paths: WORDS,
  canImport: WORDS.optional(),
  cannotImport: WORDS.default([]),
  description: z.string().optional(),
});
const RULE = z.strictObject({
  id: WORD,
  severity: z.enum(["error", "warn"]).default("error"),
  pattern: WORD,
  description: z.string().optional(),
});
const FEATURE = z.strictObject({
  id: WORD,
  name: WORD,
  status: z.enum(["not-started", "pending", "in-progress", "blocked", "completed"]).default("not-started"),
  priority: z.enum(["low", "medium", "high"]).optional(),
  description: z.string().optional(),
  tasks: WORDS.default([]),
});

const SECTIONS = {
  architecture: z.strictObject({ layers: z.array(LAYER).default([]), rules: z.array(RULE).default([]) }),
  testing: z.strictObject({
    categories: z.array(z.strictObject({ id: WORD, patterns: WORDS })).default([]),
    testRunner: z.strictObject({ command: WORD, args: z.array(z.string()).default([]) }).optional(),
    sourceGlobs: WORDS.default([]),
    defaultExtension: WORD.optional(),
  }),
  progress: z.strictObject({ features: z.array(FEATURE).default([]) }),
};

export type SectionName = keyof typeof SECTIONS;
export type SectionOf<Name extends SectionName> = z.output<(typeof SECTIONS)[Name]>;
export type KeyPath = readonly PropertyKey[];
type Fields = Record<PropertyKey, unknown>;

export interface ConfigSection<Name extends SectionName> {
  readonly value: SectionOf<Name>;
  /** Keys that mean nothing here. They may be misspelt, so show these to the user. */
  readonly warnings: readonly string[];
  /** The error for a value that has the right shape but makes no sense. `keys` start inside the section. */
  mistake(keys: KeyPath, problem: string): LodegraphError;
  /** The same as a warning: `file:line: key: problem`. */
  describe(keys: KeyPath, problem: string): string;
}

function invalid(problems: readonly string[]): LodegraphError {
  const more = problems.length - MAX_PROBLEMS_NAMED;
  const named = [...problems.slice(0, MAX_PROBLEMS_NAMED), ...(more > 0 ? [`and ${more} more`] : [])];
  return new LodegraphError("CONFIG_INVALID", `${named.join("; ")}.`, `Mend ${CONFIG_FILE}.`);
}

function placeOf(text: string, offset: number): string {
  return `${CONFIG_FILE}:${text.slice(0, offset).split("\n").length}`;
}

/** Where a key stands, or else the nearest value around it that does. */
function offsetOf(root: JsonNode | undefined, keys: KeyPath): number {
  let [node, offset] = [root, root?.offset ?? 0];
  for (const key of keys) {
    const child =
      node?.type === "array"
        ? node.children?.[Number(key)]
        : node?.children?.findLast((property) => property.children?.[0]?.value === key);
    if (!child) break;
    [node, offset] = [child.type === "property" ? child.children?.[1] : child, child.offset];
  }
  return offset;
}

async function parse(text: string): Promise<{ tree: JsonNode | undefined; value: unknown }> {
  const { getNodeValue, parseTree, printParseErrorCode, visit } = await import("jsonc-parser");
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_NESTING) throw invalid([`${placeOf(text, offset)}: nested deeper than ${MAX_NESTING} levels`]);
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) throw invalid([`${placeOf(text, first.offset)}: not JSON (${printParseErrorCode(first.error)})`]);
  if (tree && tree.type !== "object") throw invalid([`${placeOf(text, tree.offset)}: must hold one JSON object`]);
  return { tree, value: tree ? getNodeValue(tree) : {} };
}

/**
 * The file without what may be secret and serves only a checkout: comments, the test runner, and the values of unknown
 * keys. Each key keeps its line. Null if there is no file.
 */
export async function shareableConfig(workspace: Workspace): Promise<string | null> {
  if (!existsSync(path.join(workspace.project.root, CONFIG_FILE))) return null;
  const text = workspace.readSource(CONFIG_FILE);
  let tree: JsonNode | undefined;
  try {
    ({ tree } = await parse(text));
  } catch (error) {
    if (!(error instanceof LodegraphError)) throw error;
    // It must fail for its readers too, on the same line.
    return `${"\n".repeat(Number(/:(\d+):/.exec(error.message)?.[1] ?? 1) - 1)}?`;
  }
  let [shared, done] = ["", 0];
  const put = (node: JsonNode, piece: string): void => {
    shared += text.slice(done, node.offset).replace(/[^\n]+/g, "") + piece;
    done = node.offset;
  };
  const copy = (node: JsonNode, schema: z.core.$ZodType | undefined): void => {
    if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional) copy(node, schema.unwrap());
    else if (schema && node.children) copyChildren(node, node.children, schema);
    else put(node, schema ? JSON.stringify(node.value) : "null");
  };
  const copyChildren = (node: JsonNode, all: readonly JsonNode[], schema: z.core.$ZodType): void => {
    const isList = node.type === "array";
    const fields = new Map<string, z.ZodType>(schema instanceof z.ZodObject ? Object.entries(schema.shape) : []);
    const children = all.filter((child) => isList || child.children?.[0]?.value !== "testRunner");
    put(node, isList ? "[" : "{");
    for (const [at, child] of children.entries()) {
      if (at > 0) shared += ",";
      if (isList) copy(child, schema instanceof z.ZodArray ? schema.element : undefined);
      else {
        const [key, value] = child.children as [JsonNode, JsonNode];
        put(key, `${JSON.stringify(key.value)}:`);
        copy(value, fields.get(key.value));
      }
    }
    shared += isList ? "]" : "}";
  };
  if (tree) copy(tree, z.object(SECTIONS));
  return shared;
}

/** One section, so that a mistake in another stops only the tools that need that one. No file gives the defaults. */
export async function readConfig<Name extends SectionName>(
  workspace: Workspace,
  name: Name,
): Promise<ConfigSection<Name>> {
  // A published project has no files until its barrier has been passed.
  if (workspace.published) await workspace.read(() => {});
  const text = existsSync(path.join(workspace.project.root, CONFIG_FILE)) ? workspace.readSource(CONFIG_FILE) : "";
  const { tree, value } = await parse(text);
  const file = value as Fields;
  const describe = (keys: KeyPath, problem: string): string =>
    `${placeOf(text, offsetOf(tree, keys))}: ${z.core.toDotPath(keys)}: ${problem}`;

  // lxDIG's files hold keys that we have no use for, so an unknown key is a warning.
  const section = file[name] ?? {};
  const issues = SECTIONS[name].safeParse(section).error?.issues ?? [];
  const wrong = issues.filter(({ code }) => code !== "unrecognized_keys");
  if (wrong.length > 0) throw invalid(wrong.map((issue) => describe([name, ...issue.path], issue.message)));
  const warnings = Object.keys(file)
    .filter((key) => !Object.hasOwn(SECTIONS, key) && key !== "$schema")
    .map((key) => describe([key], "unknown key, ignored"));
  for (const issue of issues) {
    const holder = issue.path.reduce<Fields>((outer, key) => outer[key] as Fields, section as Fields);
    for (const key of issue.code === "unrecognized_keys" ? issue.keys : []) {
      warnings.push(describe([name, ...issue.path, key], "unknown key, ignored"));
      delete holder[key];
    }
  }
  return {
    value: SECTIONS[name].parse(section) as SectionOf<Name>,
    warnings,
    mistake: (keys, problem) => invalid([describe([name, ...keys], problem)]),
    describe: (keys, problem) => describe([name, ...keys], problem),
  };
}
