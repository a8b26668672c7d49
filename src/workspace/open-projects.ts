/** Which projects a process keeps open. One that is held or is indexing is never closed. */
import { LodegraphError } from "../model/errors.ts";
import type { OpenWorkspace } from "./open-workspace.ts";

export const TOO_MANY_PROJECTS = "TOO_MANY_PROJECTS";

interface Entry {
  readonly workspace: OpenWorkspace;
  holds: number;
  usedAt: number;
}

export class OpenProjects {
  private readonly entries = new Map<string, Entry>();
  private readonly closing = new Set<Promise<void>>();
  private readonly limit: number;
  private readonly onError: (error: unknown) => void;

  constructor(limit: number, onError: (error: unknown) => void) {
    this.limit = limit;
    this.onError = onError;
  }

  get(root: string): OpenWorkspace | undefined {
    return this.entries.get(root)?.workspace;
  }

  all(): OpenWorkspace[] {
    return [...this.entries.values()].map(({ workspace }) => workspace);
  }

  add(workspace: OpenWorkspace): void {
    this.entries.set(workspace.project.root, { workspace, holds: 0, usedAt: performance.now() });
  }

  /** Keeps the project open until the result is called. */
  hold(root: string): () => void {
    const entry = this.entries.get(root);
    if (!entry) return () => {};
    entry.holds++;
    return () => {
      entry.holds--;
      entry.usedAt = performance.now();
    };
  }

  /** At the limit, closes the project that has been idle longest. `visits` are open too, but not kept here. */
  makeRoom(visits: number): void {
    if (this.entries.size + visits < this.limit) return;
    const [oldest] = this.idle().sort((a, b) => a.usedAt - b.usedAt);
    if (!oldest) {
      throw new LodegraphError(
        TOO_MANY_PROJECTS,
        `Every project that this server may keep open (${this.limit}) is in use.`,
        "Try again shortly, or start the server with a higher LODEGRAPH_MAX_PROJECTS.",
      );
    }
    this.release(oldest);
  }

  releaseIdle(idleMs: number): void {
    for (const entry of this.idle()) if (performance.now() - entry.usedAt >= idleMs) this.release(entry);
  }

  async releaseIfIdle(root: string): Promise<void> {
    const entry = this.idle().find(({ workspace }) => workspace.project.root === root);
    if (entry) this.release(entry);
    await Promise.all(this.closing);
  }

  async close(): Promise<void> {
    const workspaces = this.all();
    this.entries.clear();
    await Promise.all([...workspaces.map((workspace) => workspace.close()), ...this.closing]);
  }

  private idle(): Entry[] {
    return [...this.entries.values()].filter(({ holds, workspace }) => holds === 0 && !workspace.health().progress);
  }

  private release({ workspace }: Entry): void {
    this.entries.delete(workspace.project.root);
    const closed = workspace
      .close()
      .catch(this.onError)
      .finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }
}
