/** Listing, indexing and updating projects. */
import { z } from "zod";
import { listProjects } from "../../tools/families/projects.ts";
import { numberOf } from "./ids.ts";
import { defineRoute } from "./route.ts";

export const projectsRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/projects",
  summary: "The known projects, most recently indexed first",
  response: z.array(
    z.object({
      id: z.int().describe("-1 until the project is indexed"),
      name: z.string(),
      root_path: z.string(),
      language_stats: z.string().describe("JSON: files by language"),
      node_count: z.int(),
      edge_count: z.int(),
      indexed_at: z.iso.datetime().nullable(),
      git_commit: z.string().nullable(),
      version: z.string().nullable().describe("Of the index's format"),
    }),
  ),
  handle: async (_request, { call }) =>
    (await call(listProjects, {})).map(({ name, root, nodes, edges, indexed_at, git_commit, ...rest }) => ({
      id: indexed_at === null ? -1 : numberOf(root),
      name,
      root_path: root,
      language_stats: JSON.stringify(rest.language_stats),
      node_count: nodes,
      edge_count: edges,
      indexed_at,
      git_commit,
      version: rest.version,
    })),
});
