/** One open project: every answer passes its updater's barrier, then reads one snapshot. */
import { repositoryAround } from "../indexer/git/repository.ts";
import type { IndexProgress, UpdateReport } from "../indexer/report.ts";
import { decodeText } from "../indexer/source-text.ts";
import { codeOf, LodegraphError, messageOf } from "../model/errors.ts";
import type { MemoryStore } from "../model/memory.ts";
import { IndexConnection } from "../store/index-connection.ts";
import { IndexFolder } from "../store/index-folder.ts";
import type { GraphReader } from "../store/reader.ts";
import { explainStorageError, STORAGE_FAILED } from "../store/sqlite.ts";
import type { EmbeddingService } from "./embedding/embedding-service.ts";
import { relativeInside } from "./locations.ts";
import type { Settings } from "./settings.ts";
import { readBytesInside, readHashedInside } from "./source-files.ts";
import type { TeamServers } from "./team-servers.ts";
import type { Checkout, ProjectInfo, Snapshot, UpdateOptions, Workspace, WorkspaceHealth } from "./types.ts";
import type { Updater } from "./updater.ts";

const KEPT_ERRORS = 5;
/** A read may meet damage, and then an index that another process is replacing. */
const READ_ATTEMPTS = 3;

export interface WorkspaceParts {
  readonly settings: Settings;
  readonly team: TeamServers | undefined;
  readonly embedding: EmbeddingService;
  readonly startUpdater: (project: ProjectInfo, onNotice: (message: string) => void) => Updater;
  readonly repositoryIdOf: (root: string) => string;
  readonly localIdOf?: (root: string) => string;
  readonly memoryOf: (repositoryId: string, root: string) => MemoryStore;
}

export class OpenWorkspace implements Workspace {
  project: ProjectInfo;
  private readonly parts: WorkspaceParts;
  private readonly folder: IndexFolder;
  private readonly connection: IndexConnection;
  private readonly releases: (() => void | Promise<void>)[] = [];
  private updater: Updater;
  private retired: Promise<unknown> = Promise.resolve();
  private recentErrors: readonly string[] = [];
  private lastRequestedAt: number | undefined;

  constructor(project: ProjectInfo, parts: WorkspaceParts) {
    this.project = project;
    this.parts = parts;
    this.folder = new IndexFolder(parts.settings.home, project.root);
    this.connection = new IndexConnection(this.folder);
    this.updater = this.startUpdater();
  }

  reconfigure(project: ProjectInfo): void {
    const isNewScope = project.sourceDir !== this.project.sourceDir;
    this.project = project;
    if (!isNewScope) return;
    this.retired = Promise.all([this.retired, this.updater.close()]);
    this.updater = this.startUpdater();
  }

  async update(options: UpdateOptions = {}): Promise<UpdateReport> {
    this.lastRequestedAt = Date.now();
    try {
      return await this.updater.update(options);
    } catch (error) {
      this.note(messageOf(error));
      throw error;
    }
  }

  async read<T>(answer: (snapshot: Snapshot) => T, onProgress?: (progress: IndexProgress) => void): Promise<T> {
    let damaged: string | undefined;
    try {
      for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
        const delay = await this.passBarrier(damaged, onProgress);
        const staleReason = delay && `${delay.message} This answer comes from the last whole index.`;
        const outcome = this.connection.read((graph) => answer({ graph, staleReason }));
        if (outcome.kind === "read") return outcome.value;
        if (delay) throw delay;
        damaged = outcome.kind === "damaged" ? outcome.file : undefined;
      }
    } catch (error) {
      throw codeOf(error) === "ERR_SQLITE_ERROR" ? explainStorageError(error, this.folder.path) : error;
    }
    throw new LodegraphError(
      STORAGE_FAILED,
      `The index in ${this.folder.path} cannot be read, even after it was built again.`,
      "Check the disk, or set LODEGRAPH_HOME to a folder on another.",
    );
  }

  peek<T>(answer: (graph: GraphReader) => T): T | undefined {
    const outcome = this.connection.read(answer);
    return outcome.kind === "read" ? outcome.value : undefined;
  }

  get settings(): Settings {
    return this.parts.settings;
  }

  get team(): TeamServers | undefined {
    return this.parts.team;
  }

  get published(): Workspace["published"] {
    return undefined;
  }

  get indexFolder(): string {
    return this.folder.path;
  }

  get embedding(): EmbeddingService {
    return this.parts.embedding;
  }

  onClose(release: () => void | Promise<void>): void {
    this.releases.push(release);
  }

  readSource(file: string): string {
    return decodeText(readBytesInside(this.project.root, file, this.parts.settings.maxFileBytes));
  }

  readHashedSource(file: string): { text: string; hash: string } {
    return readHashedInside(this.project.root, file, this.parts.settings.maxFileBytes);
  }

  repositoryId(): string {
    return this.parts.repositoryIdOf(this.project.root);
  }

  localRepositoryId(): string | undefined {
    return this.published ? undefined : this.parts.localIdOf?.(this.project.root);
  }

  memory(): MemoryStore {
    return this.parts.memoryOf(this.repositoryId(), this.project.root);
  }

  get checkout(): Checkout {
    const { root } = this.project;
    const top = repositoryAround(root)?.top ?? root;
    return { top, prefix: top === root ? "" : `${relativeInside(top, root)}/` };
  }

  health(): WorkspaceHealth {
    return { ...this.updater.state(), lastRequestedAt: this.lastRequestedAt, recentErrors: this.recentErrors };
  }

  note(message: string): void {
    this.recentErrors = [...this.recentErrors.filter((older) => older !== message), message].slice(-KEPT_ERRORS);
  }

  async close(): Promise<void> {
    await Promise.all([this.retired, this.updater.close(), ...this.releases.splice(0).map((release) => release())]);
    this.connection.close();
  }

  private startUpdater(): Updater {
    return this.parts.startUpdater(this.project, (message) => this.note(message));
  }

  /** Returns why the index may be behind, if it may. */
  private async passBarrier(
    damaged: string | undefined,
    onProgress: ((progress: IndexProgress) => void) | undefined,
  ): Promise<LodegraphError | undefined> {
    try {
      const hasIndex = damaged === undefined && this.folder.current() !== undefined;
      if (await this.updater.barrier({ damaged, hasIndex, onProgress })) return undefined;
    } catch (thrown) {
      const error = explainStorageError(thrown, this.folder.path);
      this.note(messageOf(error));
      if (error instanceof LodegraphError && error.code === STORAGE_FAILED) return error;
      throw error;
    }
    const reason = `Indexing is still under way: ${describe(this.updater.state().progress)}.`;
    return new LodegraphError(
      "INDEX_NOT_READY",
      reason,
      "Ask again in a few seconds; graph_health shows the progress.",
    );
  }
}

function describe(progress: IndexProgress | undefined): string {
  if (!progress) return "starting";
  const { phase, done, total } = progress;
  if (phase === "waiting") return "waiting for another process that is indexing this project";
  if (phase === "discovering") return `${done} files found so far`;
  return phase === "writing" ? "writing the index" : `${phase}, ${done} of ${total} files`;
}
