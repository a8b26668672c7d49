/** The changed files as they were, in the form that the linker reads. */
import { ParserPool } from "../../indexer/parsing/parser-pool.ts";
import type { ParseJob } from "../../indexer/parsing/protocol.ts";
import { languageOf, languageOfScript } from "../../languages/index.ts";
import type { SourceFile } from "../../model/facts.ts";
import type { LinkSource } from "../../model/link-source.ts";
import type { SourceRecord } from "../../store/file-record.ts";
import type { Settings } from "../../workspace/settings.ts";
import type { ChangedFile } from "../git/changed-files.ts";

/** Above the number of any indexed file. */
const FIRST_OLD_ID = 2 ** 30;

export interface OldFile extends SourceFile {
  readonly change: ChangedFile;
  readonly record: SourceRecord;
}

/** By old path. A file is missing if it is in no language, or if its parser failed. */
export async function parseOldFiles(settings: Settings, files: readonly ChangedFile[]): Promise<Map<string, OldFile>> {
  const changes = new Map(files.flatMap((file) => (file.oldText === undefined ? [] : [[file.oldPath, file] as const])));
  const jobs = [...changes].flatMap(([path, { oldText = "" }]): ParseJob[] => {
    const language = (languageOf(path) ?? languageOfScript(oldText))?.id;
    return language
      ? [{ path, language, size: oldText.length, kept: { form: "text", bytes: Buffer.from(oldText) } }]
      : [];
  });
  const records = new Map<string, SourceRecord>();
  const pool = new ParserPool({ timeoutMs: settings.parseTimeoutMs });
  try {
    await pool.parse({ root: "", maxFileBytes: settings.maxFileBytes, jobs }, ({ path }, result) => {
      if (result.kind === "parsed" && result.record.source) records.set(path, result.record.source);
    });
  } finally {
    await pool.close();
  }
  const old = new Map<string, OldFile>();
  for (const [path, change] of changes) {
    const record = records.get(path);
    if (record) old.set(path, { path, language: record.language, id: FIRST_OLD_ID + old.size, change, record });
  }
  return old;
}

/** The index with the old files in place of the present ones. Added files stay. */
export function withOldFiles(present: LinkSource, old: ReadonlyMap<string, OldFile>): LinkSource {
  return {
    file: (path) => old.get(path) ?? present.file(path),
    surface: (file) => old.get(file.path)?.record.facts.surface ?? present.surface(file),
    body: (file) => old.get(file.path)?.record.facts.body ?? present.body(file),
    publishers: (key) => [
      ...present.publishers(key).filter(({ path }) => !old.has(path)),
      ...[...old.values()].filter(({ record }) => record.facts.published.includes(key)),
    ],
    manifest: (kind, path) => present.manifest(kind, path),
    manifestPaths: (kind) => present.manifestPaths(kind),
  };
}
