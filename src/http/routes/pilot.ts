/** Packing files into a budget, and the defaults for that. */
import { z } from "zod";
import { pilot } from "../../tools/families/pilot.ts";
import { text } from "../../tools/tool.ts";
import { PILOT_BUDGET, PRUNING_MODE, readPilotDefaults, savePilotDefaults } from "../../workspace/pilot-defaults.ts";
import { defineRoute } from "./route.ts";

const CONFIG = z.object({ pilotBudget: PILOT_BUDGET, pruningMode: PRUNING_MODE, includeTests: z.boolean() });
const TEXTS = z.array(z.string());

export const readPilotConfigRoute = defineRoute({
  method: "GET",
  path: "/api/codegraph/pilot-config",
  summary: "The pilot's saved settings",
  response: CONFIG,
  handle(_request, { session }) {
    const saved = readPilotDefaults(session.workspaces.settings.home);
    const { pilotBudget = 16_384, pruningMode = "semantic", includeTests = false } = saved;
    return { pilotBudget, pruningMode, includeTests };
  },
});

export const savePilotConfigRoute = defineRoute({
  method: "PUT",
  path: "/api/codegraph/pilot-config",
  summary: "Save any of the settings as the defaults of code_pilot",
  body: CONFIG.partial().strict(),
  response: z.object({ ok: z.literal(true) }),
  handle({ body }, { session }) {
    savePilotDefaults(session.workspaces.settings.home, body);
    return { ok: true as const };
  },
});

export const pilotRoute = defineRoute({
  method: "POST",
  path: "/api/codegraph/pilot",
  summary: "Pack pruned files into a token budget",
  body: z.object({
    project: text().optional(),
    maxTokens: PILOT_BUDGET.default(8000),
    includeImports: z.boolean().default(true),
    includeComments: z.boolean().default(false),
    includeTestFiles: z.boolean().optional().describe("As saved, or else false"),
    prunePrivateMembers: z.boolean().default(true),
    filePattern: text().optional().describe("Substring or glob"),
    excludePattern: text().optional().describe("The same, several joined by commas"),
  }),
  response: z.object({
    summary: z.string(),
    pruning: PRUNING_MODE,
    totalTokens: z.int(),
    budgetRemaining: z.int(),
    chunks: z.array(
      z.object({
        filePath: z.string(),
        language: z.string(),
        kind: z.enum(["full", "signature", "imports", "body", "pruned"]),
        tokens: z.int(),
        symbols: TEXTS,
        dependencies: TEXTS,
        removed: TEXTS.optional(),
        content: z.string(),
      }),
    ),
    excludedFiles: TEXTS,
    excludedCounts: z.record(z.string(), z.int()).describe("By reason"),
  }),
  async handle({ body }, { call, indexed }) {
    const { chunks, ...rest } = await call(pilot, {
      project_name: (await indexed(body.project)).project.name,
      max_tokens: body.maxTokens,
      include_imports: body.includeImports,
      include_comments: body.includeComments,
      include_test_files: body.includeTestFiles,
      prune_private: body.prunePrivateMembers,
      file_pattern: body.filePattern,
      exclude_pattern: body.excludePattern,
      include_prompt: false,
    });
    return { ...rest, chunks: chunks.map(({ file, ...chunk }) => ({ filePath: file, ...chunk })) };
  },
});
