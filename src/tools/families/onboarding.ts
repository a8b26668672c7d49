import { z } from "zod";
import {
  agentGuide,
  GUIDE_NAME,
  GUIDE_PATH,
  INSTRUCTIONS_PATH,
  writeInstructions,
} from "../../engines/onboarding/instruction-files.ts";
import { LodegraphError } from "../../model/errors.ts";
import { requireWorkingTree } from "../../workspace/published/names.ts";
import type { Workspace } from "../../workspace/types.ts";
import type { Success } from "../envelope.ts";
import { defineTool, type ToolContext, text } from "../tool.ts";
import { rebuild, WORKSPACE_ALIASES, WORKSPACE_INPUT } from "./projects.ts";

interface Step {
  readonly step: string;
  readonly status: "ok" | "queued" | "created" | "skipped" | "failed";
  readonly detail: string;
}

async function draft(workspace: Workspace, projectName: string, context: ToolContext) {
  const { instructionsPage, projectFacts } = await import("../../engines/onboarding/project-facts.ts");
  const facts = await projectFacts(workspace, context.onProgress);
  for (const warning of facts.warnings) context.warn(warning);
  return {
    content: instructionsPage(projectName, facts, GUIDE_NAME),
    stackDetected: [...facts.languages.map(([language]) => language), ...facts.runners],
    staleReason: facts.overview.staleReason,
  };
}

function describeWrites({ instructions, guide }: ReturnType<typeof writeInstructions>): string {
  const verbs = { created: "Wrote", overwritten: "Replaced", kept: "Kept the existing" };
  return `${verbs[instructions]} ${INSTRUCTIONS_PATH}. ${verbs[guide]} ${GUIDE_PATH}.`;
}

export const setupInstructions = defineTool({
  name: "setup_copilot_instructions",
  description: "Write the project's facts and a tool guide for agents into .github/.",
  manual: `Writes \`${INSTRUCTIONS_PATH}\` (languages, layout, entry points and test runners, from the graph) and
\`${GUIDE_PATH}\` (the [runbook](agents.md)) in \`targetPath\`, by default the session's project. Gives \`status\`
(\`created\`, or \`copilot_instructions_skipped\` if the first was kept), \`targetPath\`, \`path\` and \`agentGuidePath\` (from
there), \`projectName\`, \`stackDetected[]\`, \`overwritten\` and \`agentGuideStatus\` (\`created\`, \`overwritten\` or \`kept\`).
\`dryRun\` writes nothing, and gives \`dryRun\`, \`targetPath\`, \`content\` and \`agentGuideContent\`.

Each file that exists is kept unless \`overwrite\` is set. Nothing is written through a symbolic link: a linked \`.github\`, or
a linked file to overwrite, is \`SETUP_PATH_REFUSED\`. Other errors: \`WORKSPACE_NOT_FOUND\`, \`SETUP_WRITE_FAILED\`.`,
  category: "setup",
  readOnly: false,
  destructive: true,
  input: {
    targetPath: text().optional(),
    projectName: text().optional(),
    dryRun: z.boolean().default(false),
    overwrite: z.boolean().default(false),
  },
  run: ({ targetPath, dryRun, overwrite, ...input }, context) => {
    const setUp = async (workspace: Workspace): Promise<Success<object>> => {
      const root = requireWorkingTree(workspace.project, "Writing instructions");
      const { name } = workspace.project;
      const projectName = input.projectName ?? name;
      const { content, stackDetected, staleReason } = await draft(workspace, projectName, context);
      const common = { targetPath: root, projectName, stackDetected };
      if (dryRun) {
        const data = { dryRun, ...common, content, agentGuideContent: agentGuide() };
        return context.reply({ summary: "A dry run: nothing was written.", data }, staleReason);
      }
      const written = writeInstructions(root, content, { overwrite });
      const data = {
        status: written.instructions === "kept" ? "copilot_instructions_skipped" : "created",
        ...common,
        path: INSTRUCTIONS_PATH,
        agentGuidePath: GUIDE_PATH,
        overwritten: written.instructions === "overwritten",
        agentGuideStatus: written.guide,
      };
      const hint = Object.values(written).includes("kept")
        ? "overwrite replaces both files, and dryRun shows what they would hold."
        : undefined;
      return context.reply({ summary: describeWrites(written), data, hint }, staleReason);
    };
    return targetPath === undefined ? setUp(context.session.active) : context.session.visit(targetPath, setUp);
  },
});

/** The project is usable without its instructions, so a failure here is that of one step. */
async function instructionsStep(workspace: Workspace, context: ToolContext): Promise<Omit<Step, "step">> {
  const { root, name } = workspace.project;
  try {
    const written = writeInstructions(root, (await draft(workspace, name, context)).content, { overwrite: false });
    return { status: written.instructions === "kept" ? "skipped" : "created", detail: describeWrites(written) };
  } catch (error) {
    if (!(error instanceof LodegraphError)) throw error;
    return { status: "failed", detail: `${error.message} ${error.hint}` };
  }
}

export const initProject = defineTool({
  name: "init_project_setup",
  description: "Switch to a folder, index it, and write agent instructions into .github/ if absent.",
  manual: `Does the work of \`graph_set_workspace\`, \`graph_rebuild\` and \`setup_copilot_instructions\`, and replaces no file. Gives
\`projectId\`, \`workspaceRoot\`, \`sourceDir\`, \`nextAction\` and \`steps[]\` of \`{step, status, detail}\`. A status is \`ok\`, \`queued\`,
\`created\`, \`skipped\` or \`failed\`. The instructions come from the graph, so they are skipped if the rebuild is queued.
Errors: \`WORKSPACE_NOT_FOUND\`, \`SOURCE_DIR_NOT_FOUND\`.`,
  category: "setup",
  readOnly: false,
  input: {
    ...WORKSPACE_INPUT,
    workspaceRoot: text(),
    rebuildMode: rebuild.input.mode,
    withDocs: z.boolean().default(true),
  },
  aliases: WORKSPACE_ALIASES,
  run: async ({ rebuildMode: mode, withDocs: indexDocs, ...place }, context) => {
    const rebuilt = await rebuild.run({ ...place, mode, indexDocs, verbose: false }, context);
    const workspace = context.session.active;
    const { name, root, sourceDir } = workspace.project;
    const isQueued = rebuilt.data.status === "QUEUED";
    const instructions: Omit<Step, "step"> = isQueued
      ? { status: "skipped", detail: "The instructions come from the index, which is not whole yet." }
      : await instructionsStep(workspace, context);
    const steps: Step[] = [
      { step: "graph_set_workspace", status: "ok", detail: `The session's project is ${name}.` },
      { step: "graph_rebuild", status: isQueued ? "queued" : "ok", detail: rebuilt.summary },
      { step: "setup_copilot_instructions", ...instructions },
    ];
    const nextAction = isQueued
      ? "Poll graph_health until its status is ok, then call setup_copilot_instructions."
      : "Call context_pack with your task, or code_get_architecture for a first look.";
    return context.reply({
      summary: `${rebuilt.summary} ${instructions.detail}`,
      data: { projectId: name, workspaceRoot: root, sourceDir: sourceDir || ".", steps, nextAction },
    });
  },
});
