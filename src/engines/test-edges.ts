/** TESTS edges. They follow from calls and from what a test is, so they are derived when asked for. */
import { type Edge, type EdgeType, fileKeyOf } from "../model/graph.ts";
import { isOnlyForTests, isTestCase, isTestFile, isTestSuite } from "../model/test-files.ts";
import { compareNodes, compareText, type GraphNode, type GraphReader } from "../store/reader.ts";
import { isCallable, nodeIn } from "./structure.ts";

/** USAGE is there for `render(<Button />)` and `expect(parse).toThrow()`. */
export const EXERCISES: readonly EdgeType[] = ["CALLS", "ASYNC_CALLS", "HTTP_CALLS", "USAGE"];

export class TestEdges {
  private readonly graph: GraphReader;
  /** By file key, innermost first. */
  private readonly testsByFile = new Map<number, readonly GraphNode[]>();

  constructor(graph: GraphReader) {
    this.graph = graph;
  }

  /** One edge for each test and target, at the first site. */
  among(edges: readonly Edge[]): Edge[] {
    const sites = edges.filter(({ type, source }) => EXERCISES.includes(type) && this.testsIn(source).length > 0);
    if (sites.length === 0) return [];
    const ends = this.graph.nodes(new Set(sites.flatMap(({ source, target }) => [source, target])));
    const found = new Map<string, Edge>();
    for (const site of sites.sort((a, b) => a.line - b.line || compareText(a.strategy, b.strategy))) {
      const test = this.testAround(nodeIn(ends, site.source));
      const target = nodeIn(ends, site.target);
      const pair = `${test?.key} ${target.key}`;
      if (!test || found.has(pair) || isTestFile(target.file) || this.testAround(target)) continue;
      found.set(pair, { ...site, type: "TESTS", source: test.key });
    }
    return [...found.values()];
  }

  /** The tests that exercise these nodes directly, by file and line. */
  testsOf(nodes: readonly GraphNode[]): { test: GraphNode; line: number }[] {
    const edges = this.among(
      this.graph.edgesTo(
        nodes.map(({ key }) => key),
        EXERCISES,
      ),
    );
    const lines = new Map(edges.toReversed().map(({ source, line }) => [source, line]));
    const tests = [...this.graph.nodes(lines.keys()).values()].sort(compareNodes);
    return tests.map((test) => ({ test, line: lines.get(test.key) as number }));
  }

  /** A helper or a callback is no test itself, so its calls count for the suite around it. */
  testAround(node: GraphNode): GraphNode | undefined {
    const tests = this.testsIn(node.key);
    const holds = (test: GraphNode): boolean =>
      test.label === "CodeFile" ||
      (node.id.startsWith(test.id) && test.startLine <= node.line && node.line <= test.endLine);
    return tests.find(({ key }) => key === node.key) ?? tests.find(holds);
  }

  /** The cases and suites of the file that holds a node. */
  testsIn(key: number): readonly GraphNode[] {
    const fileKey = fileKeyOf(key);
    const tests = this.testsByFile.get(fileKey) ?? this.findTests(fileKey);
    this.testsByFile.set(fileKey, tests);
    return tests;
  }

  private findTests(fileKey: number): GraphNode[] {
    const file = this.graph.inventory.fileByKey(fileKey);
    if (!file) return [];
    const decorators = this.graph.decoratorsIn(file);
    const isSuite = isTestSuite(file.path);
    const nodes = isSuite ? this.graph.nodesIn(file) : [...this.graph.nodes(decorators.keys()).values()];
    const isTest = (node: GraphNode): boolean => {
      const own = decorators.get(node.key) ?? [];
      if (node.label === "CodeFile") return isSuite;
      return isOnlyForTests(own) || (isCallable(node) && isTestCase({ ...node, decorators: own }));
    };
    return nodes.filter(isTest).sort((a, b) => b.id.length - a.id.length);
  }
}
