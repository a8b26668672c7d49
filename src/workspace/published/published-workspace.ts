/** A published project, answered from a copy. Its barrier asks the server for the version, and applies what differs. */

import { setTimeout as delay } from "node:timers/promises";
import type { IndexProgress, UpdateReport } from "../../indexer/report.ts";
import { codeOf, LodegraphError, messageOf } from "../../model/errors.ts";
import { within } from "../../model/within.ts";
import { INDEX_VERSION } from "../../store/index-version.ts";
import { explainStorageError } from "../../store/sqlite.ts";
import type { PublishedProject } from "../../store/team/projects.ts";
import { CONFIG_FILE, requirePath } from "../locations.ts";
import { OpenWorkspace, type WorkspaceParts } from "../open-workspace.ts";
import { readKept } from "../source-files.ts";
import type { TeamServers } from "../team-servers.ts";
import type { Checkout, ProjectInfo, Snapshot, UpdateOptions, WorkspaceHealth } from "../types.ts";
import type { Slot } from "./cache.ts";
import { Copy } from "./copy.ts";
import { CACHE_DAMAGED, cacheDamaged } from "./copy-state.ts";
import { CopyUpdater } from "./copy-updater.ts";
import { fullNameOf, isPassing } from "./names.ts";
import { noteInCall, type Pin, withPin } from "./one-version.ts";

const OTHER_RELEASE =
  "Another release of Lodegraph published this project, so its settings and manifests are missing from the graph.";
const ATTEMPTS = 4;
const PIN_POLL_MS = 5;
/** Checking every file takes at most about a twentieth of the time, unless it is as quick as this. */
const [REST_PER_CHECK, QUICK_CHECK_MS] = [20, 10];

type OnProgress = ((progress: IndexProgress) => void) | undefined;

export interface PublishedParts {
  readonly team: TeamServers;
  readonly slot: Slot;
  /** How long a call waits for files to be fetched. Undefined where the process will not stay. */
  readonly waitMs: number | undefined;
  /** Hears that the copy has grown, or has been found. */
  readonly onIndexed: () => Promise<void>;
}

export class PublishedWorkspace extends OpenWorkspace {
  private readonly own: PublishedParts;
  private readonly copy: Copy;
  private readonly indexing: CopyUpdater;
  private readonly listed: PublishedProject;
  private syncing: Promise<void> | undefined;
  private pins = 0;
  private checkDueAt = 0;
  private isClosed = false;

  constructor(project: ProjectInfo, listed: PublishedProject, parts: WorkspaceParts, own: PublishedParts) {
    const indexing = new CopyUpdater(() => parts.startUpdater(project, (message) => this.note(message)));
    super(project, { ...parts, startUpdater: () => indexing });
    this.own = own;
    this.indexing = indexing;
    this.listed = listed;
    this.copy = new Copy(own.slot);
  }

  override get published(): PublishedProject {
    return this.copy.state?.record ?? this.listed;
  }

  override get checkout(): Checkout {
    return { top: this.project.root, prefix: this.published.prefix };
  }

  override repositoryId(): string {
    return this.published.repository;
  }

  override read<T>(answer: (snapshot: Snapshot) => T, onProgress?: OnProgress): Promise<T> {
    return withPin(
      this,
      () => this.pin(onProgress),
      ({ caveat }) => {
        if (this.published.indexVersion !== INDEX_VERSION) noteInCall(OTHER_RELEASE);
        return this.readWhole(({ graph }) => answer({ graph, staleReason: caveat }), onProgress);
      },
    );
  }

  override update(options: UpdateOptions = {}): Promise<UpdateReport> {
    return withPin(
      this,
      () => this.pin(options.onProgress),
      () => super.update(options),
    );
  }

  /** The index keeps each text, so a slice always fits the graph that it is cut by. */
  override readHashedSource(given: string): { text: string; hash: string } {
    const file = requirePath(this.project.root, given);
    if (file === CONFIG_FILE) return super.readHashedSource(file);
    const kept = this.peek((graph) => graph.history.current(file));
    if (kept?.form === "record") noteInCall("The text of settings and manifests is not published, and reads as empty.");
    return readKept(kept, file);
  }

  override readSource(file: string): string {
    return this.readHashedSource(file).text;
  }

  override health(): WorkspaceHealth {
    const health = super.health();
    return this.syncing ? { ...health, progress: { phase: "discovering", done: 0, total: 0 } } : health;
  }

  override async close(): Promise<void> {
    this.isClosed = true;
    try {
      await this.syncing?.catch(() => {});
      await super.close();
    } finally {
      this.own.slot.free();
    }
  }

