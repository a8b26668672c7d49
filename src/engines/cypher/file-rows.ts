/** All that one file adds to the graph, in both vocabularies. */
import path from "node:path";
import type { Def } from "../../model/facts.ts";
import { decodeBody, decodeSurface } from "../../model/facts-decoder.ts";
import { type Edge, FILE_SLOT, fileKeyOf, nodeId } from "../../model/graph.ts";
import { isTestFile, isTestSuite } from "../../model/test-files.ts";
import { transactionName } from "../../store/read/inventory.ts";
import type { FileRevision } from "../../store/read/revisions.ts";
import type { GraphNode, GraphReader, NodeDetails, Transaction } from "../../store/reader.ts";
import type { ProjectInfo } from "../../workspace/types.ts";
import { DataFlows } from "../data-flows.ts";
import { documentKindOf } from "../docs/documents.ts";
import { isCallable } from "../structure.ts";
import { TestEdges } from "../test-edges.ts";
import { edgeRows, plainEdge, siteOf } from "./edge-rows.ts";
import type { Part, Properties, PropertyEdge, PropertyNode } from "./elements.ts";
import { exportsOf, importsOf } from "./module-rows.ts";
import { LXDIG_LABELS } from "./vocabulary.ts";

const MAX_SUMMARY_LENGTH = 200;
const TEST_CATEGORIES = Object.entries({
  e2e: /(?<![a-z])(?:e2e|cypress|cy)(?![a-z])/,
  performance: /(?<![a-z])(?:perf|performance|bench|benchmarks?)(?![a-z])/,
  integration: /integration/i,
});

function categoryOf(file: string): string {
  return TEST_CATEGORIES.find(([, pattern]) => pattern.test(file))?.[0] ?? "unit";
}

/** The properties that folders, files and symbols share. */
export function placeOf(node: GraphNode, project: ProjectInfo): Properties {
  const { id, name, file } = node;
  return { id, scipId: id, projectId: project.name, name, path: path.join(project.root, file), relativePath: file };
}

export function labelsOf({ label }: GraphNode): string[] {
  const lxdig = LXDIG_LABELS[label];
  return lxdig ? [lxdig, label] : [label];
}

function kindOf(node: GraphNode): string {
  const isArrow =
    node.label === "CodeFunction" && /script$/.test(node.language) && !/\bfunction\b/.test(node.signature);
  return isArrow && node.signature.includes("=") ? "arrow" : node.label.slice("Code".length).toLowerCase();
}

/** Good for one snapshot. */
export class FileRows {
  private readonly graph: GraphReader;
  private readonly project: ProjectInfo;
  private readonly linesOf: (file: string) => readonly string[] | undefined;
  private readonly paths: ReadonlyMap<number, FileRevision>;
  private readonly tests: TestEdges;
  private readonly flows: DataFlows;

  constructor(
    graph: GraphReader,
    project: ProjectInfo,
    files: ReadonlyMap<number, FileRevision>,
    linesOf: (file: string) => readonly string[] | undefined,
  ) {
    this.graph = graph;
    this.project = project;
    this.paths = files;
    this.linesOf = linesOf;
    this.tests = new TestEdges(graph);
    this.flows = new DataFlows(graph);
  }

  /** `traits` has, by node, all that the TESTS and DATA_FLOWS edges of other files depend on. */
  of(file: FileRevision, change: Transaction | undefined): { part: Part; traits: Map<number, string> } {
    const { graph } = this;
    const surface = decodeSurface(graph.facts(file.key, "surface"), { ...file, id: file.key });
    const references = decodeBody(graph.facts(file.key, "body"), surface);
    const functions = new Map<number, Def>();
    for (const { kind, holder } of references)
      if (kind === "declares") functions.set(nodeId(file.key, holder.slot), holder);

    const all = graph.detailsIn(file);
    const symbols = all.filter(({ label }) => label !== "CodeFile");
    const sections = file.language === "markdown" ? symbols.filter(({ signature }) => signature.startsWith("#")) : [];
    const extras = this.sectionProperties(file, sections);
    const fileKey = nodeId(file.key, FILE_SLOT);
    extras.set(fileKey, this.fileProperties(file, sections));
    const shared = { validFrom: change?.time, txId: change && transactionName(change.id) };

    const traits = new Map<number, string>();
    const nodes = all.map((node) => {
      const def = functions.get(node.key);
      const row = this.nodeRow(node, def, { ...shared, ...extras.get(node.key) });
      const parameters = def?.parameters.map(({ name, kind }) => name + kind);
      const isInTest = this.tests.testAround(node) !== undefined;
      traits.set(node.key, `${node.label} ${node.isConstructor} ${isInTest} ${def?.flags} ${def?.space} ${parameters}`);
      return row;
    });

    const stored = graph.edgesOwnedBy(file);
    const imported = stored.filter(({ type }) => type === "IMPORTS");
    const edges = [
      ...stored.flatMap(edgeRows),
      ...this.containment(fileKey, all, stored),
      ...this.testRows(file, stored, imported),
      ...this.flows.inFile(file, stored).map(({ type, source, target, ...flow }) => {
        const properties = {
          ...siteOf({ ...flow, type, source, target }),
          file: flow.file,
          arg_to_param: flow.argToParam,
        };
        return { type, source, target, properties };
      }),
      ...sections.flatMap(({ key }, i) => {
        const next = sections[i + 1];
        return [plainEdge(key, "SECTION_OF", fileKey), ...(next ? [plainEdge(key, "NEXT_SECTION", next.key)] : [])];
      }),
    ];

    const add = (label: string, name: string, type: string, own: Properties): string => {
      const id = `${file.path}::<${name}>`;
      const properties = { id, projectId: this.project.name, relativePath: file.path, ...own };
      nodes.push({ key: id, labels: [label], properties });
      edges.push(plainEdge(fileKey, type, id));
      return id;
    };
    for (const found of importsOf(surface.root, references, imported, (key) => this.pathOf(key))) {
      const [{ source, line }, specifiers] = [found, [...found.specifiers]];
      const id = add("IMPORT", `import ${source}`, "IMPORTS", {
        source,
        specifiers,
        symbols: specifiers,
        startLine: line,
      });
      for (const edge of found.edges) {
        edges.push({ type: "REFERENCES", source: id, target: edge.target, properties: siteOf(edge) });
      }
    }
    for (const { name, isDefault, line } of exportsOf(surface.root, symbols)) {
      add("EXPORT", `export ${isDefault ? "default " : ""}${name}`, "EXPORTS", { name, isDefault, startLine: line });
    }
    return { part: { nodes, edges }, traits };
  }

