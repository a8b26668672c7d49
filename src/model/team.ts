/** Where a team's servers are. `address` never holds credentials, so it is what messages show. */

export const TEAM_UNAVAILABLE = "TEAM_SERVER_UNAVAILABLE";

export interface BoltServer {
  readonly address: string;
  readonly database: string | undefined;
  readonly user: string | undefined;
  readonly password: string | undefined;
  readonly timeoutMs: number;
}

export interface QdrantServer {
  /** Without a final slash. */
  readonly address: string;
  readonly apiKey: string | undefined;
  readonly timeoutMs: number;
}

/** Where a project is named without a branch, the first of these that it has is meant. */
export const USUAL_TRUNKS: readonly string[] = ["main", "master", "trunk"];

/** Higher for a branch that is likelier the main one. */
export function trunkRank({ branch }: { readonly branch: string }): number {
  return USUAL_TRUNKS.toReversed().indexOf(branch);
}
