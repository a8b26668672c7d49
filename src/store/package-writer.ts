/** Keeps a node for the project and for each folder that holds a source file, and the edges down to the files. */
import { EDGE_TYPES, FILE_SLOT, LABELS, nodeId, STRATEGIES } from "../model/graph.ts";
import { hashText } from "../model/hash.ts";
import { fileNameOf, folderOf, foldersAround } from "../model/paths.ts";
import type { Statement } from "./sqlite.ts";

const PROJECT_ID = -1;
const SYNTAX = STRATEGIES.indexOf("syntax");
const INSERT_EDGE = `INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?, 0, ${SYNTAX})`;
const INSERT_NODE = "INSERT OR IGNORE INTO nodes VALUES (?, ?, ?, ?, ?, 0, 0, 0, '', '', '', '', 0, 0, 0)";

/** A 52-bit hash of the folder, so that finding a package needs no index. */
function packageId(folder: string): number {
  return folder === "" ? PROJECT_ID : -2 - ((hashText(folder, 1) >>> 12) * 2 ** 32 + (hashText(folder, 2) >>> 0));
}

/** The edge into a package or file has the id of that node. */
export class PackageWriter {
  private readonly sql: (sql: string) => Statement;

  constructor(sql: (sql: string) => Statement) {
    this.sql = sql;
  }

  addProject(): void {
    this.sql(INSERT_NODE).run(PROJECT_ID, LABELS.indexOf("CodeProject"), ".", ".", ".");
  }

  addFile(fileId: number, path: string): void {
    const file = nodeId(fileId, FILE_SLOT);
    this.sql(INSERT_EDGE).run(file, EDGE_TYPES.indexOf("CONTAINS_FILE"), packageId(folderOf(path)), file);
    for (const folder of foldersAround(path).slice(0, -1)) {
      const id = packageId(folder);
      const added = this.sql(INSERT_NODE).run(id, LABELS.indexOf("CodePackage"), fileNameOf(folder), folder, folder);
      if (added.changes === 0) return;
      this.sql(INSERT_EDGE).run(id, EDGE_TYPES.indexOf("CONTAINS_PACKAGE"), packageId(folderOf(folder)), id);
    }
  }

  removeFile(fileId: number, path: string): void {
    this.sql("DELETE FROM edges WHERE id = ?").run(nodeId(fileId, FILE_SLOT));
    for (const folder of foldersAround(path).slice(0, -1)) {
      const id = packageId(folder);
      if (this.sql("SELECT 1 FROM edges WHERE source = ? LIMIT 1").get(id)) return;
      this.sql("DELETE FROM edges WHERE id = ?").run(id);
      this.sql("DELETE FROM nodes WHERE id = ?").run(id);
    }
  }
}
