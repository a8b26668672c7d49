import { z } from "zod";
import { unusedFunctionsIn } from "../../engines/dead-code.ts";
import { DEFAULT_IMPACT_DEPTH, impactOf, MAX_IMPACT_DEPTH } from "../../engines/impact/impact.ts";
import { CALL_EDGES } from "../../engines/links.ts";
import { possibleCallers } from "../../engines/open-calls.ts";
import { isCallable, withContents } from "../../engines/structure.ts";
import { walk } from "../../engines/walk.ts";
import { ranked } from "../budget.ts";
import { calleeRow, callerRow, describeCallers, direct } from "../call-rows.ts";
import { dependentRow, describeReach, outsideTests, routeRow } from "../impact-rows.ts";
import { describeSymbol, namesOf, openCallRow, requireSymbol } from "../symbols.ts";
import { defineTool, PROJECT_ALIASES, PROJECT_INPUT, SYMBOL_FORMS, text } from "../tool.ts";

const DEPTH = z.number().int().min(1).max(MAX_IMPACT_DEPTH).default(DEFAULT_IMPACT_DEPTH);

export const analyzeImpact = defineTool({
  name: "code_analyze_impact",
  description: "What a change to a symbol may break: dependents with the path to each, routes, tests to run.",
  manual: `Gives \`symbol\`, \`id\`, \`complexity\` and \`impact_summary\` (\`direct_callers\`, \`total_callers\`, \`direct_callees\`,
\`total_callees\`, \`blast_radius\`, \`possible_callers\`, \`other_dependents\`, \`certain\`, \`possible\`, \`files\`, \`routes\`,
\`tests\`, \`complete\`). A class, file or folder stands for all that it holds. \`limit\` applies to each list.
[Impact](impact.md) has the rules.

| List | Holds |
|---|---|
| \`callers[]\`, \`callees[]\` | The direct ones, as [rows](#callers-and-callees) with \`label\` |
| \`transitive_dependents[]\` | All other dependents, each with its \`kind\` and \`path\`. The certain come first; the rest are marked \`possible\`, as callers are |
| \`possible_callers[]\` | Unresolved calls of the same name |
| \`routes[]\` | \`{route, file, line, path, possible}\` |
| \`tests[]\` | The test files to run, nearest first |
| \`potential_dead_code[]\` | Unexported functions in the symbol's file that nothing is known to use |`,
  category: "graph",
  readOnly: true,
  core: true,
  input: {
    symbol_name: text().describe(SYMBOL_FORMS),
    depth: DEPTH,
    limit: z.number().int().min(1).optional(),
    ...PROJECT_INPUT,
  },
  aliases: { symbol_name: ["symbolId"], ...PROJECT_ALIASES },
  run: ({ symbol_name, depth, limit, project_name }, context) =>
    context.read(context.session.project(project_name, context.warn), (view) => {
      const { graph } = view;
      const node = requireSymbol(symbol_name, view, context);
      const changed = isCallable(node) ? [node] : withContents(graph, node);
      const impact = impactOf(graph, changed, depth);
      const { dependents, routes } = impact;
      const callers = impact.callers();
      const callees = walk(graph, changed, { direction: "outbound", types: CALL_EDGES, depth });
      const directCallees = direct(callees);
      const calling = new Set(callers.direct.map(({ key }) => key));
      const others = dependents.filter(({ key }) => !calling.has(key));
      const open = possibleCallers(graph, view.source, changed);
      const files = new Set([...dependents, ...callers.direct].map(({ file }) => file)).size;
      const certain = dependents.filter((it) => it.certain).length;
      const firstStep = describeCallers({ reached: callers.direct, complete: true }, open.length, 1);
      return {
        summary: `${describeSymbol(node)}: ${firstStep}. ${describeReach(impact, files)}.`,
        data: {
          symbol: node.name,
          id: node.id,
          complexity: node.complexity,
          impact_summary: {
            direct_callers: callers.direct.length,
            total_callers: callers.walk.reached.length,
            direct_callees: directCallees.length,
            total_callees: callees.reached.length,
            blast_radius: callers.walk.reached.length + callees.reached.length,
            possible_callers: open.length,
            other_dependents: others.filter((it) => it.depth === 1).length,
            certain,
            possible: dependents.length - certain,
            files,
            routes: routes.length,
            complete: impact.complete && callers.walk.complete && callees.complete,
          },
          callers: ranked(
            callers.direct,
            (it) => ({ ...callerRow(it, view), label: it.node.label, possible: it.certain ? undefined : true }),
            { limit, lesserFrom: outsideTests(callers.direct) },
          ),
          transitive_dependents: ranked(others, (it) => dependentRow(it, node), {
            limit,
            weight: 0.8,
            lesserFrom: outsideTests(others),
          }),
          routes: ranked(routes, routeRow, { limit, weight: 0.5 }),
          possible_callers: ranked(open, (call) => openCallRow(call, view), { limit, weight: 0.25 }),
          callees: ranked(directCallees, (it) => ({ ...calleeRow(it), label: it.node.label }), { limit, weight: 0.1 }),
          potential_dead_code: ranked(
            unusedFunctionsIn(graph, node.file),
            (unused) => ({ ...namesOf(unused), file: unused.file, line: unused.line, complexity: unused.complexity }),
            { limit, weight: 0.05 },
          ),
        },
      };
    }),
});
