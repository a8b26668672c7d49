/** The arrows of a whole project: each file's own, kept between calls, and those that no single file can tell. */
import { Use } from "../../model/dependencies.ts";
import { fileKeyOf, isBridge, STRATEGIES } from "../../model/graph.ts";
import { folderOf, foldersAround } from "../../model/paths.ts";
import { isTestFile } from "../../model/test-files.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";
import { arrowsOf, familyOf } from "./file-arrows.ts";
import { type FileRecord, fileRecords } from "./records.ts";
import { Arrows, Aspect, Groups, isSameList, vertexOf } from "./vertices.ts";

export interface ProjectArrows {
  /** By path. */
  readonly files: readonly FileRecord[];
  /** First those of `files`, in their order. A list that an edit leaves the same stays the same object. */
  readonly lists: readonly Arrows[];
  readonly groups: Groups;
  /** The keys of the files that another imports, or names in a string. */
  readonly imported: ReadonlySet<number>;
  /** Those of `lists` that stand for routes and bridges, and for computed imports. */
  readonly joined: Arrows;
  readonly computed: Arrows;
}

const JOINED = STRATEGIES.filter((strategy) => isBridge(strategy) || strategy.startsWith("route"));
const NEVER_LOADED = /(?:^|\/)(?:examples?|docs?|bench(?:marks?)?)\/|\.d\.[cm]?ts$|\.pyi$/;

const kept = new WeakMap<GraphReader, ProjectArrows>();

/** The group of the files that may load any file of a family that nothing imports. */
export const loadersOf = (family: string): string => `loaders ${family}`;

export function projectArrows(graph: GraphReader): ProjectArrows {
  return graph.remember("project arrows", () => {
    const records = fileRecords(graph);
    const files = records.sorted;
    const last = kept.get(graph);
    const groups = last?.groups ?? new Groups();
    const isSameFiles = last !== undefined && isSameFilesAs(last.files, files);
    const places = isSameFiles ? undefined : new Map(last?.files.map(({ key }, place) => [key, place]));
    let loadsSame = isSameFiles;
    const lists = files.map((file, i) => {
      const place = places ? (places.get(file.key) ?? -1) : i;
      const [old, arrows] = [last?.files[place], last?.lists[place]];
      if (old === file && arrows) return arrows;
      loadsSame &&= isSameList(loadedBy(file), loadedBy(old as FileRecord));
      loadsSame &&= isSameList(file.computed, (old as FileRecord).computed);
      return arrowsOf(graph, file, records, groups).orSame(arrows);
    });
    const imported = last && loadsSame ? last.imported : new Set(files.flatMap(loadedBy));
    const computed = last && loadsSame ? last.computed : computedArrows(files, imported, groups).orSame(last?.computed);
    const joined = joinedArrows(graph).orSame(last?.joined);
    const arrows = { files, lists: [...lists, joined, computed], groups, imported, joined, computed };
    kept.set(graph, arrows);
    return arrows;
  });
}

/** Whether no file came, went or moved. */
export function isSameFilesAs(before: readonly FileRecord[], now: readonly FileRecord[]): boolean {
  const isSame = (old: FileRecord, file: FileRecord): boolean =>
    old === file || (old.key === file.key && old.path === file.path && old.language === file.language);
  return before.length === now.length && before.every((old, i) => isSame(old, now[i] as FileRecord));
}

function loadedBy({ language, imports, uses }: FileRecord): number[] {
  // Every file of a Go package counts as imported, which the rules below never ask.
  if (language === "go") return [];
  return [...imports.flatMap(([, , targets]) => targets), ...uses.flatMap(([key, use]) => (use & Use.Text ? key : []))];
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
