/** Loads grammars and fills the syntax view. No other file knows web-tree-sitter. */
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { distPath } from "../../model/dist.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { lineFinder } from "./lines.ts";
import { type Comment, SyntaxNode, type SyntaxTree } from "./syntax-node.ts";
import { fillFromMemory, type NodeKind, readTables } from "./tree-memory.ts";

/** The parser reads `masked`: the text, of the same length, with whatever the grammar cannot take painted over. */
export type Parse = (text: string, masked?: string) => SyntaxTree;

/** `""` is the name of a NUL token, with which a grammar may end a statement. */
const PUNCTUATION = new Set(["", "(", ")", "{", "}", "[", "]", ",", ";", "\n", '"', "'"]);
/** The runtime's own defaults: 32 MB, growing to 2 GB. */
const MEMORY_PAGES = { initial: 512, maximum: 32768 };

const CHUNK_LENGTH = 4096;

let runtime: Promise<WebAssembly.Memory> | undefined;
const parsers = new Map<string, Promise<Parse>>();

/** `name` is a key of `grammars/pinned.json`. */
export function loadGrammar(name: string): Promise<Parse> {
  let parser = parsers.get(name);
  if (!parser) {
    parser = createParser(name);
    parsers.set(name, parser);
  }
  return parser;
}

/** Notes the tree's first syntax error, if any, as a problem of the file. */
export function reportSyntaxError(tree: SyntaxTree, facts: FactsBuilder): void {
  if (tree.errorLine !== undefined) facts.report("syntax error; read as far as possible", tree.errorLine);
}

async function startRuntime(): Promise<WebAssembly.Memory> {
  const wasmMemory = new WebAssembly.Memory(MEMORY_PAGES);
  await Parser.init({ wasmMemory });
  return wasmMemory;
}

/**
 * V8's optimiser takes seconds and up to gigabytes on some grammars' giant lexer functions, for a gain of a tenth.
 * These flags keep one module on the baseline compiler; the tree-sitter runtime itself is still optimised.
 */
const BASELINE_FLAGS = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];
const CHEAP_TO_OPTIMISE = new Set(["python", "go", "java", "rust", "c"]);

function compileGrammar(name: string): WebAssembly.Module {
  const bytes = readFileSync(distPath("grammars", `${name}.wasm`));
  const flags = CHEAP_TO_OPTIMISE.has(name) ? [] : BASELINE_FLAGS;
  for (const flag of flags) setFlagsFromString(`--no-${flag}`);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const flag of flags) setFlagsFromString(`--${flag}`);
  }
}

/**
 * Swift's scanner asks `calloc` for no items and then uses one, so its state would start as whatever the heap held, and
 * a file's tree would depend on earlier files. The binding has no way to give a grammar other imports than this.
 */
export function loadLanguage(name: string): Language {
  const module = compileGrammar(name);
  const { Instance } = WebAssembly;
  WebAssembly.Instance = class extends Instance {
    constructor(grammar: WebAssembly.Module, imports: WebAssembly.Imports = {}) {
      const env = imports.env as Record<string | symbol, (count: number, size: number) => number>;
      const get = (_: unknown, key: string | symbol): unknown =>
        key === "calloc" ? (count: number, size: number) => env.calloc?.(count || 1, size) : env[key];
      super(grammar, { ...imports, env: new Proxy<WebAssembly.ModuleImports>({}, { get }) });
    }
  };
  try {
    return Language.loadSync(module);
  } finally {
    WebAssembly.Instance = Instance;
  }
}

async function createParser(name: string): Promise<Parse> {
  runtime ??= startRuntime();
  const memory = await runtime;
  const language = loadLanguage(name);
  const parser = new Parser().setLanguage(language);
  const fieldNames = language.fields.map((field) => interned(field ?? ""));
  const tables = readTables(memory.buffer, addressOf(language), nodeKinds(language), fieldNames);
  return (text, masked = text) => {
    const tree = parser.parse((offset) => chunkAt(masked, offset));
    if (!tree) throw new Error(`the ${name} parser gave no tree`);
    try {
      const comments: Comment[] = [];
      const lineAt = lineFinder(text);
      const view = { text, root: undefined as unknown as SyntaxNode, comments, errorLine: errorLineOf(tree), lineAt };
      view.root = new SyntaxNode(tree.rootNode.type, "", 0, text.length, view);
      // Parsing may have grown the memory, which replaces its buffer.
      fillFromMemory(memory.buffer, addressOf(tree), tables, view.root, comments);
      return view;
    } finally {
      // The parser's heap never shrinks.
      tree.delete();
    }
  };
}

/** The binding would cut a longer chunk wherever its buffer ends, even inside a surrogate pair. */
function chunkAt(text: string, offset: number): string {
  const last = text.charCodeAt(offset + CHUNK_LENGTH - 1);
  return text.slice(offset, offset + CHUNK_LENGTH - (last >= 0xd800 && last < 0xdc00 ? 1 : 0));
}

function addressOf(wrapper: Language | Tree): number {
  return (wrapper as unknown as [number])[0];
}

function nodeKinds(language: Language): NodeKind[] {
  return Array.from(language.types, (name = "", id): NodeKind => {
    const type = interned(name);
    // Like a comment, it can stand anywhere, and would pass for an operand.
    if (type === "line_continuation") return { type, role: "punctuation" };
    if (language.nodeTypeIsNamed(id)) return { type, role: type.endsWith("comment") ? "comment" : "named" };
    return { type, role: PUNCTUATION.has(type) ? "punctuation" : "token" };
  });
}

/** Property keys are interned, which makes the extractors' `switch (node.type)` a pointer comparison. */
function interned(name: string): string {
  return Object.keys({ [name]: 0 })[0] as string;
}

function errorLineOf(tree: Tree): number | undefined {
  let node = tree.rootNode;
  if (!node.hasError) return undefined;
  for (let inner = node; inner; inner = node.children.find((child) => child.hasError) as typeof node) node = inner;
  return node.startPosition.row + 1;
}
