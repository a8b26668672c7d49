/** The arrows of a whole project: each file's own, kept between calls, and those that no single file can tell. */
import { Use } from "../../model/dependencies.ts";
import { fileKeyOf, isBridge, STRATEGIES } from "../../model/graph.ts";
import { folderOf, foldersAround } from "../../model/paths.ts";
import { isTestFile } from "../../model/test-files.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";
import { arrowsOf, familyOf } from "./file-arrows.ts";
import { type FileRecord, fileRecords } from "./records.ts";
import { Arrows, Aspect, Groups, vertexOf } from "./vertices.ts";

export interface ProjectArrows {
  /** By path, so that no answer depends on the files' numbers. */
  readonly files: readonly FileRecord[];
  readonly lists: readonly Arrows[];
  readonly groups: Groups;
  /** The keys of the files that another imports, or names in a string. */
  readonly imported: ReadonlySet<number>;
}

const JOINED = STRATEGIES.filter((strategy) => isBridge(strategy) || strategy.startsWith("route"));
const NEVER_LOADED = /(?:^|\/)(?:examples?|docs?|bench(?:marks?)?)\/|\.d\.[cm]?ts$|\.pyi$/;

const kept = new WeakMap<GraphReader, { groups: Groups; byRecord: WeakMap<FileRecord, Arrows> }>();

/** The group of the files that may load any file of a family that nothing imports. */
export const loadersOf = (family: string): string => `loaders ${family}`;

export function projectArrows(graph: GraphReader): ProjectArrows {
  return graph.remember("project arrows", () => {
    const records = fileRecords(graph);
    const { groups, byRecord } = kept.get(graph) ?? { groups: new Groups(), byRecord: new WeakMap() };
    kept.set(graph, { groups, byRecord });
    const files = [...records.byKey.values()].sort((a, b) => compareText(a.path, b.path));
    const imported = new Set<number>();
    const lists = files.map((file) => {
      // Every file of a Go package counts as imported, which the rules below never ask.
      if (file.language !== "go") {
        for (const [, , targets] of file.imports) for (const target of targets) imported.add(target);
        for (const [target, use] of file.uses) if (use & Use.Text) imported.add(target);
      }
      const arrows = byRecord.get(file) ?? arrowsOf(graph, file, records, groups);
      byRecord.set(file, arrows);
      return arrows;
    });
    lists.push(joinedArrows(graph), computedArrows(files, imported, groups));
    return { files, lists, groups, imported };
  });
}

/** Routes and bridges. */
function joinedArrows(graph: GraphReader): Arrows {
  const { byKey } = fileRecords(graph);
  const pathOf = (node: number): string => byKey.get(fileKeyOf(node))?.path ?? "";
  const edges = graph
    .derivedEdges(JOINED)
    .filter(({ source, target }) => fileKeyOf(source) !== fileKeyOf(target))
    .sort((a, b) => compareText(pathOf(a.source), pathOf(b.source)) || compareText(pathOf(a.target), pathOf(b.target)));
  const arrows = new Arrows();
  for (const { type, source, target, strategy } of edges) {
    const [from, to] = [vertexOf(fileKeyOf(source), Aspect.Code), vertexOf(fileKeyOf(target), Aspect.Code)];
    if (type === "HANDLES") arrows.add(from, to, "routes to");
    else if (isBridge(strategy)) arrows.add(to, from, "calls over a bridge into");
    // A route that a test registers serves no other file.
    else if (!isTestFile(pathOf(target))) arrows.add(to, from, "requests a route of");
  }
  return arrows;
}

/**
 * A computed import with a known start may load any file below that folder. One with none may load what nothing
 * imports: below its own folder, or anywhere if a test wrote it.
 */
function computedArrows(files: readonly FileRecord[], imported: ReadonlySet<number>, groups: Groups): Arrows {
  const arrows = new Arrows();
  const wanted = new Set<string>();
  const families = new Set<string>();
  for (const file of files) {
    for (const folder of file.computed) {
      const family = familyOf(file);
      const near = isTestFile(file.path) ? "" : folderOf(file.path);
      const group = folder === null ? `unimported ${family} ${near}` : `any ${family} ${folder}`;
      wanted.add(group);
      families.add(family);
      for (const name of folder === null ? [group, loadersOf(family)] : [group]) {
        arrows.add(groups.named(name), vertexOf(file.key, Aspect.Code), "may load or run");
      }
    }
  }
  for (const file of wanted.size > 0 ? files : []) {
    const family = familyOf(file);
    if (!families.has(family) || /[._](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$/.test(file.path)) continue;
    const isLoose = !imported.has(file.key) && !isTestFile(file.path) && !NEVER_LOADED.test(file.path);
    for (const folder of foldersAround(file.path)) {
      for (const group of [`any ${family} ${folder}`, ...(isLoose ? [`unimported ${family} ${folder}`] : [])]) {
        if (wanted.has(group)) arrows.add(vertexOf(file.key, Aspect.Exports), groups.named(group));
      }
    }
  }
  return arrows;
}
