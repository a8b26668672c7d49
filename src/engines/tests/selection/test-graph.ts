/** The dependence graph with the tests in it, for one snapshot. What an edit leaves the same is kept. */
import { isWithin } from "../../../model/paths.ts";
import { isTestFile } from "../../../model/test-files.ts";
import type { GraphReader } from "../../../store/reader.ts";
import { familyOf } from "../../dependencies/file-arrows.ts";
import { isSameFilesAs, type ProjectArrows, projectArrows } from "../../dependencies/project-arrows.ts";
import { type FileRecord, fileRecords } from "../../dependencies/records.ts";
import { ArrowTable, UNREACHED } from "../../dependencies/spread.ts";
import { Arrows, Aspect, isSameList, vertexOf } from "../../dependencies/vertices.ts";
import { isCode, testRecords } from "../test-files.ts";
import { runnerSetups } from "./setup-files.ts";

export interface Project {
  readonly graph: GraphReader;
  readonly readSource: (path: string) => string;
}

export interface TestGraph extends ProjectArrows {
  readonly tests: readonly FileRecord[];
  readonly table: ArrowTable;
  /** The keys of the tests that depend on none of the project's code that can be seen, so they must reach it another way. */
  readonly blind: ReadonlySet<number>;
}

const kept = new WeakMap<GraphReader, TestGraph>();

export function testGraph({ graph, readSource }: Project): TestGraph {
  return graph.remember("test graph", () => {
    const project = projectArrows(graph);
    const tests = testRecords(graph);
    const scripts = tests.filter((test) => familyOf(test) === "typescript");
    const setups = scripts.length > 0 ? runnerSetups(project.files, fileRecords(graph), readSource) : [];
    const arrows = new Arrows();
    for (const test of scripts) {
      const around = setups.filter(({ folder }) => isWithin(test.path, folder));
      const code = vertexOf(test.key, Aspect.Code);
      for (const { files } of around) {
        for (const { key } of files) arrows.add(vertexOf(key, Aspect.Exports), code, "is set up by");
      }
      if (/-d\.\w+$/.test(test.path) || around.some(({ checksTypes }) => checksTypes)) {
        arrows.add(vertexOf(test.key, Aspect.Types), code);
      }
    }
    const last = kept.get(graph);
    const lists = [...project.lists, arrows.orSame(last?.lists.at(-1))];
    const table = last && isSameList(last.lists, lists) ? last.table : new ArrowTable(lists, "to effects");
    const isSame =
      last?.table === table && isSameFilesAs(last.files, project.files) && isSameFilesAs(last.tests, tests);
    const blind = isSame ? last.blind : blindTests(project.files, tests, table);
    const renewed = { ...project, lists, tests, table, blind };
    kept.set(graph, renewed);
    return renewed;
  });
}

function blindTests(files: readonly FileRecord[], tests: readonly FileRecord[], table: ArrowTable): Set<number> {
  // A Go test's subject is its package, even one that holds nothing else.
  const candidates = tests.filter((test) => test.language !== "go" && isTestFile(test.path));
  if (candidates.length === 0) return new Set();
  const seeds = files
    .filter(({ path, language }) => language !== "go" && isCode(language) && !isTestFile(path))
    .flatMap(({ key }) => [vertexOf(key, Aspect.Loading), vertexOf(key, Aspect.Types)]);
  const { distances } = table.spread(seeds, "is set up by");
  const isBlind = ({ key }: FileRecord): boolean =>
    distances[vertexOf(key, Aspect.Code)] === UNREACHED && distances[vertexOf(key, Aspect.Types)] === UNREACHED;
  return new Set(candidates.filter(isBlind).map(({ key }) => key));
}
