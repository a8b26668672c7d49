import { z } from "zod";
import { didYouMean, nearestSpellings } from "../../engines/spelling.ts";
import { counted } from "../../engines/wording.ts";
import { type CheckedArguments, checkArguments, usageOf } from "../arguments.ts";
import { CATEGORIES, defineTool, text } from "../tool.ts";

export const listTools = defineTool({
  name: "tools_list",
  description: "List the tools by category.",
  manual: `Gives \`summary\` and \`categories\`, each with \`available[]\` and \`unavailable[]\` (tools that this connection does not
offer).`,
  category: "utility",
  readOnly: true,
  input: {},
  run: (_input, { registry, offered, reply }) => {
    const summary = `${counted(offered.length, "tool")} available.`;
    const namesIn = (category: string, available: boolean): string[] =>
      registry
        .filter((tool) => tool.category === category && offered.includes(tool) === available)
        .map(({ name }) => name);
    const categories = Object.fromEntries(
      CATEGORIES.map((name) => [name, { available: namesIn(name, true), unavailable: namesIn(name, false) }]),
    );
    return reply({ summary, data: { summary, categories } });
  },
});

export const validateContract = defineTool({
  name: "contract_validate",
  description: "Check a tool call's arguments without running it.",
  manual: `Gives \`tool\`, \`input\`, \`normalized\`, \`valid\`, \`errors[]\`, \`missingRequired[]\`, \`extraFields[]\` and \`warnings[]\`. An
invalid call is still \`ok: true\`, with \`valid: false\`.`,
  category: "utility",
  readOnly: true,
  input: { tool: text(), arguments: z.record(z.string(), z.unknown()).optional() },
  run: ({ tool: name, arguments: input = {} }, { offered, reply }) => {
    const tool = offered.find((candidate) => candidate.name === name);
    const unknown = `No tool named ${JSON.stringify(name)} is offered`;
    const checked: CheckedArguments = tool
      ? checkArguments(tool, input)
      : { normalized: input, errors: [unknown], missingRequired: [], extraFields: [], warnings: [] };
    const valid = checked.errors.length === 0;
    const names = offered.map((candidate) => candidate.name);
    const remedy = tool ? `Call ${usageOf(tool)}.` : `${didYouMean(nearestSpellings(name, names, 3))}See tools_list.`;
    return reply({
      summary: valid ? `The call of ${name} is valid.` : `The call is invalid: ${checked.errors.join("; ")}.`,
      hint: valid ? undefined : remedy,
      data: { tool: name, input, valid, ...checked },
    });
  },
});
