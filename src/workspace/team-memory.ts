/** A repository's memory on a team's server. Its code loads on first use. */
import type { MemoryStore } from "../model/memory.ts";
import type { BoltServer } from "../model/team.ts";
import { episodeVectorsPath } from "../store/memory/vector-file.ts";
import type { TeamServers } from "./team-servers.ts";

export function openTeamMemory(
  team: TeamServers,
  { address, database }: BoltServer,
  home: string,
  repository: string,
): MemoryStore {
  const location = `${address}${database ? `/${database}` : ""} (${repository})`;
  let opened: MemoryStore | undefined;
  async function store(): Promise<MemoryStore> {
    if (opened) return opened;
    const [{ openBoltMemory }, bolt] = await Promise.all([import("../store/team/memory.ts"), team.bolt()]);
    opened ??= openBoltMemory(bolt, { repository, location, vectorsFile: episodeVectorsPath(home, repository) });
    return opened;
  }
  return {
    location,
    now: () => opened?.now() ?? Date.now(),
    revision: async () => (await store()).revision(),
    episodes: async (filter, limit, order) => (await store()).episodes(filter, limit, order),
    countEpisodes: async (filter) => (await store()).countEpisodes(filter),
    episodeSequences: async (filter, word) => (await store()).episodeSequences(filter, word),
    episodeKeys: async (prefixes) => (await store()).episodeKeys(prefixes),
    claims: async (filter) => (await store()).claims(filter),
    board: async (parts) => (await store()).board(parts),
    change: async (parts, decide) => (await store()).change(parts, decide),
    close: async () => opened?.close(),
  };
}
