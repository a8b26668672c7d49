/** Answers a Cypher query on one project. */
import type { IndexProgress } from "../../indexer/report.ts";
import type { Workspace } from "../../workspace/types.ts";
import { EmbeddedCypher } from "./embedded.ts";
import { guard } from "./guard.ts";
import { MemoryFeed } from "./memory-feed.ts";
import type { CypherBackend, CypherRows } from "./port.ts";
import { tokenize } from "./tokens.ts";
import { warningsFor } from "./warnings.ts";

export interface CypherOptions {
  readonly limit: number;
  readonly includeSensitive?: boolean | undefined;
  readonly onProgress?: ((progress: IndexProgress) => void) | undefined;
  /** The project's own by default. */
  readonly backend?: CypherBackend;
}

export interface CypherAnswer extends CypherRows {
  readonly warnings: readonly string[];
  readonly staleReason: string | undefined;
}

const backends = new WeakMap<Workspace, CypherBackend>();

async function backendOf(workspace: Workspace): Promise<CypherBackend> {
  const { team } = workspace;
  const loaded = team && (await import("./team/team-cypher.ts"));
  const known = backends.get(workspace);
  if (known) return known;
  const backend = team && loaded ? new loaded.TeamCypher(workspace, team) : new EmbeddedCypher(workspace);
  backends.set(workspace, backend);
  workspace.onClose(() => backend.close());
  return backend;
}

export async function runCypher(workspace: Workspace, query: string, options: CypherOptions): Promise<CypherAnswer> {
  const tokens = guard(query, tokenize(query), { allowsMage: workspace.team !== undefined });
  const staleReason = await workspace.read((snapshot) => snapshot.staleReason, options.onProgress);
  const memory = new MemoryFeed(workspace, tokens, { includeSensitive: options.includeSensitive });
  const rows = await (options.backend ?? (await backendOf(workspace))).run({
    query,
    tokens,
    limit: options.limit,
    memory,
  });
  if (memory.failure) throw memory.failure;
  return { ...rows, warnings: [...warningsFor(query, tokens), ...memory.warnings], staleReason };
}
