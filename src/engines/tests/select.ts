/** The tests that a change can affect. Dependence between files decides which; calls between symbols decide the order. */
import { fileNameOf, isWithin, sharedDepth } from "../../model/paths.ts";
import { isTestFile } from "../../model/test-files.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";
import { familyOf } from "../dependencies/file-arrows.ts";
import { type FileRecord, fileRecords } from "../dependencies/records.ts";
import { ArrowTable, type Spread, UNREACHED } from "../dependencies/spread.ts";
import { Aspect, vertexOf } from "../dependencies/vertices.ts";
import { counted } from "../wording.ts";
import { type Beginning, beginningOf, type Change, type Note } from "./selection/changes.ts";
import { mayRunChange } from "./selection/go-bodies.ts";
import { nearnessTo } from "./selection/nearness.ts";
import { type Project, type TestGraph, testGraph } from "./selection/test-graph.ts";
import { isCode, testFilesIn, unreadTests } from "./test-files.ts";

export type { Change, LineRange, Note } from "./selection/changes.ts";

export const SELECTION_MODES = ["transitive", "direct", "full"] as const;
export type SelectionMode = (typeof SELECTION_MODES)[number];

export interface SelectedTest {
  readonly path: string;
  /** Whether references between symbols lead from it to what changed. */
  readonly reached: boolean;
  /** The fewest such references, if any lead there. */
  readonly steps?: number | undefined;
  /** How it depends on the change. */
  why(): string;
}

export interface Selection {
  /** The likeliest to fail first. */
  readonly tests: readonly SelectedTest[];
  readonly totalTests: number;
  /** False if references were followed only in part, so that more tests may be `reached`. */
  readonly allReached: boolean;
  /** How many tests are left out since they import a changed Go package, but cannot run the edited lines. */
  readonly spared: number;
  /** The changed code and the code that depends on it, without tests, nearest first. */
  readonly affectedSources: readonly string[];
  readonly widened: readonly Note[];
  readonly ignored: readonly Note[];
  /** Changed code on which no test is seen to depend. */
  readonly untested: readonly string[];
}

const EDGES_FOR_SYMBOLS = 4000;
const EDGES_FOR_FILES = 1500;
const MAX_STEPS_TOLD = 4;
const MAX_PATHS_COMPARED = 20;

const codeOf = ({ key }: FileRecord): number => vertexOf(key, Aspect.Code);

/** The name of a file without its extension and the marks of a test. */
function subjectOf(path: string): string {
  return fileNameOf(path)
    .replace(/\.\w+$/, "")
    .replace(/^test[_-]|[._-](?:test|spec)$|(?:Tests?|Spec|IT)$/g, "")
    .toLowerCase();
}

function untestedIn({ code }: Beginning, graph: GraphReader, tests: TestGraph, spread: Spread): FileRecord[] {
  const reaches = (distances: Int32Array, vertex: number): boolean => (distances[vertex] ?? UNREACHED) !== UNREACHED;
  if (code.length <= 1) {
    return tests.tests.some((test) => reaches(spread.distances, codeOf(test))) ? [] : code.map(({ file }) => file);
  }
  const { distances } = graph.remember("tested vertices", () =>
    new ArrowTable(tests.lists, "to causes").spread(tests.tests.map(codeOf)),
  );
  return code.filter(({ seeds }) => !seeds.some((seed) => reaches(distances, seed))).map(({ file }) => file);
}

function wayInWords(graph: GraphReader, spread: Spread, test: FileRecord): string {
  const { byKey } = fileRecords(graph);
  const steps = spread.wayFrom(codeOf(test)).map(({ reason, fileKey }) => `${reason} ${byKey.get(fileKey)?.path}`);
  // The group of loaders is the only beginning that is no file.
  if (steps.length < (spread.distances[codeOf(test)] as number)) steps.push("may load or run the changed file");
  if (steps.length > MAX_STEPS_TOLD) {
    steps.splice(2, steps.length - 3, `leads through ${counted(steps.length - 3, "file")} to one`);
  }
  return steps.join(", which ");
}

