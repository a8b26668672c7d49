/** What one connection, or one command, remembers between calls. */
import { randomUUID } from "node:crypto";
import path from "node:path";
import { didYouMean, nearestSpellings } from "../engines/spelling.ts";
import { LodegraphError } from "../model/errors.ts";
import { TOO_MANY_PROJECTS } from "../workspace/open-projects.ts";
import type { OpenOptions, ProjectInfo, Workspace, Workspaces } from "../workspace/types.ts";
import { Leases } from "./leases.ts";

export interface SessionOptions {
  readonly workspaces: Workspaces;
  /** The project until a tool chooses another. It is opened on first use. */
  readonly start: { readonly root: string } & OpenOptions;
  /** How long `graph_rebuild` waits before it goes on in the background. Undefined where the process will not stay. */
  readonly rebuildWaitMs: number | undefined;
  /** A project's name or a folder, which the client chose in place of `start`. */
  readonly chosen?: string | undefined;
  /** In place of LXDIG_AGENT_ID. */
  readonly agentId?: string | undefined;
  /** The client's next call will come in another session, although the process stays. */
  readonly forgetful?: boolean | undefined;
}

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
    const start = this.workspace ? { root: this.workspace.project.root, named: true } : this.start;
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

  /** What the last call relied on, and the session will not remember. */
  takeReminders(): string[] {
    const reminders = [...this.reminders];
    this.reminders.clear();
    return reminders;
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
    if (chosen === undefined) return this.held(this.workspaces.open(this.start.root, this.start));
    // A bare word is a name, so that a misspelt one does not turn a subfolder into a project.
    if (!/^\.|[\\/]/.test(chosen)) return this.find(chosen) ?? this.refuseName(chosen);
    return this.held(this.workspaces.open(path.resolve(this.start.root, chosen), { named: true }));
  }

  private resolve(folder: string): string {
    if (path.isAbsolute(folder)) return path.resolve(folder);
    const base = this.workspace ?? (this.options.chosen === undefined ? undefined : this.active);
    return path.resolve(base?.project.root ?? this.start.root, folder);
  }

  private named(name: string): Workspace {
    const found = this.find(name);
    if (found) return found;
    // The session's own folder is not in the registry until it has been opened.
    const ownNames = [this.start.name ?? path.basename(this.start.root), this.start.root];
    if (!this.workspace && this.options.chosen === undefined && ownNames.includes(name)) return this.active;
    return this.refuseName(name);
  }

  private refuseName(name: string): never {
    const known = this.workspaces.list().map((project) => project.name);
    throw new LodegraphError(
      "PROJECT_NOT_FOUND",
      `No project is named ${JSON.stringify(name)}.`,
      `${didYouMean(nearestSpellings(name, known, 3))}code_list_projects lists the projects, and code_index adds one.`,
    );
  }
}
