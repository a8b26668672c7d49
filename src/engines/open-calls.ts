/** Calls whose target the linker left open. They keep a count of callers or callees from being a false zero. */
import { rulesOf } from "../languages/index.ts";
import type { UnresolvedSite } from "../model/graph.ts";
import { sharedDepth } from "../model/paths.ts";
import { isTestFile } from "../model/test-files.ts";
import { compareNodes, compareText, type GraphNode, type GraphReader } from "../store/reader.ts";
import { nodeIn } from "./structure.ts";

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

/** The open member calls that may reach one of these symbols, nearest first. Only a method can be reached so. */
export function possibleCallers(graph: GraphReader, symbols: readonly GraphNode[]): OpenCall[] {
  const methods = symbols.filter((node) => node.label === "CodeMethod" && !node.isConstructor);
  const [first] = methods;
  if (!first) return [];
  const families = new Set(methods.map((node) => rulesOf(node.language).family));
  const sites = [...new Set(methods.map((node) => node.name))].flatMap((name) => graph.unresolvedNamed(name));
  return distinctCalls(graph, sites)
    .filter(({ node }) => families.has(rulesOf(node.language).family))
    .map((call) => ({
      call,
      inTest: Number(isTestFile(call.node.file)),
      nearness: call.node.file === first.file ? Number.MAX_SAFE_INTEGER : sharedDepth(call.node.file, first.file),
    }))
    .sort((a, b) => a.inTest - b.inTest || b.nearness - a.nearness || compareCalls(a.call, b.call))
    .map(({ call }) => call);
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
