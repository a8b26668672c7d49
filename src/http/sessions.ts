/** The MCP sessions of clients on the 2025 revisions. A client seldom ends its own, so idle ones expire. */
import type { WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/server";

/** At the limit, a session that has been idle this long gives way to a new one. */
const GIVE_WAY_MS = 60_000;

interface Entry {
  readonly transport: Transport;
  /** Calls under way, and the stream that a connected client keeps open. */
  requests: number;
  usedAt: number;
}

export class McpSessions {
  private readonly entries = new Map<string, Entry>();
  private readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  get size(): number {
    return this.entries.size;
  }

  /** False if there is no room. */
  add(id: string, transport: Transport): boolean {
    if (this.entries.size >= this.limit) {
      const [oldest] = this.idleFor(GIVE_WAY_MS).sort(([, a], [, b]) => a.usedAt - b.usedAt);
      if (!oldest) return false;
      void this.end(oldest[0]);
    }
    this.entries.set(id, { transport, requests: 0, usedAt: performance.now() });
    return true;
  }

  /** The session stays until `leave` is called. */
  enter(id: string): { transport: Transport; leave: () => void } | undefined {
    const entry = this.entries.get(id);
    if (!entry) return undefined;
    entry.requests++;
    const leave = (): void => {
      entry.requests--;
      entry.usedAt = performance.now();
    };
    return { transport: entry.transport, leave };
  }

  async end(id: string): Promise<void> {
    const entry = this.entries.get(id);
    this.entries.delete(id);
    await entry?.transport.close();
  }

  async releaseIdle(idleMs: number): Promise<void> {
    await Promise.all(this.idleFor(idleMs).map(([id]) => this.end(id)));
  }

  async close(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.end(id)));
  }

  private idleFor(idleMs: number): [string, Entry][] {
    return [...this.entries].filter(([, it]) => it.requests === 0 && performance.now() - it.usedAt >= idleMs);
  }
}
