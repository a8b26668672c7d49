/** Records with every field that is needed, for tests that write through the port. */
import { indexed, newEpisode } from "../../src/engines/memory/episodes.ts";

export const episode = (id, more = {}) =>
  indexed(
    newEpisode({
      id,
      type: "OBSERVATION",
      content: `about ${id}`,
      agentId: "ann",
      sessionId: "s",
      timestamp: 1,
      ...more,
    }),
  );
const work = (id) => ({ id, name: `Name of ${id}`, status: "pending", createdAt: 1, updatedAt: 1 });
export const task = (id, more = {}) => ({ ...work(id), blockedBy: [], ...more });
export const feature = (id, more = {}) => ({ ...work(id), files: [], ...more });
export const claim = (id, agentId, targetId, more = {}) => ({
  ...{ id, agentId, sessionId: "s", claimType: "file", targetId, target: { kind: "code", id: targetId } },
  ...{ intent: "edit", worktree: "/shop", targetVersionSHA: "", validFrom: 1, renewedAt: 1, expiresAt: 4e12, ...more },
});
export const write = (workspace, changes) => workspace.memory().change([], () => ({ changes, result: null }));
export const episodeIds = async (workspace) =>
  (await workspace.memory().episodes({ includeSensitive: true }, 10_000, "added")).map((it) => it.episode.id);
