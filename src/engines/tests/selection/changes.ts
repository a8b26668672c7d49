/** Where in the dependence graph a change begins, and how far to widen one that the graph cannot see into. */
import { languageOf } from "../../../languages/index.ts";
import { Manner } from "../../../model/dependencies.ts";
import { fileNameOf, folderOf, foldersAround, isWithin } from "../../../model/paths.ts";
import { isTestFile } from "../../../model/test-files.ts";
import type { GraphNode, GraphReader } from "../../../store/reader.ts";
import { familyOf } from "../../dependencies/file-arrows.ts";
import { loadersOf } from "../../dependencies/project-arrows.ts";
import { type FileRecord, fileRecords } from "../../dependencies/records.ts";
import { Aspect, vertexOf } from "../../dependencies/vertices.ts";
import { isCallable } from "../../structure.ts";
import { isCode, isTestData } from "../test-files.ts";
import type { TestGraph } from "./test-graph.ts";

export type LineRange = readonly [first: number, last: number];

export interface Change {
  /** From the project's root. */
  readonly path: string;
  /** What changed in it, if known. */
  readonly symbols?: readonly GraphNode[] | undefined;
  /** The same as lines of the present text. */
  readonly lines?: readonly LineRange[] | undefined;
}

export interface Note {
  readonly path: string;
  readonly why: string;
}

export interface Beginning {
  /** The changed files that the graph holds as code, each with the symbols that changed; all of them if unknown. */
  readonly code: {
    file: FileRecord;
    symbols: readonly GraphNode[];
    all: readonly GraphNode[];
    seeds: number[];
    /** Whether all of the change is known to lie in functions, below the lines that name them. */
    inBodies: boolean;
  }[];
  /** With the folder in which every file then counts as changed. */
  readonly widened: (Note & { folder: string | undefined })[];
  readonly ignored: Note[];
}

const PROSE = /\.(?:md|rst|adoc)$|^(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CODEOWNERS|CHANGELOG|README)(?:\.txt)?$/i;
const LOCK_FILE = /[.-]lock(?:\.\w+|b|file)?$|^go\.(?:work\.)?sum$|^npm-shrinkwrap\.json$/;
const SETTINGS_IN_CODE =
  /\.(?:config|workspace)(?:\.[\w-]+)*\.[cm]?[jt]s$|^\.\w+rc\.\w+$|^(?:setup\.py|build\.rs|Gemfile|Rakefile|mix\.exs|Package\.swift|build\.zig)$|\.(?:gradle\.kts|gemspec|sbt)$/;
const PROJECT_FILE = /^(?:package\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|build\.gradle\.kts|Gemfile)$/;
const SNAPSHOT = /^(.*?)__snapshots__\/(.+)\.snap$/;

/** The folder of the nearest package around a path that has tests of its own, or else the root. */
function packageAround(graph: GraphReader, { files, tests }: TestGraph, path: string): string {
  const folders = graph.remember("package folders", () => {
    const paths = [...graph.inventory.manifests(), ...files.map((file) => file.path)];
    const found = paths.filter((it) => PROJECT_FILE.test(fileNameOf(it)) && !isTestFile(it));
    return new Set(found.map(folderOf));
  });
  const hasTests = (folder: string): boolean => tests.some((test) => isWithin(test.path, folder));
  return foldersAround(path).find((folder) => folders.has(folder) && hasTests(folder)) ?? "";
}

/** Why the graph cannot say who depends on a path. Undefined if it can. */
function opacityOf(
  path: string,
  file: FileRecord | undefined,
  testGraph: TestGraph,
  problem?: string,
): string | undefined {
  const name = fileNameOf(path);
  if (LOCK_FILE.test(name)) return "a lock file";
  const language = file?.language ?? languageOf(path)?.id;
  if (!file && testGraph.files.some((it) => isWithin(it.path, path))) return "a folder";
  if (!language || !isCode(language) || SETTINGS_IN_CODE.test(name)) return "settings or data, which any code may read";
  if (!file) return problem ? `not indexed (${problem})` : "not in the index (deleted, ignored or misspelt)";
  if (testGraph.tests.includes(file)) return undefined;
  if (isTestData(path)) return testGraph.imported.has(file.key) ? undefined : "test data";
  const isLoose = ["typescript", "python"].includes(familyOf(file)) && !testGraph.imported.has(file.key);
  const isLoadedByRule = /^(?:conftest|__init__)\.py$/.test(name) || path.includes("__mocks__/");
  return isLoose && isTestFile(path) && !isLoadedByRule ? "a file among the tests that none imports" : undefined;
}

