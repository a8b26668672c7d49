/** Calls whose target the linker left open. They keep a count of callers or callees from being a false zero. */
import { rulesOf } from "../languages/index.ts";
import type { UnresolvedSite } from "../model/graph.ts";
import { sharedDepth } from "../model/paths.ts";
import { isTestFile } from "../model/test-files.ts";
import { splitWords } from "../model/words.ts";
import { compareNodes, compareText, type GraphNode, type GraphReader } from "../store/reader.ts";
import type { SourceLines } from "./source.ts";
import { nodeIn } from "./structure.ts";

/** Bounds the source that is read to rank the sites of a common name. */
const MAX_FILES_READ = 60;

export interface OpenCall {
  /** What holds the call. */
  readonly node: GraphNode;
  readonly name: string;
  readonly line: number;
}

function distinctCalls(graph: GraphReader, sites: readonly UnresolvedSite[]): OpenCall[] {
  const holders = graph.nodes(new Set(sites.map((site) => site.source)));
  const distinct = new Map(sites.map((site) => [`${site.source} ${site.line} ${site.name}`, site]));
  return [...distinct.values()].map(({ source, name, line }) => ({ node: nodeIn(holders, source), name, line }));
}

function compareCalls(a: OpenCall, b: OpenCall): number {
  return compareNodes(a.node, b.node) || a.line - b.line || compareText(a.name, b.name);
}

/** Only a method can be reached by a member call. */
function methodsAmong(symbols: readonly GraphNode[]): GraphNode[] {
  return symbols.filter((node) => node.label === "CodeMethod" && !node.isConstructor);
}

/** The open member calls that may reach one of these symbols, in no order. */
export function openCallsTo(graph: GraphReader, symbols: readonly GraphNode[]): OpenCall[] {
  const methods = methodsAmong(symbols);
  const families = new Set(methods.map((node) => rulesOf(node.language).family));
  const sites = [...new Set(methods.map((node) => node.name))].flatMap((name) => graph.unresolvedNamed(name));
  return distinctCalls(graph, sites).filter(({ node }) => families.has(rulesOf(node.language).family));
}

/** The same, likeliest first: those whose receiver is named like the class, as in `queryset.get()`, then the nearest. */
export function possibleCallers(graph: GraphReader, source: SourceLines, symbols: readonly GraphNode[]): OpenCall[] {
  const methods = new Map(methodsAmong(symbols).map((node) => [node.name, node]));
  const ranked = openCallsTo(graph, symbols).map((call) => {
    const method = methods.get(call.name) as GraphNode;
    const { file } = call.node;
    const nearness = file === method.file ? Number.MAX_SAFE_INTEGER : sharedDepth(file, method.file);
    return { call, method, inTest: Number(isTestFile(file)), nearness, likeness: 0 };
  });
  ranked.sort((a, b) => a.inTest - b.inTest || b.nearness - a.nearness || compareCalls(a.call, b.call));
  const read = new Set<string>();
  for (const entry of ranked) {
    const { node, line, name } = entry.call;
    if (read.add(node.file).size > MAX_FILES_READ) break;
    entry.likeness = Number(namesOwner(source.excerpt(node.file, line, name), entry.method));
  }
  return ranked.sort((a, b) => a.inTest - b.inTest || b.likeness - a.likeness).map(({ call }) => call);
}

/** Whether the name before `.method` on a line ends as the name of the method's class does. */
function namesOwner(line: string, method: GraphNode): boolean {
  const ending = splitWords(method.qualifiedName.slice(0, -method.name.length).split(".").at(-2) ?? "").at(-1);
  const before = line.slice(0, Math.max(0, line.indexOf(`.${method.name}`)));
  return ending !== undefined && (splitWords(before).at(-1) ?? "").toLowerCase().endsWith(ending.toLowerCase());
}

/** The open calls that these symbols make, in source order. */
export function openCallsIn(graph: GraphReader, symbols: readonly GraphNode[]): OpenCall[] {
  const keys = new Set(symbols.map((node) => node.key));
  const keyByFile = new Map(symbols.filter((node) => node.language).map((node) => [node.file, node.key]));
  const sites = [...keyByFile.values()].flatMap((key) => graph.unresolvedAround(key));
  return distinctCalls(
    graph,
    sites.filter((site) => keys.has(site.source)),
  ).sort(compareCalls);
}
