/** The files, functions and classes that were added, removed or modified since an anchor. */
import type { IndexProgress } from "../../indexer/report.ts";
import type { Workspace } from "../../workspace/types.ts";
import { LXDIG_LABELS } from "../cypher/vocabulary.ts";
import { type ChangedFile, type ChangedSince, changedSince, type Side } from "./changed-since.ts";
import type { Outline, OutlineSymbol } from "./outlines.ts";
import { diffFiles, type FileDiff } from "./symbol-diff.ts";

export type ChangeType = "FILE" | "FUNCTION" | "CLASS";

export interface Change {
  readonly id: string;
  readonly type: ChangeType;
  readonly path: string;
  /** Undefined for a file, as is the line. For what was removed, the line that it had. */
  readonly symbolName?: string;
  readonly line?: number;
  /** When the index took this version of the file in, and when it let it go. Null if it has not, or cannot say. */
  readonly validFrom: number | null;
  readonly validTo: number | null;
  /** Only where the signature changed. */
  readonly signature?: { readonly before: string; readonly after: string };
}

export interface Changes extends Omit<ChangedSince, "files"> {
  /** Each by path and line. */
  readonly added: Change[];
  readonly removed: Change[];
  readonly modified: Change[];
}

/** Passes the freshness barrier. Throws DIFF_SINCE_ANCHOR_NOT_FOUND. */
export async function diffSince(
  workspace: Workspace,
  since: string,
  onProgress?: (progress: IndexProgress) => void,
): Promise<Changes> {
  const { files, ...found } = await changedSince(workspace, since, onProgress);
  const versionOf = (path: string, side: Side) => (side && "content" in side ? { path, ...side } : undefined);
  const pairs = files.map(({ path, before, after }) => ({
    before: versionOf(path, before),
    after: versionOf(path, after),
  }));
  const diffs = await diffFiles(workspace.settings, pairs);
  const changes = { ...found, notes: [...found.notes], added: [], removed: [], modified: [] };
  for (const [at, file] of files.entries()) collect(file, diffs[at] as FileDiff, changes);
  return changes;
}

function collect(file: ChangedFile, diff: FileDiff, into: Changes & { notes: string[] }): void {
  const { path } = file;
  const changedAt = file.updates.at(-1)?.time;
  const current = { validFrom: changedAt ?? file.previous?.time ?? null, validTo: null };
  const ended = { validFrom: file.previous?.time ?? null, validTo: changedAt ?? null };
  const hashOf = (side: Side, outline: Outline | undefined) =>
    side && "textHash" in side ? side.textHash : outline?.hash;
  const own = { id: path, type: "FILE", path } as const;
  const isEdited = hashOf(file.before, diff.before) !== hashOf(file.after, diff.after) || diff.modified.length > 0;
  if (!file.before) into.added.push({ ...own, ...current });
  else if (!file.after) into.removed.push({ ...own, ...ended });
  else if (isEdited) into.modified.push({ ...own, ...current });
  else return;

  for (const [when, problem] of [
    ["then", diff.before?.problem],
    ["now", diff.after?.problem],
  ] as const) {
    if (!problem) continue;
    const isPartial = problem.kind === "warning";
    const effect = isPartial ? "Its symbols may be incomplete" : "Its symbols were not compared";
    into.notes.push(`${path}, ${when}: ${problem.message}${problem.line ? ` (line ${problem.line})` : ""}. ${effect}.`);
    if (!isPartial) return;
  }
  const add = (list: Change[], symbol: OutlineSymbol, rest: Pick<Change, "validFrom" | "validTo" | "signature">) => {
    const type = LXDIG_LABELS[symbol.label];
    if (type !== "FUNCTION" && type !== "CLASS") return;
    list.push({ id: symbol.id, type, path, symbolName: symbol.name, line: symbol.line, ...rest });
  };
  for (const symbol of diff.added) add(into.added, symbol, current);
  for (const symbol of diff.removed) add(into.removed, symbol, ended);
  for (const { before, after, signatureChanged } of diff.modified) {
    const signature = signatureChanged && { signature: { before: before.signature, after: after.signature } };
    add(into.modified, after, { ...current, ...signature });
  }
}
