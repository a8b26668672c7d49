/**
 * What agents store about a repository, and the port that keeps it. These records are a stored format: a field may
 * be added if it is optional, and any other change needs a migration. Times are epoch milliseconds. Paths, and the
 * ids made of them, start at the top of the checkout, so that they mean the same in each worktree and subfolder.
 */

import type { Label } from "./graph.ts";

export const EPISODE_TYPES = [
  "OBSERVATION",
  "DECISION",
  "EDIT",
  "TEST_RESULT",
  "ERROR",
  "REFLECTION",
  "LEARNING",
] as const;
export type EpisodeType = (typeof EPISODE_TYPES)[number];
/** Content and metadata in characters. */
export const EPISODE_LIMITS = { content: 20_000, metadata: 20_000, nesting: 8, entities: 100 };
export const OUTCOMES = ["success", "failure", "partial"] as const;

/** Code that an episode names, as it was when the episode was written. */
export interface Pin {
  /** As the episode spells it. */
  readonly entity: string;
  readonly id: string;
  /** Of the code without its own name, so that a move or rename keeps it. */
  readonly hash: string;
  /** A folder has none. */
  readonly trace?: Trace | undefined;
}

/** What finds pinned code again once its id is gone. */
export interface Trace {
  readonly name: string;
  readonly label: Label;
  /** A hash of its text without any words. */
  readonly form: string;
  /** A sample of its tokens. */
  readonly sketch: string;
  /** Only says where to look first, since another parser may count otherwise. */
  readonly shape: readonly [complexity: number, span: number, signatureLength: number];
  /** Hashes of the ids of its namesakes and lookalikes. They were there already, so it did not become one of them. */
  readonly others: readonly number[];
  /** It had too many namesakes to list. */
  readonly isCrowded?: boolean | undefined;
}

export interface Episode {
  readonly id: string;
  readonly type: EpisodeType;
  readonly content: string;
  readonly timestamp: number;
  readonly agentId: string;
  readonly sessionId: string;
  readonly taskId?: string | undefined;
  readonly outcome?: (typeof OUTCOMES)[number] | undefined;
  readonly entities: readonly string[];
  readonly metadata: Readonly<Record<string, unknown>>;
  readonly sensitive: boolean;
  readonly pins: readonly Pin[];
  /** The branch whose code it was pinned to. */
  readonly branch?: string | undefined;
}

export const CLAIM_TYPES = ["task", "file", "function", "feature"] as const;
export const CLAIM_ENDS = ["released", "code_changed", "task_completed", "expired"] as const;

/** The one spelling of what is claimed: the id of code, a task or a feature, or else any name. */
export interface ClaimTarget {
  readonly kind: "code" | "task" | "feature" | "name";
  /** The top of the checkout is `.`. */
  readonly id: string;
  /** The symbols around a symbol. For a file, the types of other files that have members in it. */
  readonly owners?: readonly string[] | undefined;
  /** A type's members in other files. */
  readonly parts?: readonly string[] | undefined;
  /** For a symbol that the index did not have. Its id is `path::Class.method`. */
  readonly byName?: boolean | undefined;
}

export interface Claim {
  readonly id: string;
  readonly agentId: string;
  readonly sessionId: string;
  readonly taskId?: string | undefined;
  readonly claimType: (typeof CLAIM_TYPES)[number];
  /** As the agent spelled it. */
  readonly targetId: string;
  readonly target: ClaimTarget;
  readonly intent: string;
  /** The top of the checkout in which it was made, and the hash of the target's code there. */
  readonly worktree: string;
  /** In a team's memory, the machine that has that checkout. */
  readonly host?: string | undefined;
  readonly targetVersionSHA: string;
  /** Of a symbol's whole files. While it holds, they need no parsing. */
  readonly filesHash?: string | undefined;
  readonly validFrom: number;
  /** When its agent was last active, and when the lease ends without more activity. */
  readonly renewedAt: number;
  readonly expiresAt: number;
  /** Set once it is closed. */
  readonly validTo?: number | undefined;
  readonly invalidationReason?: (typeof CLAIM_ENDS)[number] | undefined;
  readonly outcome?: string | undefined;
}

export const STATUSES = ["pending", "in-progress", "completed", "blocked"] as const;
export type Status = (typeof STATUSES)[number];

