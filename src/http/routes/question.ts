/** Questions in words, answered as `graph_query` answers them. No language model takes part. */
import { z } from "zod";
import { answerQuestion, parseQuestion } from "../../engines/search/questions.ts";
import { searching } from "../../tools/families/query.ts";
import { type Findings, graphFindings, searchFindings } from "../../tools/query-answers.ts";
import { text, type View } from "../../tools/tool.ts";
import { defineRoute } from "./route.ts";

const CITATIONS = 8;

const ANSWER = z.object({
  query: z.string(),
  summary: z.string().describe("Put together from the findings, by no language model"),
  context: z.string().describe("The place, signature and doc comment of each citation"),
  citations: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      file: z.string(),
      line: z.int(),
      signature: z.string(),
      language: z.string(),
    }),
  ),
  total: z.int().describe("How many results there were before the cut"),
  weak: z.boolean().describe("Nothing matches well"),
  notes: z.array(z.string()),
});

function answerOf(query: string, findings: Findings, { graph }: View): z.input<typeof ANSWER> {
  const cited = findings.nodes.slice(0, CITATIONS);
  const passages = cited.map(({ key, file, line, qualifiedName, signature }) =>
    [`${file}:${line} ${qualifiedName}`, signature, graph.details(key).doc].filter(Boolean).join("\n"),
  );
  return {
    query,
    summary: findings.summary,
    context: passages.join("\n\n"),
    citations: cited.map(({ id, name, file, line, signature, language }) => ({
      id,
      name,
      file,
      line,
      signature,
      language,
    })),
    total: findings.results.options.total ?? cited.length,
    weak: findings.weak ?? false,
    notes: [...(findings.notes ?? [])],
  };
}

export const questionRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/qa",
  summary: `Answer a question from search or from the graph, with up to ${CITATIONS} citations`,
  query: z.object({ q: text(), project: text().optional() }),
  response: ANSWER,
  async handle({ query: { q, project } }, context) {
    const workspace = await context.indexed(project);
    const question = parseQuestion(q);
    const fromGraph =
      question &&
      (await context.snapshot(workspace, (view) => {
        const found = answerQuestion(view.graph, view.project.root, question);
        return found && answerOf(q, graphFindings(question, found, view, CITATIONS), view);
      }));
    if (fromGraph) return fromGraph;
    const { data } = await searching(workspace, q, { limit: CITATIONS }, context, (found, view) => ({
      summary: "",
      data: answerOf(q, searchFindings(found), view),
    }));
    if (question)
      data.notes.unshift(
        `No symbol or file is named ${JSON.stringify(question.subject)}, so this is a search by text.`,
      );
    return data;
  },
});
