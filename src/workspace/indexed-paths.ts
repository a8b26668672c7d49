/** Judges files that are no longer on the disk, where discovery cannot meet them. */
import { IgnoreRules } from "../indexer/discovery/ignore-rules.ts";
import { isMinified, NEVER_ENTERED, skipReasonByName } from "../indexer/discovery/skips.ts";
import { languageOf, languageOfScript } from "../languages/index.ts";
import { isWithin } from "../model/paths.ts";
import type { Workspace } from "./types.ts";

/** Whether a file that git tracks, with this path and text, would be a node of the project's graph. */
export function indexedAmong({ project, settings }: Workspace): (path: string, text?: string) => boolean {
  const rules = new IgnoreRules(false).with("", settings.ignorePatterns.join("\n"));
  return (path, text = "") => {
    const names = path.split("/");
    const language = languageOf(path) ?? (names.at(-1)?.includes(".") ? undefined : languageOfScript(text));
    if (!language || !isWithin(path, project.sourceDir) || skipReasonByName(path) || isMinified(path, text))
      return false;
    const isShut = (name: string, at: number): boolean =>
      NEVER_ENTERED.has(name) || rules.ignores(names.slice(0, at + 1).join("/") + (at < names.length - 1 ? "/" : ""));
    return !names.some(isShut);
  };
}
