/** Listing, indexing and updating projects. */
import { z } from "zod";
import type { Totals } from "../../store/reader.ts";
import { indexProject, listProjects } from "../../tools/families/projects.ts";
import { text, type View } from "../../tools/tool.ts";
import { fromEveryProject } from "./every-project.ts";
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

/** By root: the size that `index` or `incremental-sync` last saw. The watcher seldom leaves a sync anything to do. */
const reported = new Map<string, Pick<Totals, "nodes" | "edges">>();

export const indexRoute = defineRoute({
  method: "POST",
  path: "/api/codegraph/index",
  summary: "Index a folder as a project, and wait for it",
  body: z.object({
    rootPath: text(),
    projectName: text().optional().describe("The folder's name by default"),
    force: z.boolean().optional().describe("Parse unchanged files too"),
  }),
  response: z.object({
    ok: z.literal(true),
    project: z.string().describe("A name that another folder holds gets a number"),
    nodeCount: z.int(),
    edgeCount: z.int(),
    fileCount: z.int(),
    errorCount: z.int(),
    errorSample: z.array(z.string()).describe("The first 5"),
    warningCount: z.int(),
    skippedCount: z.int(),
  }),
  async handle({ body }, context) {
    const data = await context.call(indexProject, {
      repo_path: body.rootPath,
      force: body.force ?? false,
      project_name: body.projectName,
    });
    const { nodes, edges, duration_ms, message, ...counts } = data;
    reported.set(context.project(data.project).project.root, { nodes, edges });
    return { ok: true as const, ...counts };
  },
});

export const syncRoute = defineRoute({
  method: "POST",
  path: "/api/codegraph/incremental-sync",
  summary: "Rescan a project. Gives its net growth since the last index or sync request",
  body: z.object({ projectName: text() }),
  response: z.object({
    addedNodes: z.int(),
    addedEdges: z.int(),
    removedNodes: z.int(),
    removedEdges: z.int(),
    txId: z.int().describe("Grows with every change, also one that leaves the counts as they were"),
  }),
  async handle({ body }, context) {
    const workspace = context.project(body.projectName);
    const { root } = workspace.project;
    const atStart = workspace.peek((graph) => graph.inventory.totals()) ?? { nodes: 0, edges: 0 };
    const { txId } = await workspace.update();
    const after = await context.snapshot(workspace, ({ graph }) => graph.inventory.totals());
    const before = reported.get(root) ?? atStart;
    reported.set(root, after);
    return {
      addedNodes: Math.max(0, after.nodes - before.nodes),
      addedEdges: Math.max(0, after.edges - before.edges),
      removedNodes: Math.max(0, before.nodes - after.nodes),
      removedEdges: Math.max(0, before.edges - after.edges),
      txId,
    };
  },
});

export const languagesRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/languages",
  summary: "The languages of a project, or of all, sorted",
  query: z.object({ project: text().optional() }),
  response: z.array(z.string()),
  async handle({ query }, context) {
    const namesIn = ({ graph }: Pick<View, "graph">): string[] => Object.keys(graph.inventory.totals().languages);
    const lists =
      query.project === undefined
        ? await fromEveryProject(context, namesIn)
        : [await context.snapshot(await context.indexed(query.project), namesIn)];
    return [...new Set(lists.flat())].sort();
  },
});
