/** A repository that gains or changes its remote has another name in its team, and so another memory. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { memoryPath } from "../../store/memory/sqlite-memory.ts";
import type { Workspace } from "../../workspace/types.ts";
import { consult } from "../memory/consult.ts";

/** Keeps the name that this machine last used, and tells of it while the memory under a new one is empty. */
export async function formerNameNotes(workspace: Workspace): Promise<string[]> {
  const [id, name, memory] = [workspace.localRepositoryId(), workspace.repositoryId(), workspace.memory()];
  if (id === undefined) return [];
  const file = path.join(path.dirname(memoryPath(workspace.settings.home, id)), "team-name.txt");
  const former = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (former === name) return [];
  if (former && (await consult(memory, workspace.settings, () => memory.revision())) === 0) {
    return [
      `This repository's name in the team was ${former}, and the memory of ${name} is empty. ` +
        "To keep the earlier one, set git's `lodegraph.repository` to the earlier name.",
    ];
  }
  writeFileSync(file, name);
  return [];
}
