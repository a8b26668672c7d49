/** Keeps one checkout's index equal to its files. Chooses between updating in place and building anew. */

import { messageOf } from "../model/errors.ts";
import { IndexFolder } from "../store/index-folder.ts";
import { IndexWriter } from "../store/index-writer.ts";
import { explainStorageError, isDamage, isSqliteError } from "../store/sqlite.ts";
import { applyPlan } from "./apply.ts";
import { Discovery, type FolderObserver, type Scope } from "./discovery/discovery.ts";
import type { Environment } from "./git/config.ts";
import { headCommit, siblingFolders } from "./git/repository.ts";
import { type FileList, planFromList } from "./listed-plan.ts";
import type { ParserPool } from "./parsing/parser-pool.ts";
import { planUpdate } from "./plan.ts";
import type { IndexProgress, UpdateReport } from "./report.ts";

export interface IndexerOptions {
  readonly home: string;
  readonly root: string;
  readonly scope: Scope;
  readonly env: Environment;
  readonly pool: ParserPool;
  readonly observer?: FolderObserver | undefined;
  /** Names the files, in place of discovery. */
  readonly list?: (() => FileList) | undefined;
  /** Hears of faults that were mended without failing the update. */
  readonly onNotice: (message: string) => void;
}

export interface UpdateRequest {
  readonly force?: boolean | undefined;
  /** An index file in which a reader met damage. */
  readonly damaged?: string | undefined;
  /** Where a watcher saw changes. Without it, every stamp is compared. */
  readonly paths?: ReadonlySet<string> | undefined;
  readonly agentId?: string | undefined;
  /** The agent that asked for this very update. It gets an anchor, even if a watcher has left nothing to do. */
  readonly askedBy?: string | undefined;
  /** May throw to call the update off. */
  readonly onProgress: (progress: IndexProgress) => void;
}

type Target = "live" | "empty draft" | "copied draft";

const EVERYWHERE: ReadonlySet<string> = new Set([""]);

export class Indexer {
  private readonly options: IndexerOptions;
  private readonly folder: IndexFolder;
  private readonly discovery: Discovery;
  private readonly scopeKey: string;
  private live: IndexWriter | undefined;
  /** Whether the last update ended well, so that a watcher's paths are all that changed since. */
  private isInStep = false;
  private seenCommit: string | null = null;

  constructor(options: IndexerOptions) {
    this.options = options;
    this.folder = new IndexFolder(options.home, options.root);
    this.discovery = new Discovery(options.root, options.scope, options.env, options.observer);
    this.scopeKey = JSON.stringify(options.scope);
  }

  /** Whether there is nothing to do unless a watched folder changed. Costs a few system calls, and takes no lock. */
  isCurrent(): boolean {
    if (!this.isInStep || this.discovery.isOutdated() || this.commit() !== this.seenCommit) return false;
    try {
      return this.live !== undefined && this.live.file === this.folder.current() && this.live.scope === this.scopeKey;
    } catch (error) {
      if (isSqliteError(error)) return false;
      throw error;
    }
  }

  async update(request: UpdateRequest): Promise<UpdateReport> {
    const started = performance.now();
    const paths = this.isInStep && !this.discovery.isOutdated() ? request.paths : undefined;
    this.isInStep = false;
    let release: (() => void) | undefined;
    try {
      release = await this.folder.lock(() => request.onProgress({ phase: "waiting", done: 0, total: 0 }));
      this.folder.tidy();
      const report = (await this.updateInPlace({ ...request, paths })) ?? (await this.rebuild(request));
      this.isInStep = true;
      return { ...report, durationMs: Math.round(performance.now() - started) };
    } catch (error) {
      throw explainStorageError(error, this.folder.path);
    } finally {
      if (!this.isInStep) this.close();
      release?.();
    }
  }

  close(): void {
    this.live?.close();
    this.live = undefined;
  }

