/** Resolves an anchor, and gives both versions of each file that has changed since. */

import type { IndexProgress } from "../../indexer/report.ts";
import { codeOf, LodegraphError } from "../../model/errors.ts";
import { type KeptVersion, keptRecordOf } from "../../store/kept-file.ts";
import { compareText, type GraphReader, type Transaction } from "../../store/reader.ts";
import { indexedAmong } from "../../workspace/indexed-paths.ts";
import { NEEDS_WORKING_TREE } from "../../workspace/published/names.ts";
import type { Workspace } from "../../workspace/types.ts";
import { filesAtRevision } from "../git/changed-files.ts";
import { type Moment, parseMoment, transactionAt } from "./moments.ts";

const NOT_FOUND = "DIFF_SINCE_ANCHOR_NOT_FOUND";
const FORMS =
  "Give a txId, an ISO time, epoch milliseconds, a git revision, or an agentId that graph_rebuild was given.";
/** With fewer or more, digits may be a commit's. */
const EPOCH_DIGITS = 13;

export interface Anchor {
  readonly mode: "txId" | "timestamp" | "gitCommit" | "agentId";
  readonly time: number;
  /** For a git revision, the commit; else the transaction whose outcome is compared. */
  readonly commit?: string;
  readonly tx?: number;
}

/** Of settings, the index keeps only a hash. */
export type Side = { readonly content: Uint8Array | string } | { readonly textHash: string } | undefined;

export interface ChangedFile {
  readonly path: string;
  readonly before: Side;
  readonly after: Side;
  /** The updates that changed it since the anchor, oldest first, and the last one before. */
  readonly updates: readonly Transaction[];
  readonly previous: Transaction | undefined;
}

export interface ChangedSince {
  readonly anchor: Anchor;
  /** By path. */
  readonly files: readonly ChangedFile[];
  readonly transactions: readonly number[];
  /** Files that could not be compared. */
  readonly notes: readonly string[];
  readonly staleReason: string | undefined;
}

type Versions = Pick<ChangedFile, "path" | "before" | "after">;

/** Passes the freshness barrier. Throws DIFF_SINCE_ANCHOR_NOT_FOUND. */
export async function changedSince(
  workspace: Workspace,
  since: string,
  onProgress?: (progress: IndexProgress) => void,
): Promise<ChangedSince> {
  const moment = parseMoment(since);
  const mayBeCommit = /^\d{4,}$/.test(since) && since.length !== EPOCH_DIGITS;
  const fromJournal = (orTime: boolean) =>
    workspace.read(({ graph, staleReason }) => {
      const tx = moment && "tx" in moment ? undefined : graph.history.anchorOf(since);
      if (tx !== undefined) return { ...sinceMoment(graph, { tx }, "agentId"), staleReason };
      if (!moment || !orTime) return undefined;
      return { ...sinceMoment(graph, moment, "tx" in moment ? "txId" : "timestamp"), staleReason };
    }, onProgress);
  try {
    return (await fromJournal(!mayBeCommit)) ?? (await sinceRevision(workspace, since));
  } catch (error) {
    const isNoRevision = [
      ...(mayBeCommit && moment ? [NEEDS_WORKING_TREE] : []),
      "GIT_REVISION_NOT_FOUND",
      "GIT_NO_REPOSITORY",
      "GIT_NOT_FOUND",
    ].includes(codeOf(error) ?? "");
    if (!isNoRevision || !(error instanceof LodegraphError)) throw error;
    const byTime = mayBeCommit && (await fromJournal(true));
    if (byTime) return byTime;
    const reason = `${JSON.stringify(since)} is no transaction, time or known agent. ${error.message}`;
    throw new LodegraphError(NOT_FOUND, reason, error.hint.includes("shallow") ? error.hint : FORMS);
  }
}

