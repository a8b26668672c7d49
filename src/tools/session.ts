/** What one connection, or one command, remembers between calls. */

import { randomUUID } from "node:crypto";
import path from "node:path";
import { didYouMean, nearestSpellings } from "../engines/spelling.ts";
import { codeOf, LodegraphError } from "../model/errors.ts";
import { TOO_MANY_PROJECTS } from "../workspace/open-projects.ts";
import { NEEDS_WORKING_TREE, ROOT_PREFIX } from "../workspace/published/names.ts";
import type { OpenOptions, ProjectInfo, Workspace, Workspaces } from "../workspace/types.ts";
import { Leases } from "./leases.ts";

export interface SessionOptions {
  readonly workspaces: Workspaces;
  /** The project until a tool chooses another. It is opened on first use. */
  readonly start: { readonly root: string } & OpenOptions;
  /** There is no such project, and `start` is only what relative folders start from. */
  readonly noFolder?: boolean | undefined;
  /** How long `graph_rebuild` waits before it goes on in the background. Undefined where the process will not stay. */
  readonly rebuildWaitMs: number | undefined;
  /** A project's name or a folder, which the client chose in place of `start`. */
  readonly chosen?: string | undefined;
  /** In place of LXDIG_AGENT_ID. */
  readonly agentId?: string | undefined;
  /** The client's next call will come in another session, although the process stays. */
  readonly forgetful?: boolean | undefined;
}

const NOT_FOUND = "PROJECT_NOT_FOUND";
/** A branch may hold a slash, as a path does. */
const WITH_BRANCH = /^[^.\\/][^\\/]*@/;

const FORGETS_WORKSPACE =
  "This connection has no session, so the choice of workspace will be forgotten after this call. " +
  "Pass `workspace` with each call, or add ?workspace= to the server's URL.";
const FORGETS_AGENT =
  "This connection has no session, so the agent that made this call will be forgotten after it. " +
  "Pass `agentId` with each call, or add ?agent= to the server's URL.";

export class Session {
  readonly id: string;
  readonly leases: Leases;
  readonly workspaces: Workspaces;
  readonly rebuildWaitMs: number | undefined;
  private readonly options: SessionOptions;
  private readonly parent: Session | undefined;
  private readonly start: SessionOptions["start"];
  private readonly holds = new Map<Workspace, () => void>();
  private readonly reminders = new Set<string>();
  private workspace: Workspace | undefined;
  private calls = 0;

  constructor(options: SessionOptions, parent?: Session) {
    this.id = parent?.id ?? randomUUID();
    this.leases = parent?.leases ?? new Leases();
    this.options = options;
    this.parent = parent;
    this.workspaces = options.workspaces;
    this.start = options.start;
    this.rebuildWaitMs = options.rebuildWaitMs;
  }

  /** The same agent, for one call in another project. */
  at(chosen: string): Session {
    const start = this.workspace ? { root: this.folderOf(this.workspace), named: true } : this.start;
    return new Session({ ...this.options, start, chosen }, this);
  }

  /** Until the result is called, no project that the session hands out is released. */
  enter(): () => void {
    this.calls++;
    return () => {
      if (--this.calls > 0) return;
      for (const release of this.holds.values()) release();
      this.holds.clear();
    };
  }

  /**
   * Runs the work of one answer, on one version of each published project. The server is asked for its projects only
   * when a name is unknown, so that a checkout's tools never wait for it. `job` then runs again.
   */
  async answer<T>(job: () => Promise<T>, warnings: string[]): Promise<T> {
    const { published } = this.workspaces;
    if (!published) return job();
    const attempt = (): Promise<T> =>
      published.inCall(job, (warning) => void (warnings.includes(warning) || warnings.push(warning)));
    try {
      return await attempt();
    } catch (error) {
      if (codeOf(error) !== NOT_FOUND) throw error;
    }
    const { outage } = await published.list();
    return attempt().catch((error) => {
      throw (codeOf(error) === NOT_FOUND && outage) || error;
    });
  }

  /** Plain data as a client may see it. */
  shown<T>(value: T): T {
    return this.workspaces.published ? this.workspaces.published.withoutCachePaths(value) : value;
  }

  /** What the last call relied on, and the session will not remember. */
  takeReminders(): string[] {
    const reminders = [...this.reminders];
    this.reminders.clear();
    return reminders;
  }

  /** False on a server with no folder, until a project is chosen. */
  get hasProject(): boolean {
    return !this.noFolder || this.workspace !== undefined || this.options.chosen !== undefined;
  }

  get noFolder(): boolean {
    return this.options.noFolder === true;
  }

  /** Whether there will be another call. */
  get lasts(): boolean {
    return this.rebuildWaitMs !== undefined;
  }

  /** Who acts when a call names no agent. Without LXDIG_AGENT_ID, each connection is an agent of its own. */
  get agentId(): string {
    if (this.options.forgetful && this.givenAgentId === undefined) this.reminders.add(FORGETS_AGENT);
    return this.ownAgentId;
  }

  private get givenAgentId(): string | undefined {
    return this.options.agentId ?? this.workspaces.settings.agentId;
  }

  private get ownAgentId(): string {
    return this.givenAgentId ?? `agent-${this.id.slice(0, 8)}`;
  }

