/** What git knows of a file. */
import { z } from "zod";
import { history, ownership } from "../../tools/families/git.ts";
import { text } from "../../tools/tool.ts";
import { defineRoute } from "./route.ts";

const QUERY = { file: text(), project: text().optional() };
const SUBJECT = {
  file: z.string(),
  symbol: z.string().optional().describe("Where file named a symbol"),
  status: z.enum(["ok", "shallow", "untracked", "uncommitted", "no-repository", "no-git"]),
  note: z.string().optional().describe("Why the list is empty or partial"),
};

export const ownershipRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/ownership",
  summary: "Who wrote a file, by git blame, most lines first",
  query: z.object(QUERY),
  response: z.object({
    ...SUBJECT,
    owners: z.array(z.object({ name: z.string(), email: z.string(), lines: z.int(), date: z.string() })),
    uncommittedLines: z.int(),
  }),
  handle: ({ query }, { call }) => call(ownership, { file: query.file, project_name: query.project }),
});

export const historyRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/history",
  summary: "The commits that changed a file, newest first",
  query: z.object({
    ...QUERY,
    limit: z.coerce.number().int().min(1).default(10).describe("More than 50 counts as 50"),
  }),
  response: z.object({
    ...SUBJECT,
    commits: z.array(z.object({ hash: z.string(), message: z.string(), author: z.string(), date: z.string() })),
    hasMore: z.boolean(),
  }),
  handle: ({ query: { file, limit, project } }, { call }) => call(history, { file, limit, project_name: project }),
});
