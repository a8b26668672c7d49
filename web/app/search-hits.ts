/** Asks for the search box's rows. */
import type { searchAllRoute } from "../../src/http/routes/search.ts";
import type { Label } from "../../src/model/graph.ts";
import type { searchSymbol } from "../../src/tools/families/search.ts";
import { callTool, type ReplyOf, request } from "../api/index.ts";

const LIMIT = 30;

export interface Hit {
  readonly project: string;
  readonly id: string;
  readonly name: string;
  readonly label: string;
  readonly file: string;
  readonly line: number;
}

export interface Found {
  readonly hits: readonly Hit[];
  /** How many there are, or what to try. */
  readonly note: string;
}

export interface Search {
  readonly query: string;
  readonly label: Label | undefined;
  /** Undefined for all of them. */
  readonly project: string | undefined;
}

export async function find({ query, label, project }: Search, signal: AbortSignal): Promise<Found> {
  if (project === undefined) {
    const rows = await request<ReplyOf<typeof searchAllRoute>>("/api/codegraph/search-all", { query: { q: query, label }, signal });
    const hits = rows.map(({ projectName, node }) => ({ project: projectName, id: node.key, name: node.name, label: node.label, file: node.file_path, line: node.line_start }));
    return { hits, note: hits.length > 0 ? `The best ${hits.length} in all repositories.` : "No matches in any repository." };
  }
  const input = { query, label, limit: LIMIT, project_name: project, profile: "debug" } as const;
  const { data, summary, hint = "", omitted } = await callTool<typeof searchSymbol>("code_search_symbol", input, { project, signal });
  return {
    hits: data.map(({ id, qualified_name, name, label, file, line }) => ({ project, id, name: qualified_name === file ? name : qualified_name, label, file, line })),
    note: `${summary} ${omitted ? `The best ${data.length} are listed. ` : ""}${hint}`,
  };
}
