import { z } from "zod";
import { CALL_EDGES, CALLER_EDGES } from "../../engines/links.ts";
import { openCallsIn, possibleCallers } from "../../engines/open-calls.ts";
import { isCallable, withContents } from "../../engines/structure.ts";
import { MAX_FRONTIER, type Reached, type Walk, walk } from "../../engines/walk.ts";
import { ranked } from "../budget.ts";
import { calleeRow, callerRow, describeCallees, describeCallers } from "../call-rows.ts";
import { describeSymbol, openCallRow, requireSymbol } from "../symbols.ts";
import { defineTool, PROJECT_ALIASES, PROJECT_INPUT, SYMBOL_FORMS, text } from "../tool.ts";

const NOT_WALKED: Walk = { reached: [], complete: true };

export const tracePath = defineTool({
  name: "code_trace_path",
  description: "Callers and callees of a symbol, nearest first, with each call's line.",
  manual: `Gives \`function\`, \`id\`, \`direction\`, \`total_results\`, \`complete\`, \`callers[]\` and \`callees[]\`
([rows](#callers-and-callees), with \`confidence\`), \`possible_callers[]\` and \`unresolved_calls[]\`. Part of a name will do
if it fits one symbol. With \`symbolId\`, \`max_depth\` defaults to 5. \`limit\` applies to each list.

A trace crosses [routes](routes.md) and [bridges](links.md), each marked by \`kind\`. A route is one step, between the
request and the handler. The callers of an environment variable or a key are its readers.

A class stands for its construction, and a file or folder for all that it holds. A walk goes on from the best
${MAX_FRONTIER} symbols of each level; if that leaves some out, \`complete\` is false, and counts beyond depth 1 are
lower bounds.`,
  category: "graph",
  readOnly: true,
  core: true,
  input: {
    function_name: text().describe(SYMBOL_FORMS),
    direction: z.enum(["both", "inbound", "outbound"]).default("both"),
    max_depth: z.number().int().min(1).max(5).default(3),
    limit: z.number().int().min(1).default(50),
    ...PROJECT_INPUT,
  },
  aliases: { function_name: ["symbolId"], max_depth: ["maxDepth"], ...PROJECT_ALIASES },
  defaultsFor: (given) => (given.symbolId ? { max_depth: 5 } : {}),
  run: ({ function_name, direction, max_depth: depth, limit, project_name }, context) =>
    context.read(context.session.project(project_name, context.warn), (view) => {
      const { graph } = view;
      const node = requireSymbol(function_name, view, context, { partial: true });
      const starts = isCallable(node) || node.label === "CodeClass" ? [node] : withContents(graph, node);
      const inbound = direction !== "outbound";
      const outbound = direction !== "inbound";
      const callers = inbound ? walk(graph, starts, { direction: "inbound", types: CALLER_EDGES, depth }) : NOT_WALKED;
      const callees = outbound ? walk(graph, starts, { direction: "outbound", types: CALL_EDGES, depth }) : NOT_WALKED;
      const possible = inbound ? possibleCallers(graph, view.source, starts) : [];
      const open = outbound ? openCallsIn(graph, starts) : [];
      const sentences = [
        ...(inbound ? [describeCallers(callers, possible.length, depth)] : []),
        ...(outbound ? [describeCallees(callees, open.length, depth)] : []),
      ];
      const confidenceOf = ({ confidence }: Reached): { confidence: string } => ({ confidence: confidence.toFixed(2) });
      const isType = !isCallable(node) && node.qualifiedName !== node.file && node.label !== "CodeRoute";
      return {
        summary: `${describeSymbol(node)}: ${sentences.join(". ")}.`,
        hint: isType ? "Only calls are traced. Its impact also lists subtypes and uses as a type." : undefined,
        data: {
          function: node.name,
          id: node.id,
          direction,
          total_results: callers.reached.length + callees.reached.length,
          complete: callers.complete && callees.complete,
          callers: ranked(callers.reached, (it) => ({ ...callerRow(it, view), ...confidenceOf(it) }), { limit }),
          callees: ranked(callees.reached, (it) => ({ ...calleeRow(it), ...confidenceOf(it) }), { limit, weight: 0.6 }),
          possible_callers: ranked(possible, (call) => openCallRow(call, view), { limit, weight: 0.3 }),
          unresolved_calls: ranked(open, (call) => openCallRow(call, view), { limit, weight: 0.1 }),
        },
      };
    }),
});
