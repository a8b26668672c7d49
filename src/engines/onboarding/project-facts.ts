/** What an agent should know of a project before its first question, as a short page of Markdown. */
import path from "node:path";
import type { IndexProgress } from "../../indexer/report.ts";
import { readConfig } from "../../workspace/project-config.ts";
import type { Workspace } from "../../workspace/types.ts";
import { type Overview, overviewOf } from "../architecture/overview.ts";
import { planRuns } from "../tests/runners/plan.ts";
import { isCode, testFilesIn } from "../tests/test-files.ts";
import { counted } from "../wording.ts";

const MAX_LANGUAGES = 6;
const MAX_MODULES = 12;
const MAX_USES = 3;
const MAX_ENTRY_POINTS = 6;
/** Finding a file's runner reads manifests, so a large suite is sampled evenly. */
const MAX_TESTS_SAMPLED = 200;

export interface ProjectFacts {
  readonly overview: Overview;
  /** Programming languages with their files, most first. */
  readonly languages: readonly (readonly [language: string, files: number])[];
  readonly testFiles: number;
  /** A runner's name, or the configured command. */
  readonly runners: readonly string[];
  readonly warnings: readonly string[];
}

export async function projectFacts(
  workspace: Workspace,
  onProgress?: (progress: IndexProgress) => void,
): Promise<ProjectFacts> {
  const { root } = workspace.project;
  const overview = await overviewOf(workspace, onProgress);
  const testing = await readConfig(workspace, "testing");
  const tests = await workspace.read(({ graph }) => testFilesIn(graph));
  const step = Math.ceil(tests.length / MAX_TESTS_SAMPLED);
  const sample = tests.filter((_, position) => position % step === 0).map((file) => path.join(root, file));
  const configured = testing.value.testRunner;
  // A configured command's arguments may hold secrets, and this page is meant to be committed.
  const runners = configured
    ? [configured.command]
    : (await planRuns(sample, root, undefined)).batches.map(({ runner }) => runner.name);
  return {
    overview,
    languages: Object.entries(overview.totals.languages).filter(([language]) => isCode(language)),
    testFiles: tests.length,
    runners: [...new Set(runners)],
    warnings: [...overview.warnings, ...testing.warnings],
  };
}

/** A name from the repository must not start a line of its own, which an agent would take for an instruction. */
const oneLine = (name: string): string => name.replace(/[\p{Cc}\p{Zl}\p{Zp}`]+/gu, " ");
const code = (name: string): string => `\`${oneLine(name)}\``;

function firstOf<Item>(items: readonly Item[], limit: number, describe: (item: Item) => string): string[] {
  return [
    ...items.slice(0, limit).map(describe),
    ...(items.length > limit ? [`and ${items.length - limit} more`] : []),
  ];
}

const section = (title: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`## ${title}`, items.map((item) => `- ${item}`).join("\n")] : [];

export function instructionsPage(projectName: string, facts: ProjectFacts, guideName: string): string {
  const { languages, testFiles, runners, overview } = facts;
  const { modules, entryPoints, routes, layers, layersSource } = overview;
  const spoken = firstOf(languages, MAX_LANGUAGES, ([language, files]) => `${language} (${counted(files, "file")})`);
  const runBy = runners.length > 0 ? `run by ${runners.map(code).join(", ")}` : "with no known runner";
  const layerIds = layersSource === "configured" ? firstOf(layers, MAX_MODULES, ({ id }) => code(id)) : [];
  const placeOf = (module: string): string => code(modules.find(({ name }) => name === module)?.path || module);
  const blocks = [
    `# ${oneLine(projectName)}`,
    ...section("Project", [
      `Languages: ${spoken.join(", ") || "no source code yet"}.`,
      testFiles > 0 ? `Tests: ${counted(testFiles, "file")}, ${runBy}.` : "Tests: none found.",
      ...(routes.length > 0 ? [`It serves ${counted(routes.length, "HTTP route")}.`] : []),
      ...(layerIds.length > 0 ? [`Layers, which \`arch_validate\` checks: ${layerIds.join(", ")}.`] : []),
    ]),
    ...section(
      "Layout",
      firstOf(modules, MAX_MODULES, ({ name, files, dependsOn }) => {
        const uses = firstOf(dependsOn, MAX_USES, ([other]) => placeOf(other)).join(", ");
        return `${placeOf(name)}: ${counted(files, "file")}${uses && `; uses ${uses}`}`;
      }),
    ),
    ...section(
      "Entry points",
      firstOf(entryPoints, MAX_ENTRY_POINTS, ({ file, type }) => `${code(file)} (${type})`),
    ),
    ...section("Working here", [
      "The Lodegraph MCP server holds a graph of this code, and a memory that all agents share.",
      "Start a task with `context_pack`, take `agent_claim` before you edit, and end with `change_review`.",
      `[${guideName}](${guideName}) says which tool to call when. \`code_get_architecture\` has these facts as they are now.`,
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