function sinceMoment(graph: GraphReader, moment: Moment, mode: Anchor["mode"]): Omit<ChangedSince, "staleReason"> {
  const { history } = graph;
  const advice = "Give an anchor in that range, or a git revision, which may be of any age.";
  const { id: tx, time } = transactionAt(graph, moment, NOT_FOUND, advice);
  const replaced = history.replacedAfter(tx);
  const leftOut = leftOutOf(graph);
  const notes: string[] = [];
  const versions = replaced.flatMap((replacement): Versions[] => {
    const { path } = replacement;
    const [before, after] = [history.before(replacement), history.current(path)];
    if (before?.hash === after?.hash && before?.language === after?.language) return [];
    if (after || !leftOut.has(path)) return [{ path, before: sideOf(before), after: sideOf(after) }];
    notes.push(`${path} was not compared: ${leftOut.get(path)}.`);
    return [];
  });
  const transactions = [...new Set(replaced.flatMap((it) => it.transactions))].sort((a, b) => a - b);
  const files = withUpdates(graph, versions, ({ id }) => id > tx);
  return { anchor: { mode, time: moment.time ?? time, tx }, files, transactions, notes };
}

/** Compares with the commit itself: a transaction made at that commit may have seen edits that were not in it. */
async function sinceRevision(workspace: Workspace, revision: string): Promise<ChangedSince> {
  const { commit, committedAt, files: changed } = await filesAtRevision(workspace, revision);
  const wouldIndex = indexedAmong(workspace);
  return workspace.read(({ graph, staleReason }) => {
    const leftOut = leftOutOf(graph);
    const notes: string[] = [];
    const versions: Versions[] = [];
    for (const { status, path, oldPath, oldText, newText, unread } of changed) {
      const isIndexed = graph.inventory.file(path) !== undefined;
      const wasIndexed = status !== "added" && wouldIndex(oldPath, oldText);
      const obstacle = unread ?? leftOut.get(path);
      if (obstacle !== undefined) {
        if (isIndexed || wasIndexed) notes.push(`${path} was not compared: ${obstacle}.`);
        continue;
      }
      const before = wasIndexed && oldText !== undefined ? { content: oldText } : undefined;
      const after = isIndexed && newText !== undefined ? { content: newText } : undefined;
      if (status === "renamed") {
        versions.push({ path: oldPath, before, after: undefined }, { path, before: undefined, after });
      } else if (status !== "modified" || isIndexed) versions.push({ path, before, after });
    }
    versions.sort((a, b) => compareText(a.path, b.path));
    const files = withUpdates(graph, versions, ({ time }) => time >= committedAt);
    const transactions = [...new Set(files.flatMap(({ updates }) => updates.map(({ id }) => id)))].sort(
      (a, b) => a - b,
    );
    return { anchor: { mode: "gitCommit", time: committedAt, commit }, files, transactions, notes, staleReason };
  });
}

function leftOutOf(graph: GraphReader): Map<string, string> {
  const problems = graph.inventory
    .problems()
    .filter(({ kind, path }) => kind !== "warning" && !graph.inventory.file(path));
  return new Map(problems.map(({ path, message }) => [path, message]));
}

function sideOf(kept: KeptVersion | undefined): Side {
  if (!kept?.language) return undefined;
  return kept.form === "text" ? { content: kept.bytes } : { textHash: keptRecordOf(kept).textHash };
}

function withUpdates(graph: GraphReader, all: Versions[], isLater: (it: Transaction) => boolean): ChangedFile[] {
  const versions = all.filter(({ before, after }) => before || after);
  const byId = new Map(graph.revisions.transactions().map((it) => [it.id, it]));
  const changes = graph.history.changesOf(versions.map(({ path }) => path));
  return versions.map((file) => {
    const known = (changes.get(file.path) ?? []).flatMap((id) => byId.get(id) ?? []);
    return { ...file, updates: known.filter(isLater), previous: known.findLast((it) => !isLater(it)) };
  });
}