  private pathOf(key: number): string {
    return (this.paths.get(fileKeyOf(key)) as FileRevision).path;
  }

  private nodeRow(node: NodeDetails, def: Def | undefined, extra: Properties): PropertyNode {
    const { key, label, language, startLine, endLine, qualifiedName, name } = node;
    const isTest = this.tests.testAround(node)?.key === key;
    const testLabel = isTest && (isCallable(node) ? "TEST_CASE" : "TEST_SUITE");
    const place = placeOf(node, this.project);
    const labels = [
      ...(extra.heading === undefined ? [] : ["SECTION"]),
      ...labelsOf(node),
      ...(label === "CodeFile" && language === "markdown" ? ["DOCUMENT"] : []),
      ...(testLabel ? [testLabel] : []),
    ];
    const symbol = label !== "CodeFile" && {
      kind: kindOf(node),
      qualifiedName,
      line: node.line,
      signature: node.signature,
      isExported: node.exported,
      decorators: node.decorators,
    };
    const callable = isCallable(node) && {
      scopePath: qualifiedName.slice(0, -name.length).replace(/\.$/, ""),
      parameters: def?.parameters.map((parameter) => parameter.name) ?? [],
      returnType: node.returnType,
      complexity: node.complexity,
    };
    const properties = {
      ...place,
      filePath: place.path,
      language,
      startLine,
      endLine,
      LOC: endLine - startLine + 1,
      summary: (node.doc.split("\n\n", 1)[0] as string).slice(0, MAX_SUMMARY_LENGTH).replace(/\p{Cs}$/u, ""),
      category: testLabel === "TEST_SUITE" ? categoryOf(node.file) : undefined,
      ...symbol,
      ...callable,
      ...extra,
    };
    return { key, labels, properties };
  }

  private fileProperties(file: FileRevision, sections: readonly GraphNode[]): Properties {
    const document = file.language === "markdown" && {
      title: sections[0]?.name ?? path.posix.basename(file.path),
      kind: documentKindOf(file.path),
    };
    return { hash: file.hash, checksum: file.hash, LOC: file.lines, ...document };
  }

  /** A section's content ends where the next heading of any level starts. */
  private sectionProperties(file: FileRevision, sections: readonly GraphNode[]): Map<number, Properties> {
    const lines = sections.length > 0 ? this.linesOf(file.path) : undefined;
    return new Map(
      sections.map(({ key, name, signature, startLine, endLine }, i) => {
        const end = Math.min(endLine, (sections[i + 1]?.startLine ?? Number.POSITIVE_INFINITY) - 1);
        const content = lines
          ?.slice(startLine, end)
          .join("\n")
          .replace(/^[=-]+\s*(?:\n|$)/, "");
        return [key, { heading: name, level: signature.indexOf(" "), content: content?.trim() }];
      }),
    );
  }

  /** A file contains all its symbols, however deep, and a module those that it defines. */
  private containment(fileKey: number, nodes: readonly GraphNode[], stored: readonly Edge[]): PropertyEdge[] {
    const modules = new Set(nodes.flatMap(({ key, label }) => (label === "CodeModule" ? key : [])));
    return [
      ...nodes.flatMap(({ key }) => (key === fileKey ? [] : plainEdge(fileKey, "CONTAINS", key))),
      ...stored
        .filter(({ type, source }) => type === "DEFINES" && modules.has(source))
        .map(({ source, target }) => plainEdge(source, "CONTAINS", target)),
    ];
  }

  /** Besides the symbols that tests exercise, a suite tests the files that hold those, and the files that it imports. */
  private testRows(file: FileRevision, stored: readonly Edge[], imported: readonly Edge[]): PropertyEdge[] {
    const isSuite = isTestSuite(file.path);
    const direct = this.tests.among(stored);
    const rows = new Map(direct.map((edge) => [`${edge.source} ${edge.target}`, edge]));
    const ordered = [...(isSuite ? imported : []), ...direct].sort(
      (a, b) => a.line - b.line || a.strategy.localeCompare(b.strategy),
    );
    for (const edge of ordered) {
      const source = isSuite ? nodeId(file.key, FILE_SLOT) : edge.source;
      const target = nodeId(fileKeyOf(edge.target), FILE_SLOT);
      const pair = `${source} ${target}`;
      if (!rows.has(pair) && !isTestFile(this.pathOf(target)))
        rows.set(pair, { ...edge, type: "TESTS", source, target });
    }
    return [...rows.values()].flatMap(edgeRows);
  }
}
