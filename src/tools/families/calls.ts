import { z } from "zod";
import { unusedFunctionsIn } from "../../engines/dead-code.ts";
import { CALL_EDGES, CALLER_EDGES, type Direction, STRUCTURAL_EDGES } from "../../engines/links.ts";
import { openCallsIn, possibleCallers } from "../../engines/open-calls.ts";
import { isCallable, withContents } from "../../engines/structure.ts";
import { MAX_FRONTIER, type Reached, type Walk, walk } from "../../engines/walk.ts";
import { counted } from "../../engines/wording.ts";
import { ranked } from "../budget.ts";
import { calleeRow, callerRow, caveatsOf, describeCallees, describeCallers, direct } from "../call-rows.ts";
import { describeSymbol, namesOf, openCallRow, requireSymbol } from "../symbols.ts";
import { defineTool, PROJECT_ALIASES, PROJECT_INPUT, SYMBOL_FORMS, text } from "../tool.ts";

const NOT_WALKED: Walk = { reached: [], complete: true };
const IMPACT_DEPTH = 3;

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

export const analyzeImpact = defineTool({
  name: "code_analyze_impact",
  description: "What a change to a symbol or file may break: callers, subtypes and users, 3 levels deep.",
  manual: `Gives \`symbol\`, \`id\`, \`complexity\` and \`impact_summary\` (\`direct_callers\`, \`total_callers\`, \`direct_callees\`,
\`total_callees\`, \`blast_radius\`, \`possible_callers\`, \`other_dependents\`, \`files\`, \`complete\`). A class, file or folder
stands for all that it holds. \`limit\` applies to each list.

| List | Holds |
|---|---|
| \`callers[]\`, \`callees[]\` | The direct ones, as [rows](#callers-and-callees) with \`label\` |
| \`possible_callers[]\` | Unresolved calls of the same name |
| \`transitive_dependents[]\` | At depth 1, overrides, subtypes, importers and uses as a type, each with its \`kind\`; then callers of callers |
| \`potential_dead_code[]\` | Unexported functions in the symbol's file that nothing is known to use |`,
  category: "graph",
  readOnly: true,
  core: true,
  input: { symbol_name: text().describe(SYMBOL_FORMS), limit: z.number().int().min(1).optional(), ...PROJECT_INPUT },
  aliases: { symbol_name: ["symbolId"], ...PROJECT_ALIASES },
  run: ({ symbol_name, limit, project_name }, context) =>
    context.read(context.session.project(project_name, context.warn), (view) => {
      const { graph } = view;
      const node = requireSymbol(symbol_name, view, context);
      const starts = isCallable(node) ? [node] : withContents(graph, node);
      const calls = (direction: Direction): Walk =>
        walk(graph, starts, {
          direction,
          types: direction === "inbound" ? CALLER_EDGES : CALL_EDGES,
          depth: IMPACT_DEPTH,
        });
      const callers = calls("inbound");
      const callees = calls("outbound");
      const directCallers = direct(callers);
      const directCallees = direct(callees);
      const calling = new Set(directCallers.map((it) => it.node.key));
      const others = walk(graph, starts, { direction: "inbound", types: STRUCTURAL_EDGES, depth: 1 }).reached.filter(
        (it) => !calling.has(it.node.key),
      );
      const listed = new Set(others.map((it) => it.node.key));
      const dependents = [...others, ...callers.reached.filter((it) => it.depth > 1 && !listed.has(it.node.key))];
      const possible = possibleCallers(graph, view.source, starts);
      const files = new Set([...callers.reached, ...others].map((it) => it.node.file)).size;
      const sentences = [
        describeCallers(callers, possible.length, IMPACT_DEPTH),
        ...(others.length > 0 ? [counted(others.length, "other dependent")] : []),
        ...(files > 0 ? [`A change reaches ${callers.complete ? "" : "at least "}${counted(files, "file")}`] : []),
      ];
      return {
        summary: `${describeSymbol(node)}: ${sentences.join(". ")}.`,
        data: {
          symbol: node.name,
          id: node.id,
          complexity: node.complexity,
          impact_summary: {
            direct_callers: directCallers.length,
            total_callers: callers.reached.length,
            direct_callees: directCallees.length,
            total_callees: callees.reached.length,
            blast_radius: callers.reached.length + callees.reached.length,
            possible_callers: possible.length,
            other_dependents: others.length,
            files,
            complete: callers.complete && callees.complete,
          },
          callers: ranked(directCallers, (it) => ({ ...callerRow(it, view), label: it.node.label }), { limit }),
          transitive_dependents: ranked(
            dependents,
            (it) => ({
              ...namesOf(it.node),
              file: it.node.file,
              line: it.link.line,
              depth: it.depth,
              ...caveatsOf(it),
            }),
            { limit, weight: 0.6 },
          ),
          possible_callers: ranked(possible, (call) => openCallRow(call, view), { limit, weight: 0.3 }),
          callees: ranked(directCallees, (it) => ({ ...calleeRow(it), label: it.node.label }), { limit, weight: 0.2 }),
          potential_dead_code: ranked(
            unusedFunctionsIn(graph, node.file),
            (unused) => ({ ...namesOf(unused), file: unused.file, line: unused.line, complexity: unused.complexity }),
            { limit, weight: 0.1 },
          ),
        },
      };
    }),
});
