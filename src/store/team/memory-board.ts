/** The Cypher of claims, tasks and features. Each is an `LgRecord` on a shelf, and closed claims have their own. */
import type { Board, Changes, Claim } from "../../model/memory.ts";
import { keyOf, type Rows } from "./memory-rows.ts";

type Kind = keyof Board;
type Shelf = Kind | "closed";

const recordKey = (scope: string, kind: Kind, id: string): string => keyOf(scope, `${kind}:${id}`);

/** Oldest first. */
async function shelved({ run, scope }: Rows, shelves: readonly Shelf[]): Promise<{ shelf: string; json: string }[]> {
  if (shelves.length === 0) return [];
  const found = await run<{ shelf: string; json: string | null }>(
    `UNWIND $shelves AS shelf MATCH (r:LgRecord {shelf: shelf}) WITH DISTINCT r
     RETURN r.shelf AS shelf, r.json AS json ORDER BY r.revision, r.position`,
    { shelves: shelves.map((shelf) => scope + shelf) },
  );
  return found.flatMap(({ shelf, json }) => (json === null ? [] : { shelf, json }));
}

/** Without `rows`, that of a memory that nobody has written to. */
export async function selectBoard<Part extends Kind>(
  rows: Rows | undefined,
  parts: readonly Part[],
): Promise<Pick<Board, Part>> {
  const found = rows ? await shelved(rows, parts) : [];
  const recordsOf = (part: Part) =>
    found.filter(({ shelf }) => shelf === rows?.scope + part).map(({ json }) => JSON.parse(json));
  return Object.fromEntries(parts.map((part) => [part, recordsOf(part)])) as never;
}

export async function selectClaims(rows: Rows, id: string | undefined): Promise<Claim[]> {
  const found =
    id === undefined
      ? await shelved(rows, ["claims", "closed"])
      : await rows.run<{ json: string }>("MATCH (r:LgRecord {key: $key}) RETURN r.json AS json", {
          key: recordKey(rows.scope, "claims", id),
        });
  return found.map(({ json }) => JSON.parse(json));
}

/** Gives how many records it wrote or removed. A record keeps the place in the order that it first had. */
export async function writeBoard({ run, scope }: Rows, changes: Changes, revision: number): Promise<number> {
  const records = (["claims", "tasks", "features"] as const).flatMap((kind) =>
    (changes[kind] ?? []).map((record, position) => ({
      key: recordKey(scope, kind, record.id),
      shelf: scope + (kind === "claims" && (record as Claim).validTo !== undefined ? "closed" : kind),
      json: JSON.stringify(record),
      position,
    })),
  );
  if (records.length > 0) {
    await run(
      `UNWIND $records AS one MERGE (r:LgRecord {key: one.key})
       ON CREATE SET r.revision = $revision, r.position = one.position
       SET r.shelf = one.shelf, r.json = one.json`,
      { records, revision },
    );
  }
  const keys = (["tasks", "features"] as const).flatMap((kind) =>
    [...new Set(changes.forget?.[kind])].map((id) => recordKey(scope, kind, id)),
  );
  if (keys.length === 0) return records.length;
  const gone = await run("UNWIND $keys AS wanted MATCH (r:LgRecord {key: wanted}) DELETE r RETURN wanted", { keys });
  return records.length + gone.length;
}
