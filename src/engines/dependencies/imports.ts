/** Direct imports between files: the IMPORTS edges, with each statement's line and manner. */
import { Manner } from "../../model/dependencies.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";
import { type FileRecord, type FileRecords, fileRecords } from "./records.ts";

/** One file may import another in several statements. An import of a Go package gives one for each of its files. */
export interface FileImport {
  readonly from: string;
  readonly to: string;
  readonly line: number;
  /** Written as such: `import type`, or under `if TYPE_CHECKING`. */
  readonly typeOnly: boolean;
  readonly reexport: boolean;
  /** `import()`, or an import inside a Python function. */
  readonly dynamic: boolean;
  /** Rust's `mod x;`. */
  readonly declaration: boolean;
}

export interface FileImports {
  /** By line, then target. Empty for a path that is not indexed. */
  from(path: string): readonly FileImport[];
  /** By importer, then line. */
  to(path: string): readonly FileImport[];
  /** By importer, then line. */
  all(): readonly FileImport[];
}

const rowsByRecord = new WeakMap<FileRecord, readonly FileImport[]>();

function rowsOf(record: FileRecord, { byKey }: FileRecords, only?: number): FileImport[] {
  const rows = new Map<string, FileImport>();
  for (const [line, manner, files] of record.imports) {
    for (const key of files) {
      const to = only === undefined || key === only ? byKey.get(key)?.path : undefined;
      if (to === undefined || to === record.path) continue;
      rows.set(`${line} ${manner} ${key}`, {
        from: record.path,
        to,
        line,
        typeOnly: (manner & Manner.TypeOnly) !== 0,
        reexport: (manner & Manner.Reexport) !== 0,
        dynamic: (manner & Manner.Dynamic) !== 0,
        declaration: (manner & Manner.Declares) !== 0,
      });
    }
  }
  return [...rows.values()].sort((a, b) => a.line - b.line || compareText(a.to, b.to));
}

export function fileImports(graph: GraphReader): FileImports {
  return graph.remember("file imports", () => {
    const records = fileRecords(graph);
    const from = (path: string): readonly FileImport[] => {
      const record = records.byPath.get(path);
      if (!record) return [];
      const rows = rowsByRecord.get(record) ?? rowsOf(record, records);
      rowsByRecord.set(record, rows);
      return rows;
    };
    let all: FileImport[] | undefined;
    return {
      from,
      to(path) {
        const key = records.byPath.get(path)?.key;
        if (key === undefined) return [];
        return [...records.byKey.values()]
          .filter(({ imports }) => imports.some(([, , files]) => files.includes(key)))
          .sort((a, b) => compareText(a.path, b.path))
          .flatMap((record) => rowsOf(record, records, key));
      },
      all() {
        all ??= [...records.byPath.keys()].sort(compareText).flatMap(from);
        return all;
      },
    };
  });
}
