/**
 * Which importers of a Go package can run a change to the bodies of its functions. Go has no way to reach a function
 * but to name it, and no way to reach a method, even by an interface or by reflection, without a value of its type,
 * which some code must name. So the users of a function, and those of a method's type, lead to all that can run it.
 * Wherever that argument ends, the file counts as changed for all its importers.
 */
import { LodegraphError } from "../../../model/errors.ts";
import { type EdgeType, fileKeyOf } from "../../../model/graph.ts";
import { folderOf } from "../../../model/paths.ts";
import type { GraphNode, GraphReader } from "../../../store/reader.ts";
import { type FileRecord, fileRecords } from "../../dependencies/records.ts";
import { type Spread, UNREACHED } from "../../dependencies/spread.ts";
import { Aspect, vertexOf } from "../../dependencies/vertices.ts";
import type { Beginning } from "./changes.ts";
import type { Project, TestGraph } from "./test-graph.ts";

const NAMING: readonly EdgeType[] = ["CALLS", "ASYNC_CALLS", "USAGE", "USES_TYPE", "INHERITS"];
const MAX_EDGES = 4000;
const MAX_SYMBOLS = 400;

const codeOf = (fileKey: number): number => vertexOf(fileKey, Aspect.Code);
const holds = ({ distances }: Spread, fileKey: number): boolean =>
  (distances[codeOf(fileKey)] ?? UNREACHED) !== UNREACHED;
const isGoTest = (path: string): boolean => path.endsWith("_test.go");

/** What runs as a package loads, or lies in one of its variables, is there for every importer. */
function isAtLarge({ label, name, signature, language }: GraphNode): boolean {
  return language !== "go" || label === "CodeFile" || name === "init" || signature.startsWith("var ");
}

const backDoors = new WeakMap<FileRecord, boolean>();

/** Whether a file offers functions to C code or by `go:linkname`, where no Go name for them is needed. */
function hasBackDoor({ readSource }: Project, file: FileRecord): boolean {
  try {
    if (!backDoors.has(file))
      backDoors.set(file, /^\/\/(?:export|go:linkname|go:wasmexport)\s/m.test(readSource(file.path)));
  } catch (error) {
    // What cannot be read may hold one.
    if (error instanceof LodegraphError) return true;
    throw error;
  }
  return backDoors.get(file) as boolean;
}

/** The keys of the files that can run some functions; and of those among them whose every importer may. */
function runnersOf(graph: GraphReader, changed: readonly GraphNode[]): { running: Set<number>; atLarge: Set<number> } {
  const seen = new Set(changed.map(({ key }) => key));
  const atLarge = new Set<number>();
  let edges = 0;
  let symbols = 0;
  for (let layer = changed; layer.length > 0; ) {
    // One test file brings all the tests of its package, and nothing imports it.
    const inProduct = layer.filter(({ file }) => !isGoTest(file));
    for (const degree of graph.inDegrees(inProduct.map(({ key }) => key)).values()) edges += degree;
    symbols += inProduct.length;
    const isSpent = edges > MAX_EDGES || symbols > MAX_SYMBOLS;
    const followed: GraphNode[] = [];
    for (const node of inProduct) {
      if (isSpent || isAtLarge(node)) atLarge.add(fileKeyOf(node.key));
      else followed.push(node);
    }
    const keys = followed.map(({ key }) => key);
    const owners = new Map(graph.edgesFrom(keys, ["MEMBER_OF"]).map(({ source, target }) => [source, target]));
    const next = [...owners.values(), ...graph.edgesTo(keys, NAMING).map(({ source }) => source)];
    for (const { key, label, name, file, signature } of followed) {
      if (owners.has(key)) continue;
      if (label === "CodeMethod" || signature.startsWith("func (")) atLarge.add(fileKeyOf(key));
      // Of namesakes for several platforms, only one has the edges.
      for (const twin of graph.nodesNamed(name)) {
        if (twin.name === name && twin.label !== "CodeMethod" && folderOf(twin.file) === folderOf(file))
          next.push(twin.key);
      }
    }
    const fresh = next.filter((key) => !seen.has(key) && seen.add(key));
    layer = [...graph.nodes(fresh).values()];
  }
  return { running: new Set([...seen].map(fileKeyOf)), atLarge };
}

/** `spread` runs from all of the change. The answer is true for any test but a Go test that surely cannot run it. */
export function mayRunChange(
  project: Project,
  { table, tests, files, joined }: TestGraph,
  { code }: Beginning,
  spread: Spread,
): (test: FileRecord) => boolean {
  // A body that does not compile fails every importer. The package's own tests are there to tell.
  const hasTests = (folder: string): boolean => tests.some(({ path }) => isGoTest(path) && folderOf(path) === folder);
  const bodies = code.filter(
    ({ file, inBodies }) => inBodies && file.language === "go" && hasTests(folderOf(file.path)),
  );
  if (bodies.length === 0) return () => true;

  const { graph } = project;
  const { running, atLarge } = runnersOf(
    graph,
    bodies.flatMap(({ symbols }) => symbols),
  );
  const { byKey } = fileRecords(graph);
  const serving = new Set(joined.triples.filter((_, i) => i % 3 === 0));
  for (const key of running) {
    const file = byKey.get(key) as FileRecord;
    if (atLarge.has(key) || (!isGoTest(file.path) && hasBackDoor(project, file)) || serving.has(codeOf(key)))
      atLarge.add(key);
  }
  // A file that was not read whole may name anything that its package can.
  const unread = new Set(
    graph.inventory.problems().flatMap(({ path }) => (path.endsWith(".go") ? folderOf(path) : [])),
  );
  for (const { key, path } of unread.size > 0 ? files : []) {
    if ((running.has(key) || holds(spread, key)) && unread.has(folderOf(path))) atLarge.add(key);
  }
  const others = code.filter((change) => !bodies.includes(change)).flatMap(({ seeds }) => seeds);
  const wide = table.spread([...others, ...[...atLarge].map(codeOf)]);
  const narrow = table.spread([...running].map(codeOf), "imports the package of");
  return ({ key, language }) => language !== "go" || holds(narrow, key) || holds(wide, key);
}