  /** A sign of life from the agent that a call names, or else from the session's own. Gives warnings. */
  renewClaims(named: string | undefined): Promise<string[]> {
    const lastingName = named ?? this.givenAgentId;
    if (lastingName !== undefined && this.workspace) this.leases.watch(this.workspace, lastingName);
    return this.leases.renew(named, this.ownAgentId);
  }

  get active(): Workspace {
    this.workspace = this.workspace ? this.reopen(this.workspace.project) : this.openFirst();
    return this.workspace;
  }

  /** A known project, by name or root. */
  find(name: string): Workspace | undefined {
    const found = this.workspaces.find(name);
    return found && this.held(found);
  }

  /**
   * The same, after asking the team's server about a name that is unknown here. Undefined if the name is free for a
   * checkout to take.
   */
  async lookUp(name: string): Promise<Workspace | undefined> {
    const { published } = this.workspaces;
    const outage = published && !this.find(name) ? (await published.list()).outage : undefined;
    const found = this.find(name);
    if (found || !published || path.isAbsolute(name)) return found;
    if (outage) throw outage;
    const isPublishedName = this.noFolder || this.workspace?.published || WITH_BRANCH.test(name);
    return isPublishedName ? this.refuseName(name) : undefined;
  }

  /** Opens a folder that the caller spelled out, absolute or relative to the session's project. */
  open(folder: string, options: OpenOptions): Workspace {
    return this.held(this.workspaces.open(this.resolve(folder), { ...options, named: true }));
  }

  /** Runs one job on such a folder, which does not become a project. */
  visit<T>(folder: string, job: (workspace: Workspace) => Promise<T>): Promise<T> {
    return this.workspaces.visit(this.resolve(folder), job);
  }

  activate(workspace: Workspace): void {
    this.workspace = workspace;
    this.parent?.activate(workspace);
    if (this.options.forgetful) this.reminders.add(FORGETS_WORKSPACE);
  }

  /** The named project; else the session's; else, if the session's folder is refused, the last one indexed. */
  project(name: string | undefined, warn: (warning: string) => void): Workspace {
    if (name !== undefined) return this.named(name);
    try {
      return this.active;
    } catch (error) {
      // Only a folder that the client never chose may be stood in for.
      const isChosen = this.workspace !== undefined || this.options.chosen !== undefined;
      if (isChosen || !(error instanceof LodegraphError) || error.code === TOO_MANY_PROJECTS) throw error;
      const last = this.workspaces.list().find((project) => project.indexedAt !== undefined);
      if (!last) throw error;
      warn(`Answered from ${last.name}, the project indexed last. ${error.message}`);
      return this.named(last.name);
    }
  }

  private held(workspace: Workspace): Workspace {
    if (this.calls > 0 && !this.holds.has(workspace))
      this.holds.set(workspace, this.workspaces.hold(workspace.project));
    return workspace;
  }

  private reopen(project: ProjectInfo): Workspace {
    return this.held(this.workspaces.reopen(project));
  }

  private openFirst(): Workspace {
    const { chosen } = this.options;
    if (!this.hasProject) {
      throw new LodegraphError(
        "WORKSPACE_NOT_CHOSEN",
        "This server has no folder of its own, and no project is chosen.",
        "Name one of code_list_projects: call graph_set_workspace with projectId, or add ?workspace= to the URL.",
      );
    }
    if (chosen === undefined) return this.held(this.workspaces.open(this.start.root, this.start));
    // A bare word is a name, so that a misspelt one does not turn a subfolder into a project.
    const isName = !/^\.|[\\/]/.test(chosen) || (this.workspaces.published && WITH_BRANCH.test(chosen));
    if (isName) return this.find(chosen) ?? this.refuseName(chosen);
    return this.held(this.workspaces.open(path.resolve(this.start.root, chosen), { named: true }));
  }

  private resolve(folder: string): string {
    if (folder.startsWith(ROOT_PREFIX) && this.workspaces.published) {
      const reason = `This needs a working tree, and ${folder} is a published project with no checkout here.`;
      throw new LodegraphError(NEEDS_WORKING_TREE, reason, "A published project stays current by itself.");
    }
    if (path.isAbsolute(folder)) return path.resolve(folder);
    const base = this.workspace ?? (this.options.chosen === undefined ? undefined : this.active);
    return path.resolve(this.folderOf(base), folder);
  }

  /** What a relative folder starts from. */
  private folderOf(workspace: Workspace | undefined): string {
    return workspace && !workspace.published ? workspace.project.root : this.start.root;
  }

  private named(name: string): Workspace {
    const found = this.find(name);
    if (found) return found;
    // The session's own folder is not in the registry until it has been opened.
    const ownNames = [this.start.name ?? path.basename(this.start.root), this.start.root];
    const hasOwn = !this.workspace && this.options.chosen === undefined && !this.options.noFolder;
    if (hasOwn && ownNames.includes(name)) return this.active;
    return this.refuseName(name);
  }

  private refuseName(name: string): never {
    const known = [...this.workspaces.list().map((it) => it.name), ...(this.workspaces.published?.names() ?? [])];
    throw new LodegraphError(
      NOT_FOUND,
      `No project is named ${JSON.stringify(name)}.`,
      `${didYouMean(nearestSpellings(name, known, 3))}code_list_projects lists the projects, and code_index adds one.`,
    );
  }
}
