import { z } from "zod";
import { type PublishedMatches, searchTeam } from "../../engines/across/team-search.ts";
import { fileMatcher } from "../../engines/file-pattern.ts";
import { didYouMean, nearestSpellings } from "../../engines/spelling.ts";
import { type SearchFilters, type SearchHit, type SearchResult, searchSymbols } from "../../engines/symbol-search.ts";
import { counted } from "../../engines/wording.ts";
import { LABELS } from "../../model/graph.ts";
import type { GraphReader } from "../../store/reader.ts";
import type { ProjectInfo, Workspaces } from "../../workspace/types.ts";
import { ranked } from "../budget.ts";
import { defineTool, PROJECT_ALIASES, PROJECT_INPUT, text } from "../tool.ts";

const MAX_LIMIT = 100;

type ProjectHit = SearchHit & { readonly project?: string };

export const searchSymbol = defineTool({
  name: "code_search_symbol",
  description: "Find symbols by name, or by words of their name, signature or doc.",
  manual: `Gives a list of \`{name, qualified_name, label, file, line, signature, language, exported, complexity, score, id}\`.
Exact names come first; then much-used symbols come before others, and source before tests. The query is plain text,
with no operators. If no symbol has every word, those with some are listed, and the summary says so.
Routes and resources (keys, environment variables, sections, style rules, tables) are found too. Resources rank below
code of the same name, and all but the best three come after all code; \`label\` asks for them alone.

\`file_pattern\` is part of a path, or a glob in \`.gitignore\` syntax. With no project named, rows that the session's
project leaves free are filled from the other projects, as last indexed or [published](across.md); each such row has \`project\`.`,
  category: "graph",
  readOnly: true,
  core: true,
  input: {
    query: text(),
    label: z.enum(LABELS).optional(),
    file_pattern: text().optional().describe("Substring or glob"),
    language: text().optional(),
    is_exported: z.boolean().optional(),
    limit: z.number().int().min(1).max(MAX_LIMIT).default(20),
    ...PROJECT_INPUT,
  },
  aliases: { label: ["kind"], ...PROJECT_ALIASES },
  run: async ({ query, label, file_pattern, language, is_exported, limit, project_name }, context) => {
    const { workspaces } = context.session;
    const filters: SearchFilters = {
      label,
      language: language?.toLowerCase(),
      exported: is_exported,
      inFile: file_pattern === undefined ? undefined : fileMatcher(file_pattern),
    };
    const workspace = context.session.project(project_name, context.warn);
    const published =
      project_name === undefined ? await searchTeam(workspaces, workspace, query, filters, context.warn) : undefined;
    return context.read(workspace, ({ graph, project }) => {
      const own = searchSymbols(graph, query, filters);
      const room = project_name === undefined ? limit - (own.partial ? 0 : own.hits.length) : 0;
      const others = searchOthers(workspaces, project, room, published, (other) =>
        searchSymbols(other, query, filters),
      );
      // Whole matches elsewhere beat partial ones here.
      const shown = own.partial && others.total > 0 ? { hits: [], total: 0 } : own;
      const hits: ProjectHit[] = [...shown.hits, ...others.hits];
      const matches = `${counted(shown.total, "match", "matches")} in ${project.name}`;
      const inPart = own.partial && shown.total > 0 ? " with only some of the words, and none with all" : "";
      const inCode = own.partialCode ? ", though no code has all the words" : "";
      const inOthers =
        others.total > 0
          ? `; ${others.total} in other projects, as last indexed${published ? " or published" : ""}`
          : "";
      return {
        summary: `${matches}${inPart}${inCode}${inOthers}.`,
        hint: own.total === 0 || own.partial ? hintFor(graph, query, filters) : spellingHint(graph, query, own.hits),
        data: ranked(
          hits,
          ({ node, score, project: otherProject }) => ({
            name: node.name,
            qualified_name: node.qualifiedName,
            label: node.label,
            file: node.file,
            line: node.line,
            signature: node.signature,
            language: node.language,
            exported: node.exported,
            complexity: node.complexity,
            score: score.toFixed(4),
            id: node.id,
            project: otherProject,
          }),
          {
            limit,
            total: shown.total + others.total,
            beyondLimit: `narrow the query, or raise limit up to ${MAX_LIMIT}`,
          },
        ),
      };
    });
  },
});

/** After the published matches, searches the other projects, most recently indexed first, until they have filled `room` rows. */
function searchOthers(
  workspaces: Workspaces,
  own: ProjectInfo,
  room: number,
  published: PublishedMatches | undefined,
  search: (graph: GraphReader) => SearchResult,
): { hits: ProjectHit[]; total: number } {
  const hits: ProjectHit[] = room > 0 ? [...(published?.hits ?? [])] : [];
  let total = hits.length;
  for (const other of room > 0 ? workspaces.list() : []) {
    const isWanted = other.name !== own.name && hits.length < room && !published?.covers(other);
    const found = isWanted ? workspaces.peek(other, search) : undefined;
    if (!found || found.partial) continue;
    hits.push(...found.hits.map((hit) => ({ ...hit, project: other.name })));
    total += found.total;
  }
  return { hits, total };
}

/** A misspelt name can still match by its words, as `readFiel` matches `readField`. */
function spellingHint(graph: GraphReader, query: string, hits: readonly SearchHit[]): string | undefined {
  const lower = query.toLowerCase();
  if (/\W/.test(query) || hits.some(({ node }) => node.name.toLowerCase() === lower)) return undefined;
  const others = nearestSpellings(query, graph.names(), 3).filter((name) => !name.toLowerCase().includes(lower));
  return didYouMean(others).trim() || undefined;
}

function hintFor(graph: GraphReader, query: string, filters: SearchFilters): string {
  const languages = Object.keys(graph.inventory.totals().languages);
  if (filters.language !== undefined && !languages.includes(filters.language)) {
    return `The project has no ${filters.language} files. Its languages: ${languages.join(", ") || "none"}.`;
  }
  const isFiltered = Object.values(filters).some((filter) => filter !== undefined);
  const unfiltered = isFiltered ? searchSymbols(graph, query, {}) : undefined;
  if (unfiltered?.total && !unfiltered.partial) {
    return `Without the filters it has ${counted(unfiltered.total, "match", "matches")}.`;
  }
  return didYouMean(nearestSpellings(query, graph.names(), 5)).trim() || "Try fewer or other words.";
}