  /** The last whole index would not fit the files beside it, so it is no stand-in. */
  private readWhole<T>(answer: (snapshot: Snapshot) => T, onProgress: OnProgress): Promise<T> {
    return super.read((snapshot) => {
      if (snapshot.staleReason !== undefined) throw this.notReady("indexed");
      return answer(snapshot);
    }, onProgress);
  }

  /** Brings the copy and its index up to date, and keeps them as they are until the pin is released. */
  private async pin(onProgress: OnProgress): Promise<Pin> {
    for (let attempt = 1; ; attempt++) {
      const caveat = await this.catchUp();
      const isNew = this.indexing.isBehind;
      const release = (): void => void this.pins--;
      try {
        await this.readWhole(() => {}, onProgress);
        // The parsers may have read files that were damaged meanwhile.
        if (isNew && !this.syncing) this.copy.verify();
        if (!this.copy.state) throw cacheDamaged();
        this.own.slot.touch();
        if (isNew) await this.own.onIndexed();
        return { caveat, release };
      } catch (error) {
        release();
        if (codeOf(error) !== CACHE_DAMAGED || attempt === ATTEMPTS) throw error;
        this.copy.state = undefined;
      }
    }
  }

  /** Ends with one more pin, on a whole copy. Gives the reason why that may be behind, if it may. */
  private async catchUp(): Promise<string | undefined> {
    let hindrance: LodegraphError | undefined;
    try {
      const latest = await this.latest();
      // A fetch that is under way may have begun before this version. The next one cannot have.
      for (let round = 0; round < 2; round++) {
        this.check();
        if (!this.syncing && this.holds(latest)) break;
        await this.inTime(this.sync(round === 0 ? latest : undefined));
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
      hindrance = error;
      this.check();
    }
    const held = this.copy.state?.record;
    if (!held) throw hindrance ?? cacheDamaged();
    this.pins++;
    return hindrance && `${hindrance.message} This answer comes from the cached version ${held.version}.`;
  }

  private holds({ digest, version, publishedAt }: PublishedProject): boolean {
    const held = this.copy.state?.record;
    return held?.digest === digest && held.version === version && held.publishedAt === publishedAt;
  }

  private check(): void {
    const start = performance.now();
    if (this.syncing || (start < this.checkDueAt && this.copy.isPresent)) return;
    this.copy.verify();
    const spent = performance.now() - start;
    this.checkDueAt = spent < QUICK_CHECK_MS ? 0 : start + spent * REST_PER_CHECK;
  }

  private async latest(): Promise<PublishedProject> {
    const { publishedProject } = await import("../../store/team/projects.ts");
    const record = await publishedProject(await this.own.team.bolt(), this.listed);
    if (record) return record;
    const reason = `${fullNameOf(this.listed)} is no longer published.`;
    throw new LodegraphError("PROJECT_NOT_FOUND", reason, "code_list_projects lists the projects.");
  }

  private sync(record: PublishedProject | undefined): Promise<void> {
    this.syncing ??= this.fetch(record)
      .catch((thrown) => {
        const error = explainStorageError(thrown, this.settings.home);
        this.note(messageOf(error));
        throw error;
      })
      .finally(() => {
        this.syncing = undefined;
      });
    return this.syncing;
  }

  private async fetch(known: PublishedProject | undefined): Promise<void> {
    const { PUBLISHED_CHANGED } = await import("../../store/team/files.ts");
    for (let attempt = 1; ; attempt++) {
      try {
        const record = (attempt === 1 && known) || (await this.latest());
        if (this.holds(record)) return;
        this.copy.verify();
        const staged = await this.copy.stage(await this.own.team.bolt(), record);
        // Parsers read the files too.
        while (!this.isClosed && (this.pins > 0 || this.indexing.state().progress)) await delay(PIN_POLL_MS);
        if (this.isClosed) return;
        this.indexing.noteChange();
        return this.copy.apply(staged);
      } catch (error) {
        if (codeOf(error) !== PUBLISHED_CHANGED || attempt === ATTEMPTS) throw error;
      }
    }
  }

  private async inTime(job: Promise<void>): Promise<void> {
    const { waitMs } = this.own;
    const isDone = job.then(() => true);
    if (!(await (waitMs === undefined ? isDone : within(isDone, waitMs)))) throw this.notReady("fetched");
  }

  private notReady(work: string): LodegraphError {
    const reason = `The latest version of ${fullNameOf(this.listed)} is still being ${work}.`;
    return new LodegraphError("INDEX_NOT_READY", reason, "Ask again in a few seconds.");
  }
}