  /** Undefined if there is no index to update. */
  private async updateInPlace(request: UpdateRequest): Promise<UpdateReport | undefined> {
    const file = this.folder.current();
    if (this.live?.file !== file) this.close();
    if (file === undefined || request.force) return undefined;
    let damage = "a query could not read it";
    try {
      if (file !== request.damaged) {
        this.live ??= IndexWriter.open(file);
        return await this.write(this.live, "live", request);
      }
    } catch (error) {
      if (!isDamage(error)) throw error;
      damage = messageOf(error);
    }
    this.options.onNotice(`The index was damaged (${damage}), so it was built again.`);
    return undefined;
  }

  private async rebuild(request: UpdateRequest): Promise<UpdateReport> {
    this.close();
    const seed = request.force || this.folder.current() ? undefined : this.siblingIndex();
    try {
      if (seed) return await this.build(request, seed);
    } catch (error) {
      if (!isSqliteError(error)) throw error;
      this.options.onNotice(`Another worktree's index could not be copied (${messageOf(error)}).`);
    }
    return this.build(request, undefined);
  }

  private async build(request: UpdateRequest, seed: string | undefined): Promise<UpdateReport> {
    const draft = this.folder.newDraft();
    try {
      const writer = seed ? IndexWriter.copiedDraft(draft, seed) : IndexWriter.emptyDraft(draft);
      const report = await this.write(writer, seed ? "copied draft" : "empty draft", request).finally(() =>
        writer.close(),
      );
      this.folder.publish(draft);
      return report;
    } finally {
      this.folder.finish(draft);
    }
  }

  private siblingIndex(): string | undefined {
    const { home, root } = this.options;
    return siblingFolders(root)
      .map((sibling) => new IndexFolder(home, sibling).current())
      .find(Boolean);
  }

  private async write(writer: IndexWriter, target: Target, request: UpdateRequest): Promise<UpdateReport> {
    const { root, pool, scope } = this.options;
    const { onProgress } = request;
    const isLive = target === "live";
    const paths = (isLive && writer.scope === this.scopeKey && request.paths) || EVERYWHERE;
    const { files, links } = writer.begin(this.scopeKey, { undoable: isLive });

    let bytes = 0;
    const list = this.options.list?.();
    const plan = list
      ? planFromList(list, files)
      : planUpdate({
          root,
          discovery: this.discovery,
          files,
          paths,
          onChecked: (done, changed) => {
            if (changed && !changed.problem) {
              bytes += changed.size;
              pool.prepare(bytes, changed.language?.id);
            }
            onProgress({ phase: "discovering", done, total: 0 });
          },
        });
    const gitCommit = list ? list.commit : this.commit();
    this.seenCommit = gitCommit;
    // The publisher's limit has been applied to a list.
    const maxFileBytes = list ? Number.MAX_SAFE_INTEGER : scope.maxFileBytes;
    const filesRelinked = await applyPlan(plan, { root, maxFileBytes, pool, files, links, onProgress });
    onProgress({ phase: "writing", done: 0, total: 0 });

    const mode = target === "empty draft" ? "full" : "incremental";
    const changes = isLive ? files.changes : writer.journal.inherit(this.folder.newest());
    let transaction = writer.journal.latest();
    const { retention } = writer.journal;
    const { askedBy } = request;
    const isChanged = !isLive || changes.size > 0 || filesRelinked > 0 || retention.hasPending;
    if (
      !transaction ||
      isChanged ||
      transaction.gitCommit !== gitCommit ||
      (askedBy && askedBy !== transaction.agentId)
    ) {
      transaction = writer.journal.append({ mode, gitCommit, agentId: request.agentId ?? null }, changes);
    }
    if (askedBy) retention.anchor(askedBy, transaction.id);
    if (isLive) writer.commit();
    else writer.commitDraft();
    return {
      mode,
      txId: transaction.id,
      txTimestamp: transaction.time,
      durationMs: 0,
      filesChecked: plan.checked,
      filesChanged: files.changes.size,
      filesRelinked,
      nodesWritten: files.nodesWritten,
      edgesWritten: links.edgesWritten,
    };
  }

  private commit(): string | null {
    const { repository } = this.discovery;
    return (repository && headCommit(repository)) ?? null;
  }
}
