/** Puts documents into the passage store now, which the first search would otherwise do. */
import { PassagesLost } from "../../store/passages/store.ts";
import { pathsBehind, removeFile } from "../../store/passages/writer.ts";
import type { Workspace } from "../../workspace/types.ts";
import { passagesOf } from "../search/follow.ts";
import { documentsOf } from "./documents.ts";

/** Gives the number of documents that had to be read. With `again`, that is all of them. */
export async function indexDocuments(workspace: Workspace, { again }: { again: boolean }): Promise<number> {
  const passages = passagesOf(workspace);
  const attempt = async (): Promise<number> => {
    const { paths, hashes } = await workspace.read(({ graph }) => ({
      paths: new Set(documentsOf(graph).map(({ path }) => path)),
      hashes: graph.inventory.hashes(),
    }));
    if (paths.size === 0) return 0;
    const behind = await passages.store.write((store) => {
      for (const path of again ? paths : []) removeFile(store, path);
      return pathsBehind(store, hashes).filter((path) => paths.has(path));
    });
    await passages.readFiles(behind);
    return behind.length;
  };
  return attempt().catch((error) => (error instanceof PassagesLost ? attempt() : Promise.reject(error)));
}
