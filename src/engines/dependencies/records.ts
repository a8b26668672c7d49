/** Each file's stored dependencies, kept between calls. After an edit, only the files that were linked again are read. */
import type { FileDependencies } from "../../model/dependencies.ts";
import type { FileRevision } from "../../store/read/revisions.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";

/** The same object is given for as long as the file's revision holds, so it can key what is derived from it. */
export interface FileRecord extends FileRevision, FileDependencies {}

export interface FileRecords {
  readonly byKey: ReadonlyMap<number, FileRecord>;
  readonly byPath: ReadonlyMap<string, FileRecord>;
  /** By path, so that no answer depends on the files' numbers. */
  readonly sorted: readonly FileRecord[];
}

/** For a file that could not be linked. */
const NONE: FileDependencies = { imports: [], uses: [], computed: [], inert: false };

const kept = new WeakMap<GraphReader, FileRecords>();

export function fileRecords(graph: GraphReader): FileRecords {
  return graph.remember("file records", () => {
    const before = kept.get(graph);
    const byKey = new Map<number, FileRecord>();
    const outdated: FileRevision[] = [];
    for (const file of graph.revisions.files()) {
      const old = before?.byKey.get(file.key);
      if (old?.revision === file.revision && old.path === file.path) byKey.set(file.key, old);
      else outdated.push(file);
    }
    const stored = graph.dependencies(outdated.map(({ key }) => key));
    for (const { key, path, language, lines, hash, revision } of outdated) {
      // Spelled out, since objects that are made by spreading are several times slower to read.
      const { imports, uses, computed, inert } = stored.get(key) ?? NONE;
      byKey.set(key, { key, path, language, lines, hash, revision, imports, uses, computed, inert });
    }
    // Files that stay keep their order, which leaves the sort next to nothing to do.
    const sorted: FileRecord[] = [];
    for (const { key } of before?.sorted ?? []) if (byKey.has(key)) sorted.push(byKey.get(key) as FileRecord);
    for (const { key } of outdated) if (!before?.byKey.has(key)) sorted.push(byKey.get(key) as FileRecord);
    sorted.sort((a, b) => compareText(a.path, b.path));
    const byPath = new Map<string, FileRecord>();
    for (const record of sorted) byPath.set(record.path, record);
    kept.set(graph, { byKey, byPath, sorted });
    return { byKey, byPath, sorted };
  });
}
