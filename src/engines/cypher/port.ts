/** What a Cypher back end must do. The guard and the warnings lie above it, and serve every back end. */
import { LodegraphError } from "../../model/errors.ts";
import type { MemoryFeed } from "./memory-feed.ts";
import type { Token } from "./tokens.ts";

export const MAX_RESULT_CHARACTERS = 8 * 2 ** 20;
const NARROW_IT = "Start the pattern at the node that you know, and give labels, types and a bound such as *1..3.";

/** For a query that passed a limit. */
export function stopped(reason: string): LodegraphError {
  return new LodegraphError("CYPHER_STOPPED", reason, NARROW_IT);
}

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
  /** Which one ran, where there is a choice. */
  readonly engine?: "embedded" | "neo4j" | "memgraph";
  /** Why that one, or what its graph lacks. */
  readonly notes?: readonly string[];
}

/** Serves one project. */
export interface CypherBackend {
  /** Answers from a graph that is no older than the project's index was when the call began. */
  run(request: CypherRequest): Promise<CypherRows>;
  close(): Promise<void>;
}
