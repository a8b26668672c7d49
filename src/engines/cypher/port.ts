/** What a Cypher back end must do. The guard and the warnings lie above it, and serve every back end. */
import type { MemoryFeed } from "./memory-feed.ts";
import type { Token } from "./tokens.ts";

export interface CypherRequest {
  readonly query: string;
  /** Of a query that has passed the guard. */
  readonly tokens: readonly Token[];
  readonly limit: number;
  readonly memory: MemoryFeed;
}

export interface CypherRows {
  readonly columns: readonly string[];
  /** At most `limit`, and fewer if they are very large. Every value is plain JSON. */
  readonly rows: readonly (readonly unknown[])[];
  /** Before the cut. */
  readonly total: number;
}

/** Serves one project. */
export interface CypherBackend {
  /** Answers from a graph that is no older than the project's index was when the call began. */
  run(request: CypherRequest): Promise<CypherRows>;
  close(): Promise<void>;
}
