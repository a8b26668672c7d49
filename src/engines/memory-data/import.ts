/** Adds an export to a memory of any back end. Nothing that is stored is lost, and a second run changes nothing. */
import { LodegraphError } from "../../model/errors.ts";
import type { Claim, Feature, IndexedEpisode, MemoryStore, Task } from "../../model/memory.ts";
import { indexed } from "../memory/episodes.ts";
import { MAX_LINE_BYTES } from "./lines.ts";
import { merge } from "./merge.ts";
import { HEADER, type MemoryLine, parseLine } from "./records.ts";

/** Small enough that other writers never wait long. */
const BATCH = { episodes: 500, characters: 4 * 2 ** 20 };
const PROBLEMS_KEPT = 20;

export interface ImportReport {
  readonly written: Record<"episodes" | "claims" | "tasks" | "features", number>;
  /** Records that the memory had already, or had in a newer state. */
  readonly unchanged: number;
  readonly notes: readonly string[];
  readonly problemCount: number;
  /** The first of them. */
  readonly problems: readonly { readonly line: number; readonly reason: string }[];
}

function notAnExport(cause: string): LodegraphError {
  const hint = `Give a file that \`lodegraph memory export\` wrote. It starts with ${JSON.stringify(HEADER)}.`;
  return new LodegraphError("EXPORT_INVALID", `This is no export of a memory: ${cause}. Nothing was imported.`, hint);
}

function recordOf<Line extends MemoryLine>({ kind: _, ...record }: Line): Omit<Line, "kind"> {
  return record;
}

/** `lines` has undefined for one that is too long. */
export async function importMemory(
  memory: MemoryStore,
  lines: AsyncIterable<string | undefined> | Iterable<string>,
): Promise<ImportReport> {
  const board = { claims: [] as Claim[], tasks: [] as Task[], features: [] as Feature[] };
  const problems: { line: number; reason: string }[] = [];
  const count = { lines: 0, episodes: 0, added: 0, problems: 0, characters: 0 };
  let last: MemoryLine["kind"] | undefined;
  let batch: IndexedEpisode[] = [];
  const complain = (reason: string): void => {
    if (count.problems++ < PROBLEMS_KEPT) problems.push({ line: count.lines, reason });
  };
  const flush = async (): Promise<void> => {
    const changes = { addEpisodes: batch };
    if (batch.length > 0) count.added += (await memory.change([], () => ({ changes, result: null }))).added.length;
    count.episodes += batch.length;
    [batch, count.characters] = [[], 0];
  };

  for await (const text of lines) {
    count.lines++;
    if (text === "") continue;
    const line = text === undefined ? `it is longer than ${MAX_LINE_BYTES / 2 ** 20} MB` : parseLine(text);
    if (last === undefined && (typeof line === "string" || line.kind !== HEADER.kind))
      throw notAnExport(`line ${count.lines} is not its header`);
    if (typeof line === "string") {
      complain(line);
      continue;
    }
    last = line.kind;
    if (line.kind === "claim") board.claims.push(recordOf(line));
    if (line.kind === "task") board.tasks.push(recordOf(line));
    if (line.kind === "feature") board.features.push(recordOf(line));
    if (line.kind !== "episode") continue;
    batch.push(indexed(recordOf(line)));
    count.characters += text?.length ?? 0;
    if (batch.length === BATCH.episodes || count.characters > BATCH.characters) await flush();
  }
  if (last === undefined) throw notAnExport("it is empty");
  if (last !== "end") complain("the export's last line is missing after it, so the file was cut short");
  await flush();

  const known = new Set((await memory.claims({})).map(({ id }) => id));
  const { result } = await memory.change(["claims", "tasks", "features"], (stored) =>
    merge(stored, known, board, memory.now()),
  );
  const written = { episodes: count.added, ...result.written };
  const read = count.episodes + board.claims.length + board.tasks.length + board.features.length;
  const unchanged = Object.values(written).reduce((left, taken) => left - taken, read);
  return { written, unchanged, notes: result.notes, problemCount: count.problems, problems };
}
