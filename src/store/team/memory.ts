/** The Bolt back end of the memory port. A repository's `LgMemory` node has its format and counters, and is its lock. */
import { randomUUID } from "node:crypto";
import { LodegraphError } from "../../model/errors.ts";
import type { Changes, MemoryStore } from "../../model/memory.ts";
import { forgetVectors } from "../memory/vector-file.ts";
import type { Bolt, Run } from "./bolt.ts";
import { checkFormat, defineFormat } from "./format.ts";
import { selectBoard, selectClaims, writeBoard } from "./memory-board.ts";
import {
  addEpisodes,
  countEpisodes,
  deleteEpisodes,
  replaceEpisodes,
  selectEpisodes,
  selectKeys,
  selectSequences,
} from "./memory-episodes.ts";
import { memorySchema, type Rows, scopeOf } from "./memory-rows.ts";

const FORMAT = 1;
const CREATE_ATTEMPTS = 3;

interface Head {
  readonly format: number;
  readonly revision: number;
  /** The last that an episode was given. */
  readonly sequence: number;
}

export interface BoltMemoryOptions {
  /** The repository's identity. */
  readonly repository: string;
  readonly location: string;
  /** This host's file of the episodes' vectors. */
  readonly vectorsFile: string;
}

/** Gives the ids of the episodes that were new. */
async function apply(rows: Rows, head: Head, changes: Changes): Promise<string[]> {
  const revision = head.revision + 1;
  const added = await addEpisodes(rows, changes.addEpisodes ?? [], head.sequence);
  const replaced = await replaceEpisodes(rows, changes.replaceEpisodes ?? []);
  const forgotten = await deleteEpisodes(rows, changes.forget?.episodes ?? []);
  if (added.length + replaced + forgotten.size + (await writeBoard(rows, changes, revision)) > 0) {
    const counters = { scope: rows.scope, revision, sequence: head.sequence + added.length };
    await rows.run("MATCH (m:LgMemory {key: $scope}) SET m.revision = $revision, m.sequence = $sequence", counters);
  }
  return added;
}

export function openBoltMemory(bolt: Bolt, { repository, location, vectorsFile }: BoltMemoryOptions): MemoryStore {
  const scope = scopeOf(repository);
  /** The server's time, less this process's steady clock. */
  let clockOffset: number | undefined;

  /** Undefined if nobody has written to the memory. It also sets the clock. */
  async function headOf(run: Run): Promise<Head | undefined> {
    await checkFormat(run);
    const [row] = await run<Head & { now: number }>(
      `OPTIONAL MATCH (m:LgMemory {key: $scope})
       RETURN m.format AS format, m.revision AS revision, m.sequence AS sequence, ${(await bolt.dialect()).nowMs} AS now`,
      { scope },
    );
    if (row) clockOffset = row.now - performance.now();
    if (!row?.format) return undefined;
    if (row.format <= FORMAT) return row;
    throw new LodegraphError(
      "MEMORY_TOO_NEW",
      `The memory in ${location} was written by a newer Lodegraph (format ${row.format}; this one reads ${FORMAT}).`,
      "Upgrade Lodegraph. The memory was left as it is.",
    );
  }

  const read = <T>(work: (rows: Rows, head: Head) => Promise<T> | T): Promise<T | undefined> =>
    bolt.read(async (run) => {
      const head = await headOf(run);
      return head && work({ run, scope }, head);
    });

  /** Undefined if there is no node to lock yet. */
  const locked = <T>(work: (rows: Rows, head: Head) => Promise<T>): Promise<T | undefined> =>
    bolt.write(async (run) => {
      // Writing comes before all reading. Neo4j then waits for the lock. Memgraph refuses the write if another has made
      // one since this snapshot, and the transaction starts again. The value is new, since an equal one may be skipped.
      const held = await run("MATCH (m:LgMemory {key: $scope}) SET m.turn = $turn RETURN m.key", {
        scope,
        turn: randomUUID(),
      });
      const head = await headOf(run);
      return head && held.length > 0 ? work({ run, scope }, head) : undefined;
    });

  async function create(attempts = CREATE_ATTEMPTS): Promise<void> {
    try {
      await defineFormat(bolt);
      await bolt.define(memorySchema);
      await bolt.write((run) =>
        run(
          `MERGE (m:LgMemory {key: $scope})
           ON CREATE SET m.repository = $repository, m.format = $format, m.revision = 0, m.sequence = 0`,
          { scope, repository, format: FORMAT },
        ),
      );
    } catch (error) {
      // Of two hosts that make the same index or node at once, the server may refuse one.
      if (error instanceof LodegraphError || attempts === 1) throw error;
      await create(attempts - 1);
    }
  }

  const memory: MemoryStore = {
    location,
    now: () => (clockOffset === undefined ? Date.now() : Math.round(performance.now() + clockOffset)),
    revision: async () => (await read((_, { revision }) => revision)) ?? 0,
    episodes: async (filter, limit, order = "newest") =>
      (await read((rows) => selectEpisodes(rows, filter, limit, order))) ?? [],
    countEpisodes: async (filter) => (await read((rows) => countEpisodes(rows, filter))) ?? 0,
    episodeSequences: async (filter, word) => (await read((rows) => selectSequences(rows, filter, word))) ?? [],
    episodeKeys: async (prefixes) => (await read((rows) => selectKeys(rows, prefixes))) ?? [],
    claims: async ({ id }) => (await read((rows) => selectClaims(rows, id))) ?? [],
    board: async (parts) => (await read((rows) => selectBoard(rows, parts))) ?? selectBoard(undefined, parts),
    async change(parts, decide) {
      const written = await locked(async (rows, head) => {
        const { changes, result } = decide(await selectBoard(rows, parts));
        return { result, added: await apply(rows, head, changes), forgot: changes.forget?.episodes };
      });
      if (!written) return create().then(() => memory.change(parts, decide));
      if (written.forgot?.length) await forgetVectors(vectorsFile, written.forgot);
      return { result: written.result, added: written.added };
    },
    // The connection is the process's.
    close: async () => {},
  };
  return memory;
}
