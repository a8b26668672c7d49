/** `index`, `status` and `export`. They load neither the tools nor the MCP SDK, so that they start fast. */
import path from "node:path";
import { exportRows } from "../engines/export.ts";
import { describeProblem, type IndexSummary, summarizeIndex } from "../engines/index-summary.ts";
import { counted } from "../engines/wording.ts";
import type { Workspace } from "../workspace/types.ts";
import { createWorkspaces } from "../workspace/workspaces.ts";
import { printJson, printJsonLines, printLines } from "./output.ts";
import { withProgressBar } from "./progress.ts";

async function withWorkspace(folder: string | undefined, job: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspaces = createWorkspaces({ serving: false });
  try {
    await job(workspaces.open(path.resolve(folder ?? "."), { named: folder !== undefined }));
  } finally {
    await workspaces.close();
  }
}

function describeSize({ fileCount, nodeCount, edgeCount }: IndexSummary): string {
  return `${counted(fileCount, "file")}, ${counted(nodeCount, "node")}, ${counted(edgeCount, "edge")}`;
}

export function index(folder: string | undefined, options: { force?: boolean; json?: boolean }): Promise<void> {
  return withWorkspace(folder, async (workspace) => {
    const report = await withProgressBar((onProgress) => workspace.update({ force: options.force, onProgress }));
    const summary = await workspace.read(({ graph }) => summarizeIndex(graph));
    if (options.json) return printJson({ project: workspace.project.name, ...summary, ...report });
    printLines([`Indexed ${workspace.project.name}: ${describeSize(summary)}`, ...summary.errorSample]);
  });
}

export function status(folder: string | undefined): Promise<void> {
  return withWorkspace(folder, (workspace) =>
    workspace.read(({ graph }) =>
      printLines([describeSize(summarizeIndex(graph)), ...graph.inventory.problems().map(describeProblem)]),
    ),
  );
}

export function exportGraph(folder: string | undefined): Promise<void> {
  return withWorkspace(folder, (workspace) => workspace.read(({ graph }) => printJsonLines(exportRows(graph))));
}
