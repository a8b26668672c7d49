/** TESTS and DATA_FLOWS, which the index does not store. */
import { type Edge, FILE_SLOT, fileKeyOf, nodeId } from "../../model/graph.ts";
import { isTestFile, isTestSuite } from "../../model/test-files.ts";
import type { FileRevision } from "../../store/read/revisions.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";
import { DataFlows } from "../data-flows.ts";
import { EXERCISES, TestEdges } from "../test-edges.ts";
import { edgeRows, siteOf } from "./edge-rows.ts";
import type { Slice, Source } from "./elements.ts";
import { CallerSlices, definitionsOf, pathsIn } from "./slices.ts";

const testSlices = new CallerSlices();
const flowSlices = new CallerSlices();

export function derivedTests(source: Source): Slice[] {
  const { graph } = source;
  const tests = new TestEdges(graph);
  const hasTests = (file: FileRevision): boolean => tests.testsIn(nodeId(file.key, FILE_SLOT)).length > 0;
  // Nothing in a test file is a target, whatever it is.
  const traitsOf = (file: FileRevision): Map<number, string> => {
    const nodes = !isTestFile(file.path) && hasTests(file) ? graph.nodesIn(file) : [];
    return new Map(nodes.filter((node) => tests.testAround(node)).map(({ key }) => [key, "in a test"]));
  };
  return testSlices.of(source, traitsOf, (file) => ({
    edges: hasTests(file) ? testEdgesOf(graph, tests, file).flatMap(edgeRows) : [],
  }));
}

/** Besides the symbols that tests exercise, a suite tests the files that hold those, and the files that it imports. */
function testEdgesOf(graph: GraphReader, tests: TestEdges, file: FileRevision): Edge[] {
  const stored = graph.edgesOwnedBy(file, [...EXERCISES, "IMPORTS"]);
  const pathOf = pathsIn(graph);
  const isSuite = isTestSuite(file.path);
  const direct = tests.among(stored);
  const rows = new Map(direct.map((edge) => [`${edge.source} ${edge.target}`, edge]));
  const imported = isSuite ? stored.filter(({ type }) => type === "IMPORTS") : [];
  for (const edge of [...imported, ...direct].sort((a, b) => a.line - b.line || compareText(a.strategy, b.strategy))) {
    const source = isSuite ? nodeId(file.key, FILE_SLOT) : edge.source;
    const target = nodeId(fileKeyOf(edge.target), FILE_SLOT);
    const pair = `${source} ${target}`;
    if (!rows.has(pair) && !isTestFile(pathOf(target))) rows.set(pair, { ...edge, type: "TESTS", source, target });
  }
  return [...rows.values()];
}

export function derivedFlows(source: Source): Slice[] {
  const { graph } = source;
  const flows = new DataFlows(graph);
  const traitsOf = (file: FileRevision): Map<number, string> => {
    const definitions = definitionsOf(graph, file);
    return new Map(
      graph.nodesIn(file).map(({ key, label, isConstructor }) => {
        const def = definitions.get(key);
        const parameters = def?.parameters.map(({ name, kind }) => name + kind);
        return [key, [label, isConstructor, def?.flags, def?.space, parameters].join()];
      }),
    );
  };
  return flowSlices.of(source, traitsOf, (file) => ({
    edges: flows.inFile(file, graph.edgesOwnedBy(file, EXERCISES)).map((flow) => {
      const { type, source: producer, target } = flow;
      const properties = { ...siteOf(flow), file: flow.file, arg_to_param: flow.argToParam };
      return { type, source: producer, target, properties };
    }),
  }));
}
