/** The server's side of the memory in Cypher. The copy may live in a process that cannot reach the memory's back end. */
import { messageOf } from "../../model/errors.ts";
import type { Claim, Episode, Feature, Task } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/types.ts";
import type { Token } from "./tokens.ts";
import { MEMORY_LABELS, MEMORY_TYPES } from "./vocabulary.ts";

export interface MemoryRecords {
  /** In the order in which they were added. */
  readonly episodes: readonly Episode[];
  readonly board: { claims: readonly Claim[]; tasks: readonly Task[]; features: readonly Feature[] };
}

export interface MemoryWanted {
  readonly part: keyof MemoryRecords;
  /** Of the records that the copy has. */
  readonly revision: string | undefined;
}

export interface MemoryGiven {
  readonly revision: string;
  /** Left out if the copy has them. */
  readonly records?: MemoryRecords[keyof MemoryRecords];
}

const NOTHING: MemoryRecords = { episodes: [], board: { claims: [], tasks: [], features: [] } };

/** Serves one query. */
export class MemoryFeed {
  readonly warnings = new Set<string>();
  /** Set if the query names a part of the memory that cannot be read. */
  failure: unknown;
  readonly includeSensitive: boolean;
  private readonly workspace: Workspace;
  private readonly isNamed: boolean;

  constructor(
    workspace: Workspace,
    tokens: readonly Token[],
    { includeSensitive = false }: { includeSensitive?: boolean | undefined },
  ) {
    this.workspace = workspace;
    this.includeSensitive = includeSensitive;
    this.isNamed = tokens.some(
      ({ role, name }) =>
        (role === "label" && MEMORY_LABELS.includes(name)) || (role === "type" && MEMORY_TYPES.includes(name)),
    );
  }

  async give(wanted: MemoryWanted): Promise<MemoryGiven> {
    try {
      return await this.read(wanted);
    } catch (error) {
      if (this.isNamed) this.failure ??= error;
      else this.warnings.add(`The rows lack nodes of the memory. ${messageOf(error)}`);
      return { revision: "unreadable", records: NOTHING[wanted.part] };
    }
  }

  private async read({ part, revision: held }: MemoryWanted): Promise<MemoryGiven> {
    const { workspace, includeSensitive } = this;
    const memory = workspace.memory();
    // Before the records, so that a write in between is seen by the next query.
    const stored = `${memory.location} ${await memory.revision()}`;
    if (part === "board") {
      const { tasksAndFeatures } = await import("../progress/board.ts");
      const { tasks, features, configured, warnings } = await tasksAndFeatures(workspace);
      for (const warning of warnings) this.warnings.add(warning);
      const revision = `${stored} ${JSON.stringify([...configured.values()])}`;
      return revision === held
        ? { revision }
        : { revision, records: { tasks, features, claims: await memory.claims({}) } };
    }
    const revision = `${stored} ${includeSensitive}`;
    if (revision === held) return { revision };
    const { episodePages } = await import("../memory-data/export.ts");
    const records: Episode[] = [];
    for await (const page of episodePages(memory, { includeSensitive })) records.push(...page);
    return { revision, records };
  }
}
