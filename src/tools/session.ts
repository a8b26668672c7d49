/** What one connection, or one command, remembers between calls. */
import { randomUUID } from "node:crypto";
import path from "node:path";
import { didYouMean, nearestSpellings } from "../engines/spelling.ts";
import { LodegraphError } from "../model/errors.ts";
import type { OpenOptions, Workspace, Workspaces } from "../workspace/types.ts";
import { Leases } from "./leases.ts";

export interface SessionOptions {
  readonly workspaces: Workspaces;
  /** The project until a tool chooses another. It is opened on first use. */
  readonly start: { readonly root: string } & OpenOptions;
  /** How long `graph_rebuild` waits before it goes on in the background. Undefined where the process will not stay. */
  readonly rebuildWaitMs: number | undefined;
}

export class Session {
  readonly id = randomUUID();
  readonly leases = new Leases();
  readonly workspaces: Workspaces;
  readonly rebuildWaitMs: number | undefined;
  private readonly start: SessionOptions["start"];
  private workspace: Workspace | undefined;

  constructor({ workspaces, start, rebuildWaitMs }: SessionOptions) {
    this.workspaces = workspaces;
    this.start = start;
    this.rebuildWaitMs = rebuildWaitMs;
  }

  /** Whether there will be another call. */
  get lasts(): boolean {
    return this.rebuildWaitMs !== undefined;
  }

  /** Who acts when a call names no agent. Without LXDIG_AGENT_ID, each connection is an agent of its own. */
  get agentId(): string {
    return this.workspaces.settings.agentId ?? `agent-${this.id.slice(0, 8)}`;
  }

  /** A sign of life from the agent that a call names, or else from the session's own. Gives warnings. */
  renewClaims(named: string | undefined): Promise<string[]> {
    const lastingName = named ?? this.workspaces.settings.agentId;
    if (lastingName !== undefined && this.workspace) this.leases.watch(this.workspace, lastingName);
    return this.leases.renew(named, this.agentId);
  }

  get active(): Workspace {
    this.workspace ??= this.workspaces.open(this.start.root, this.start);
    return this.workspace;
  }

  /** Opens a folder that the caller spelled out, absolute or relative to the session's project. */
  open(folder: string, options: OpenOptions): Workspace {
    return this.workspaces.open(this.resolve(folder), { ...options, named: true });
  }

  /** Runs one job on such a folder, which does not become a project. */
  visit<T>(folder: string, job: (workspace: Workspace) => Promise<T>): Promise<T> {
    return this.workspaces.visit(this.resolve(folder), job);
  }

  activate(workspace: Workspace): void {
    this.workspace = workspace;
  }

  /** The named project; else the session's; else, if the session's folder is refused, the last one indexed. */
  project(name: string | undefined, warn: (warning: string) => void): Workspace {
    if (name !== undefined) return this.named(name);
    try {
      return this.active;
    } catch (error) {
      const last = this.workspaces.list().find((project) => project.indexedAt !== undefined);
      if (!last || !(error instanceof LodegraphError)) throw error;
      warn(`Answered from ${last.name}, the project indexed last. ${error.message}`);
      return this.named(last.name);
    }
  }

  private resolve(folder: string): string {
    return path.resolve(this.workspace?.project.root ?? this.start.root, folder);
  }

  private named(name: string): Workspace {
    const found = this.workspaces.find(name);
    if (found) return found;
    // The session's own folder is not in the registry until it has been opened.
    const ownNames = [this.start.name ?? path.basename(this.start.root), this.start.root];
    if (!this.workspace && ownNames.includes(name)) return this.active;
    const known = this.workspaces.list().map((project) => project.name);
    throw new LodegraphError(
      "PROJECT_NOT_FOUND",
      `No project is named ${JSON.stringify(name)}.`,
      `${didYouMean(nearestSpellings(name, known, 3))}code_list_projects lists the projects, and code_index adds one.`,
    );
  }
}
