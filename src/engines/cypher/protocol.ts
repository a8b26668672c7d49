/** The messages between a server and its Cypher process. */
import type { Checkout, ProjectInfo } from "../../workspace/types.ts";
import type { MemoryWanted } from "./memory-feed.ts";
import type { Needs } from "./needs.ts";
import type { CypherRows } from "./port.ts";

export interface Setup {
  readonly project: ProjectInfo;
  readonly checkout: Checkout;
  readonly home: string;
  readonly memoryBytes: number;
}

export interface Request {
  readonly statement: string;
  readonly needs: Needs;
  readonly limit: number;
}

export type Reply =
  /** The server answers with a `MemoryGiven`, and another reply follows. */
  | ({ readonly kind: "wants" } & MemoryWanted)
  /** The copy is up to date, and the query's time starts. Another reply follows. */
  | { readonly kind: "running" }
  | { readonly kind: "rows"; readonly rows: CypherRows }
  /** The engine would not run the statement. */
  | { readonly kind: "rejected"; readonly message: string }
  | { readonly kind: "outOfMemory" }
  | { readonly kind: "unreadable" }
  /** The copy may be half made. An error for the user has a code and a hint. */
  | { readonly kind: "failed"; readonly message: string; readonly code?: string; readonly hint?: string };