export function selectTests(
  project: Project,
  { changes, mode = "transitive" }: { changes: readonly Change[]; mode?: SelectionMode },
): Selection {
  const { graph } = project;
  const tests = testGraph(project);
  const beginning = beginningOf(graph, tests, changes);
  const { code, widened } = beginning;
  const spread = tests.table.spread(code.flatMap(({ seeds }) => seeds));
  const untested = untestedIn(beginning, graph, tests, spread);
  for (const file of untested) {
    if (tests.tests.some((test) => familyOf(test) === familyOf(file)) || tests.tests.length === 0) continue;
    const why = `no test is written in its language, and no bridge to it is seen: all of the project counts as changed`;
    widened.push({ path: file.path, why, folder: "" });
  }
  const scopes = new Map(
    widened.flatMap(({ folder, path }) => (folder === undefined ? [] : [[folder, path] as const])),
  );
  const causeOfWidening = (path: string): string | undefined =>
    [...scopes].find(([folder]) => isWithin(path, folder))?.[1];
  const counts = scopes.size > 0 ? tests.files.filter(({ path }) => causeOfWidening(path) !== undefined) : [];
  const wide =
    counts.length > 0 ? tests.table.spread(counts.map(({ key }) => vertexOf(key, Aspect.Loading))) : undefined;

  const limit = mode === "direct" ? 1 : Number.POSITIVE_INFINITY;
  const isIn = (some: Spread | undefined, file: FileRecord): boolean => {
    const distance = some?.distances[codeOf(file)] ?? UNREACHED;
    return distance !== UNREACHED && distance <= limit;
  };
  const touchesProduct = mode !== "direct" && (scopes.size > 0 || code.some(({ file }) => !isTestFile(file.path)));
  const unread = new Set(unreadTests(graph));
  const isUnseen = (test: FileRecord): boolean =>
    touchesProduct && (tests.blind.has(test.key) || unread.has(test.path));
  const isDue = (test: FileRecord): boolean => mode === "full" || isIn(wide, test) || isUnseen(test);
  const dependent = tests.tests.filter((test) => isDue(test) || isIn(spread, test));
  const mayRun = mayRunChange(project, tests, beginning, spread);
  const chosen = dependent.filter((test) => isDue(test) || mayRun(test));

  const symbols = code.flatMap((change) => change.symbols);
  const { files: near, complete } = nearnessTo(graph, chosen.length > 0 ? symbols : [], EDGES_FOR_SYMBOLS);
  const isNarrowed = chosen.length > 1 && code.some((change) => change.symbols !== change.all);
  const nearFiles = isNarrowed
    ? nearnessTo(
        graph,
        code.flatMap(({ all }) => all),
        EDGES_FOR_FILES,
      ).files
    : near;
  const subjects = new Set(changes.map(({ path }) => subjectOf(path)));
  const compared = changes.slice(0, MAX_PATHS_COMPARED);
  const rankOf = (test: FileRecord): number[] => {
    const distance = spread.distances[codeOf(test)] as number;
    const own = near.get(test.key);
    const likelihood =
      (own ? own.best * (1 + Math.log1p(own.weight) / 4) : 0) +
      Math.log1p(nearFiles.get(test.key)?.weight ?? 0) / 50 +
      (subjects.has(subjectOf(test.path)) ? 0.25 : 0);
    const shared = Math.max(0, ...compared.map(({ path }) => sharedDepth(path, test.path)));
    return [distance === UNREACHED ? 1 : 0, distance === 0 ? 0 : 1, -likelihood, distance, -shared, -test.lines];
  };

  const whyOf = (test: FileRecord): string => {
    if (spread.distances[codeOf(test)] === 0) return "changed itself";
    if (isIn(spread, test)) return wayInWords(graph, spread, test);
    if (wide && isIn(wide, test)) {
      const first = wide.wayFrom(codeOf(test)).at(-1)?.fileKey ?? test.key;
      return `widened for ${causeOfWidening(fileRecords(graph).byKey.get(first)?.path ?? "")}`;
    }
    if (!isUnseen(test)) return "mode full; no dependence is seen";
    return unread.has(test.path) ? UNREAD : "uses no code that the graph can see, so it may reach any";
  };
  const ordered: SelectedTest[] = chosen
    .map((test) => ({ test, rank: rankOf(test) }))
    .sort((a, b) => compareRanks(a.rank, b.rank))
    .map(({ test }) => ({
      path: test.path,
      reached: near.has(test.key) && isIn(spread, test),
      steps: isIn(spread, test) && spread.distances[codeOf(test)] !== 0 ? near.get(test.key)?.steps : undefined,
      why: () => whyOf(test),
    }));
  const listed = new Set(ordered.map(({ path }) => path));
  for (const path of unread) {
    const counts = mode === "full" || touchesProduct || changes.some((change) => change.path === path);
    if (counts && !listed.has(path)) ordered.push({ path, reached: false, why: () => UNREAD });
  }

  return {
    tests: ordered,
    totalTests: testFilesIn(graph).length,
    allReached: complete,
    spared: dependent.length - chosen.length,
    affectedSources: tests.files
      .filter((file) => isIn(spread, file) && isCode(file.language) && !isTestFile(file.path))
      .sort((a, b) => (spread.distances[codeOf(a)] as number) - (spread.distances[codeOf(b)] as number))
      .map(({ path }) => path),
    widened: widened.map(({ path, why }) => ({ path, why })),
    ignored: beginning.ignored,
    untested: untested.map(({ path }) => path).sort(compareText),
  };
}

const UNREAD = "was not read whole, so it may depend on anything";

function compareRanks(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return (a[i] as number) - (b[i] as number);
  return 0;
}
