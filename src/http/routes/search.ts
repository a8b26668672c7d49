/** Symbol search, in one project or in all. */
import { z } from "zod";
import { searchTeam } from "../../engines/across/team-search.ts";
import { type SearchHit, searchSymbols } from "../../engines/symbol-search.ts";
import { counted } from "../../engines/wording.ts";
import { LABELS } from "../../model/graph.ts";
import { splitWords } from "../../model/words.ts";
import { text, type View } from "../../tools/tool.ts";
import { fromEveryProject, ownProject } from "./every-project.ts";
import { defineRoute, type RouteContext } from "./route.ts";
import { detailsShape, NODE, nodeShape } from "./shapes.ts";

const IN_ONE = 20;
const IN_ALL = 30;
const NARROW = "narrow the query, or call the tool code_search_symbol";
const FIELDS = ["name", "qualified_name", "signature", "doc"] as const;

const QUERY = { q: text(), language: text().optional(), label: z.enum(LABELS).optional() };
const HIT = z.object({
  node: NODE,
  score: z.number().describe("From 0 to 1"),
  match_field: z.enum(FIELDS).describe("The first field that holds the most words of the query"),
});

type Hit = z.input<typeof HIT>;

function matchField({ node }: SearchHit, doc: string, query: string): Hit["match_field"] {
  const words = splitWords(query).map((word) => word.toLowerCase());
  const texts = [node.name, `${node.file}:${node.qualifiedName}`, node.signature, doc];
  const held = texts.map((field) => words.filter((word) => field.toLowerCase().includes(word)).length);
  return FIELDS[held.indexOf(Math.max(...held))] ?? "name";
}

function search(
  view: Omit<View, "source">,
  { q, language, label }: z.output<z.ZodObject<typeof QUERY>>,
  limit: number,
) {
  const { hits, total, partial } = searchSymbols(view.graph, q, { language: language?.toLowerCase(), label });
  const rows = hits.slice(0, limit).map((hit) => ({
    node: nodeShape(view, hit.node),
    score: Number(hit.score.toFixed(4)),
    match_field: matchField(hit, view.graph.details(hit.node.key).doc, q),
  }));
  return { rows, total, partial };
}

function searchAmongAll(view: Omit<View, "source">, query: z.output<z.ZodObject<typeof QUERY>>) {
  const found = search(view, query, IN_ALL);
  return { ...found, rows: found.rows.map((row) => ({ ...row, projectName: view.project.name })) };
}

/** The server holds no details of a published symbol. */
function publishedRow(hit: SearchHit & { project: string }, query: string) {
  return {
    node: detailsShape(hit.project, { ...hit.node, doc: "", returnType: "", decorators: [] }, ""),
    score: Number(hit.score.toFixed(4)),
    match_field: matchField(hit, "", query),
    projectName: hit.project,
  };
}

function tell(context: RouteContext, shown: number, total: number, isPartial: boolean): void {
  context.omit({ path: "", count: total - shown, how: NARROW });
  if (isPartial && shown > 0) context.warn("No symbol has every word of the query. These have some.");
}

export const searchRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/search",
  summary: `The best ${IN_ONE} symbols of a project for a name or some words`,
  query: z.object({ ...QUERY, project: text().optional() }),
  response: z.array(HIT),
  async handle({ query }, context) {
    const workspace = await context.indexed(query.project);
    const { rows, total, partial } = await context.snapshot(workspace, (view) => search(view, query, IN_ONE));
    tell(context, rows.length, total, partial);
    return rows;
  },
});

export const searchAllRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/search-all",
  summary: `The best ${IN_ALL} symbols of all projects`,
  query: z.object(QUERY),
  response: z.array(HIT.extend({ projectName: z.string() })),
  async handle({ query }, context) {
    const { session } = context;
    const filters = { language: query.language?.toLowerCase(), label: query.label };
    const team = await searchTeam(
      session.workspaces,
      ownProject(context) && session.active,
      query.q,
      filters,
      context.warn,
    );
    const all = await fromEveryProject(context, (view) => searchAmongAll(view, query), team?.covers);
    if (team && team.searched > 0) {
      context.warn(`Searched the names of ${counted(team.searched, "project")} as last published.`);
      const rows = team.hits.slice(0, IN_ALL).map((hit) => publishedRow(hit, query.q));
      all.push({ rows, total: team.hits.length, partial: false });
    }
    // Whole matches in any project beat partial ones.
    const whole = all.filter(({ partial, total }) => !partial && total > 0);
    const results = whole.length > 0 ? whole : all;
    const rows = results
      .flatMap(({ rows }) => rows)
      .sort((a, b) => b.score - a.score)
      .slice(0, IN_ALL);
    tell(
      context,
      rows.length,
      results.reduce((sum, { total }) => sum + total, 0),
      whole.length === 0,
    );
    return rows;
  },
});
