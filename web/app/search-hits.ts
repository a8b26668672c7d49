/** Asks for the search box's rows. */
import { counted } from "../../src/engines/wording.ts";
import type { searchAllRoute } from "../../src/http/routes/search.ts";
import type { Label } from "../../src/model/graph.ts";
import type { searchSymbol } from "../../src/tools/families/search.ts";
import { callTool, type ReplyOf, send } from "../api/index.ts";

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

const listed = (rows: readonly unknown[]): string => `The best ${rows.length} are listed.`;

async function findEverywhere({ query, label }: Search, signal: AbortSignal): Promise<Found> {
  const response = await send("/api/codegraph/search-all", { query: { q: query, label }, signal });
  const rows: ReplyOf<typeof searchAllRoute> = await response.json();
  const notices = (name: string) => JSON.parse(response.headers.get(`Lodegraph-${name}`) ?? "[]");
  const total = rows.length + (notices("Omitted")[0]?.count ?? 0);
  const hits = rows.map(({ projectName, node: { name, label, file_path: file, line_start: line, metadata } }) => {
    const { id, qualifiedName } = JSON.parse(metadata);
    return { project: projectName, id, name: qualifiedName === file ? name : qualifiedName, label, file, line };
  });
  const sentences = [`${counted(total, "match", "matches")} in all repositories.`, ...notices("Warnings")];
  return { hits, note: [...sentences, total > hits.length ? listed(hits) : ""].join(" ") };
}

export async function find(search: Search, signal: AbortSignal): Promise<Found> {
  const { query, label, project } = search;
  if (project === undefined) return findEverywhere(search, signal);
  const input = { query, label, limit: LIMIT, project_name: project, profile: "debug" } as const;
  const {
    data,
    summary,
    hint = "",
    omitted,
  } = await callTool<typeof searchSymbol>("code_search_symbol", input, { project, signal });
  return {
    hits: data.map(({ id, qualified_name, name, label, file, line }) => ({
      project,
      id,
      name: qualified_name === file ? name : qualified_name,
      label,
      file,
      line,
    })),
    note: `${summary} ${omitted ? listed(data) : ""} ${hint}`,
  };
}
