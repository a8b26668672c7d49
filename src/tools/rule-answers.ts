/** What the tools and the command that judge by layers share. */
import { type Layering, layersOf } from "../engines/architecture/layers.ts";
import type { Validation } from "../engines/architecture/rules.ts";
import { counted } from "../engines/wording.ts";
import { LodegraphError } from "../model/errors.ts";
import { foldersAround, isWithin } from "../model/paths.ts";
import { CONFIG_FILE, relativeTo } from "../workspace/locations.ts";
import { readConfig } from "../workspace/project-config.ts";
import type { Fitted } from "./budget.ts";
import type { Answer, Success } from "./envelope.ts";
import type { ToolContext, View } from "./tool.ts";

const MAX_PATHS_NAMED = 5;

export const INFERRED_HINT = `To have imports checked, set architecture.layers in ${CONFIG_FILE}.`;

export async function withLayers<Data>(
  context: ToolContext,
  answer: (layering: Layering, view: View) => Answer<Data>,
): Promise<Success<Fitted<Data>>> {
  const workspace = context.session.project(undefined, context.warn);
  const config = await readConfig(workspace, "architecture");
  return context.read(workspace, (view) => {
    const layering = layersOf(view.graph, config);
    for (const warning of layering.warnings) context.warn(warning);
    return answer(layering, view);
  });
}

/** Files and folders as a filter. None means all. */
export function chosenFiles(
  given: readonly string[],
  { graph, project }: View,
): { only: ((path: string) => boolean) | undefined; notes: string[] } {
  if (given.length === 0) return { only: undefined, notes: [] };
  const known = new Set(graph.inventory.files().flatMap(({ path }) => [path, ...foldersAround(path)]));
  const paths = given.map((path) => relativeTo(project.root, path));
  const unknown = given.filter((_, position) => paths[position] === undefined || !known.has(paths[position]));
  const named = `${unknown.slice(0, MAX_PATHS_NAMED).join(", ")}${unknown.length > MAX_PATHS_NAMED ? ", …" : ""}`;
  const note = `${counted(unknown.length, "path is", "paths are")} not in the index, and not checked: ${named}.`;
  if (unknown.length === given.length) {
    throw new LodegraphError("FILE_NOT_FOUND", note, "Give paths from the project's root, or leave files out.");
  }
  const chosen = new Set(paths);
  return {
    only: (path) => chosen.has(path) || foldersAround(path).some((folder) => chosen.has(folder)),
    notes: unknown.length > 0 ? [note] : [],
  };
}

/** The file or folder that a free text names, if it does. */
export function scopeOf(text: string, view: View): { within?: string; only?: ((path: string) => boolean) | undefined } {
  const within = relativeTo(view.project.root, text.replace(/\/\*\*$/, ""));
  const only = (path: string): boolean => isWithin(path, within ?? "");
  return within && view.graph.inventory.files().some(({ path }) => only(path)) ? { within, only } : {};
}

export function verdictOf(
  { errorCount, warningCount, filesChecked }: Validation,
  { source, layers }: Layering,
): string {
  const found = `${counted(errorCount, "error")} and ${counted(warningCount, "warning")} in ${counted(filesChecked, "file")}`;
  if (source === "inferred") return `${found}. No layers are configured, so no import was checked against any.`;
  return `${found}, by ${counted(layers.length, "layer")}.`;
}
