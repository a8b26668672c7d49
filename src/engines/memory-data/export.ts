/** A whole memory as lines, from any back end. */
import type { Episode, EpisodeFilter, MemoryStore, StoredEpisode } from "../../model/memory.ts";
import { HEADER, type MemoryLine } from "./records.ts";

const PAGE = 1000;

/** In the order in which they were added, a page at a time. */
export async function* episodePages(memory: MemoryStore, filter: EpisodeFilter): AsyncGenerator<Episode[]> {
  for (let afterSequence: number | undefined = 0; afterSequence !== undefined; ) {
    const page: StoredEpisode[] = await memory.episodes({ ...filter, afterSequence }, PAGE, "added");
    yield page.map(({ episode }) => episode);
    afterSequence = page[PAGE - 1]?.sequence;
  }
}

/** Gives the number of sensitive episodes that were left out. */
export async function exportMemory(
  memory: MemoryStore,
  { includeSensitive = false }: { includeSensitive?: boolean | undefined },
  write: (lines: readonly MemoryLine[]) => void | Promise<void>,
): Promise<number> {
  const { features, tasks } = await memory.board(["features", "tasks"]);
  await write([
    HEADER,
    ...features.map((feature) => ({ kind: "feature" as const, ...feature })),
    ...tasks.map((task) => ({ kind: "task" as const, ...task })),
    ...(await memory.claims({})).map((claim) => ({ kind: "claim" as const, ...claim })),
  ]);
  let sensitiveLeftOut = 0;
  for await (const page of episodePages(memory, { includeSensitive: true })) {
    const shown = page.filter((episode) => includeSensitive || !episode.sensitive);
    sensitiveLeftOut += page.length - shown.length;
    await write(shown.map((episode) => ({ kind: "episode", ...episode })));
  }
  await write([{ kind: "end", sensitiveLeftOut }]);
  return sensitiveLeftOut;
}