/** For each range, the innermost symbols that it touches; and whether any of it lies outside every function. */
function symbolsAt(nodes: readonly GraphNode[], lines: readonly LineRange[]): { found: GraphNode[]; atTop: boolean } {
  const found = new Set<GraphNode>();
  let atTop = false;
  for (const [first, last] of lines) {
    const touched = nodes.filter((it) => it.label !== "CodeFile" && it.startLine <= last && first <= it.endLine);
    const holders = touched.filter((it) => it.startLine <= first && last <= it.endLine);
    const inner = holders.findLast(isCallable);
    atTop ||= inner === undefined;
    for (const node of touched) if (!holders.includes(node)) found.add(node);
    const holder = inner ?? (touched.length === holders.length ? holders.at(-1) : undefined);
    if (holder) found.add(holder);
  }
  return { found: [...found], atTop };
}

export function beginningOf(graph: GraphReader, testGraph: TestGraph, changes: readonly Change[]): Beginning {
  const { byPath } = fileRecords(graph);
  const problems = graph.remember(
    "problems by path",
    () => new Map(graph.inventory.problems().map((it) => [it.path, it.message])),
  );
  const beginning: Beginning = { code: [], widened: [], ignored: [] };
  for (const change of changes) {
    const owner = change.path.replace(SNAPSHOT, "$1$2");
    const path = byPath.has(owner) ? owner : change.path;
    const file = byPath.get(path);
    const problem = problems.get(path);
    if (PROSE.test(fileNameOf(path)) && !isTestFile(path) && !(file && testGraph.imported.has(file.key))) {
      const isReadme = /^(?:[A-Z_]+(?:\.\w+)?)$/.test(fileNameOf(path));
      if (isReadme || folderOf(path) === "" || /(?:^|\/)(?:docs?|\.github|\.changeset)\//.test(path)) {
        beginning.ignored.push({ path, why: "documentation" });
        continue;
      }
    }
    const opacity = opacityOf(path, file, testGraph, problem);
    if (opacity) {
      // Whoever imported a file that is gone has no edge left to show for it, and may be in any package.
      const isGone = !file && isCode(languageOf(path)?.id ?? "json");
      const folder = isGone ? "" : packageAround(graph, testGraph, path);
      beginning.widened.push({ path, why: `${opacity}: all of ${folder || "the project"} counts as changed`, folder });
    }
    if (!file || !isCode(file.language)) continue;

    const all = graph.nodesIn(file);
    const lines = path === change.path ? (change.lines ?? []) : [];
    const { found, atTop } = symbolsAt(all, lines);
    const isInBody = ([first, last]: LineRange): boolean =>
      found.some((it) => isCallable(it) && it.line < first && last <= it.endLine);
    const inBodies = lines.length > 0 && !change.symbols && !opacity && !problem && lines.every(isInBody);
    // A getter, its setter and overloads are used together, and a use of one may have no edge.
    const names = new Set([...(change.symbols ?? []), ...found].map(({ qualifiedName }) => qualifiedName));
    const symbols = all.filter(({ qualifiedName }) => names.has(qualifiedName));
    const isBarrel = file.imports.some(([, manner]) => manner & Manner.Reexport);
    const seeds = [vertexOf(file.key, Aspect.Code), vertexOf(file.key, Aspect.Types)];
    if (atTop || isBarrel || problem) seeds.push(vertexOf(file.key, Aspect.Loading));
    if (problem) {
      const why = `read in part (${problem}): all that loads it counts, through barrels too`;
      beginning.widened.push({ path, why, folder: undefined });
    }
    if (!testGraph.imported.has(file.key) && !isTestFile(path)) {
      seeds.push(testGraph.groups.named(loadersOf(familyOf(file))));
    }
    beginning.code.push({ file, all, symbols: symbols.length > 0 ? symbols : all, seeds, inBodies });
  }
  return beginning;
}
