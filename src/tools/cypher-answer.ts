/** `graph_query` with `language: "cypher"`. */
import { runCypher } from "../engines/cypher/query.ts";
import { counted } from "../engines/wording.ts";
import type { Workspace } from "../workspace/types.ts";
import { type Fitted, ranked } from "./budget.ts";
import type { ToolContext } from "./tool.ts";

export type CypherData = Fitted<Awaited<ReturnType<typeof cypherQuery>>["data"]>;

export async function cypherQuery(
  workspace: Workspace,
  {
    query,
    mode,
    limit,
    includeSensitive,
  }: { query: string; mode: string; limit: number; includeSensitive?: boolean | undefined },
  context: ToolContext,
) {
  const answer = await runCypher(workspace, query, { limit, includeSensitive, onProgress: context.onProgress });
  const { columns, rows, total, warnings, engine, notes = [] } = answer;
  for (const warning of warnings) context.warn(warning);
  const isTooLarge = rows.length < Math.min(total, limit);
  const results = ranked(rows, (row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])), {
    total,
    beyondLimit: isTooLarge ? "return smaller values" : "raise limit, or page with ORDER BY and SKIP",
  });
  return context.reply(
    {
      summary: `${counted(total, "row")}${warnings.length > 0 ? `, with ${counted(warnings.length, "warning")}` : ""}.`,
      data: {
        intent: "cypher",
        mode,
        projectId: workspace.project.name,
        count: total,
        columns,
        results,
        ...(engine && { engine }),
        ...(notes.length > 0 && { notes }),
      },
    },
    answer.staleReason,
  );
}
