/** For clients that watch a project being indexed, as the page does. */
import { z } from "zod";
import { summarizeIndex } from "../../engines/index-summary.ts";
import { text } from "../../tools/tool.ts";
import { defineRoute } from "./route.ts";

const MAX_PROBLEMS_OF_A_KIND = 200;
const KINDS = ["error", "warning", "skip"] as const;

export const addProjectRoute = defineRoute({
  method: "POST",
  path: "/api/projects",
  summary: "Add a folder as a project, and answer at once. /api/events follows its indexing",
  body: z.object({ rootPath: text() }),
  response: z.object({ name: z.string() }),
  handle: ({ body }, { session }) => ({ name: session.open(body.rootPath, {}).project.name }),
});

export const defaultProjectRoute = defineRoute({
  method: "GET",
  path: "/api/projects/default",
  summary: "The project that the server was started for; with no folder, the one published last",
  response: z.object({ name: z.string() }),
  async handle(_request, context) {
    const { noFolder, workspaces } = context.session;
    const [latest] = (noFolder && (await workspaces.published?.list())?.projects) || [];
    return { name: latest?.shownName ?? context.project(undefined).project.name };
  },
});

export const diagnosticsRoute = defineRoute({
  method: "GET",
  path: "/api/diagnostics",
  summary: `The files that the index lacks or holds in part, and why: at most ${MAX_PROBLEMS_OF_A_KIND} of each kind`,
  query: z.object({ project: text().optional() }),
  response: z.object({
    fileCount: z.int(),
    notWatching: z.string().optional().describe("Why changes are found by scanning"),
    notices: z.array(z.string()),
    groups: z.array(
      z.object({
        kind: z.enum(KINDS),
        fileCount: z.int(),
        problems: z.array(z.object({ file: z.string(), line: z.int().optional(), reason: z.string() })),
        omitted: z.int(),
      }),
    ),
  }),
  handle({ query }, context) {
    const workspace = context.project(query.project);
    return context.snapshot(workspace, ({ graph }) => {
      const { fileCount, errorCount, warningCount, skippedCount } = summarizeIndex(graph);
      const counts = { error: errorCount, warning: warningCount, skip: skippedCount };
      const all = graph.inventory.problems();
      const groups = KINDS.map((kind) => {
        const ofKind = all.filter((problem) => problem.kind === kind);
        const problems = ofKind
          .slice(0, MAX_PROBLEMS_OF_A_KIND)
          .map(({ path, line, message }) => ({ file: path, line: line ?? undefined, reason: message }));
        return { kind, fileCount: counts[kind], problems, omitted: ofKind.length - problems.length };
      });
      const { watcherDetail, recentErrors } = workspace.health();
      return { fileCount, notWatching: watcherDetail, notices: recentErrors, groups };
    });
  },
});