interface Work {
  readonly id: string;
  readonly name: string;
  readonly description?: string | undefined;
  readonly status: Status;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly startedAt?: number | undefined;
  readonly completedAt?: number | undefined;
}

export interface Task extends Work {
  readonly featureId?: string | undefined;
  readonly assignee?: string | undefined;
  readonly dueDate?: number | undefined;
  readonly blockedBy: readonly string[];
  readonly notes?: string | undefined;
}

export interface Feature extends Work {
  readonly priority?: string | undefined;
  readonly files: readonly string[];
  /** Fields that were only copied from the settings' feature of this id, and so go on following it. */
  readonly inherits?: readonly ("name" | "status")[] | undefined;
}

/** An episode with what it is found by. Both lists are derived from it. */
export interface IndexedEpisode {
  readonly episode: Episode;
  /** Words, with spaces between them. */
  readonly terms: string;
  /** Exact keys, such as the ids of its pins. */
  readonly keys: readonly string[];
}

export interface StoredEpisode {
  readonly episode: Episode;
  /** Grows with each episode that is added, and is never used again. */
  readonly sequence: number;
}

/** All conditions hold together. Sensitive episodes are left out unless asked for. */
export interface EpisodeFilter {
  readonly ids?: readonly string[] | undefined;
  readonly sequences?: readonly number[] | undefined;
  readonly afterSequence?: number | undefined;
  /** Any of these. */
  readonly keys?: readonly string[] | undefined;
  readonly types?: readonly EpisodeType[] | undefined;
  readonly agentId?: string | undefined;
  readonly taskId?: string | undefined;
  readonly since?: number | undefined;
  readonly includeSensitive?: boolean | undefined;
}

/** The small, changing part of a memory, oldest first. */
export interface Board {
  /** Those that are not closed. Some may have run out. */
  readonly claims: readonly Claim[];
  readonly tasks: readonly Task[];
  readonly features: readonly Feature[];
}

export interface Changes {
  /** One whose id is known is left as it is. */
  readonly addEpisodes?: readonly IndexedEpisode[] | undefined;
  /** One whose id is not known, perhaps because it was just forgotten, is left out. */
  readonly replaceEpisodes?: readonly IndexedEpisode[] | undefined;
  /** These add or replace by id. */
  readonly claims?: readonly Claim[] | undefined;
  readonly tasks?: readonly Task[] | undefined;
  readonly features?: readonly Feature[] | undefined;
  /** By id. */
  readonly forget?: Partial<Record<"episodes" | "tasks" | "features", readonly string[]>> | undefined;
}

export interface Decided<Result> {
  readonly changes: Changes;
  readonly result: Result;
}

export interface Written<Result> {
  readonly result: Result;
  /** The ids of the episodes that were new. */
  readonly added: readonly string[];
}

/** One repository's memory. Reading one that nobody has written to gives nothing, and makes no file. */
export interface MemoryStore {
  /** Where it is kept, for the user. */
  readonly location: string;
  /** The time by which leases are judged, the same for all who share the memory. Ask inside a change or after a read. */
  now(): number;
  /** Differs after each change, by any process. */
  revision(): Promise<number>;
  /** By time or by sequence. */
  episodes(filter: EpisodeFilter, limit: number, order?: "newest" | "added"): Promise<StoredEpisode[]>;
  countEpisodes(filter: EpisodeFilter): Promise<number>;
  /** In no order. With a word, only of the episodes whose terms hold it in some inflection. */
  episodeSequences(filter: EpisodeFilter, word?: string): Promise<number[]>;
  /** The keys that start with any of these, sensitive episodes' too. */
  episodeKeys(prefixes: readonly string[]): Promise<string[]>;
  /** Closed ones too, oldest first. */
  claims(filter: { readonly id?: string | undefined }): Promise<Claim[]>;
  board<Part extends keyof Board>(parts: readonly Part[]): Promise<Pick<Board, Part>>;
  /**
   * Reads, decides and writes as one step among all processes. It resolves once the changes are durable. `decide` may
   * run more than once, and nothing is written if it throws.
   */
  change<Part extends keyof Board, Result>(
    parts: readonly Part[],
    decide: (board: Pick<Board, Part>) => Decided<Result>,
  ): Promise<Written<Result>>;
  close(): Promise<void>;
}
