/** Fills a project's memory with made-up episodes on its real code. bench/memory.mjs bundles this. */
import { indexed, newEpisode } from "../../src/engines/memory/episodes.ts";
import { pinnedCode } from "../../src/engines/memory/pinned-code.ts";
import { pinOf } from "../../src/engines/memory/pins.ts";
import { isCallable } from "../../src/engines/structure.ts";
import { EPISODE_TYPES } from "../../src/model/memory.ts";
import { EpisodeVectorFile, episodeVectorsPath } from "../../src/store/memory/vector-file.ts";
import { createWorkspaces } from "../../src/workspace/workspaces.ts";

const BATCH = 10_000;
const YEAR_MS = 365 * 24 * 3600 * 1000;

/** Gives the project's documentation comments as sentences, and the ids of its functions. */
export async function seed({ root, env, count, model, pick, vectorOf }) {
  const workspaces = createWorkspaces({ serving: false, env });
  const workspace = workspaces.open(root);
  const { pins, sentences } = await workspace.read(({ graph }) => {
    const nodes = graph.inventory.files().flatMap((file) => graph.detailsIn(file));
    const code = pinnedCode(workspace, graph);
    return {
      pins: nodes.filter(isCallable).map((node) => pinOf(code, node.id, node)),
      sentences: nodes.flatMap(({ doc }) => doc.split(/(?<=\.)\s+/)).filter((it) => it.length > 40 && it.length < 300),
    };
  });
  const vectors = new EpisodeVectorFile(episodeVectorsPath(env.LODEGRAPH_HOME, workspace.repositoryId()));
  for (let done = 0; done < count; done += BATCH) {
    const episodes = Array.from({ length: Math.min(BATCH, count - done) }, (_, i) => {
      const pin = pick(pins);
      return newEpisode({
        type: pick(EPISODE_TYPES),
        content: `${pick(sentences)} ${pick(sentences)}`,
        timestamp: Math.round(Date.now() - YEAR_MS * (1 - (done + i) / count)),
        agentId: `agent-${i % 8}`,
        sessionId: "bench",
        taskId: `task-${Math.floor((done + i) / 100)}`,
        entities: [pin.entity],
        pins: [pin],
      });
    });
    await workspace.memory().change([], () => ({ changes: { addEpisodes: episodes.map(indexed) }, result: 0 }));
    await vectors.save(
      model,
      episodes.map(({ id, content }, i) => ({ id, sequence: done + i + 1, vector: vectorOf(content) })),
    );
  }
  vectors.close();
  await workspaces.close();
  return { sentences, ids: pins.map(({ id }) => id) };
}
