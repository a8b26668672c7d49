/** Writes a file's nodes and their search text. */
import { FIRST_DERIVED_SLOT, nodeId } from "../model/graph.ts";
import { BulkInsert } from "./bulk-insert.ts";
import { type NodeRow, searchWordsOf } from "./file-record.ts";
import type { Database, Statement } from "./sqlite.ts";

const NODE_COLUMNS = 15;
/** Deleting by rowid alone would leave the row in BM25's totals, so scores would depend on past edits. */
const DELETE_TEXT = `INSERT INTO node_text (node_text, rowid, name, context, signature, doc)
  VALUES ('delete', CAST(? AS INTEGER), ?, ?, ?, ?)`;

interface StoredText {
  readonly id: number;
  readonly name: string;
  readonly qualifiedName: string;
  readonly signature: string;
  readonly doc: string;
}

export class NodeWriter {
  private readonly sql: (sql: string) => Statement;
  private readonly nodes: BulkInsert;
  private readonly texts: BulkInsert;

  constructor(db: Database, sql: (sql: string) => Statement) {
    this.sql = sql;
    this.nodes = new BulkInsert(db, "nodes", NODE_COLUMNS);
    this.texts = new BulkInsert(db, "node_text (rowid, name, context, signature, doc)", 5);
  }

  add(fileId: number, rows: readonly NodeRow[], keptTexts?: ReadonlySet<number>): void {
    for (const [nameText, contextText, slot, ...columns] of rows) {
      const id = nodeId(fileId, slot);
      this.nodes.add(id, ...columns);
      if (!keptTexts?.has(id)) this.texts.add(id, nameText, contextText, columns[7], columns[8]);
    }
  }

  /** Search text is the costly part, and an edit leaves most of it as it was. */
  replace(fileId: number, rows: readonly NodeRow[], part: "own" | "derived" = "own"): void {
    const border = nodeId(fileId, FIRST_DERIVED_SLOT);
    const range = part === "own" ? [nodeId(fileId, 0), border] : [border, nodeId(fileId + 1, 0)];
    const rowsById = new Map(rows.map((row) => [nodeId(fileId, row[2]), row]));
    const stored = this.sql(
      "SELECT id, name, qualified_name AS qualifiedName, signature, doc FROM nodes WHERE id >= ? AND id < ?",
    ).all(...range) as StoredText[];
    const keptTexts = new Set<number>();
    for (const text of stored) {
      if (hasText(rowsById.get(text.id), text)) keptTexts.add(text.id);
      else this.sql(DELETE_TEXT).run(text.id, ...searchWordsOf(text), text.signature, text.doc);
    }
    this.sql("DELETE FROM nodes WHERE id >= ? AND id < ?").run(...range);
    this.add(fileId, rows, keptTexts);
  }

  flush(): void {
    this.nodes.flush();
    this.texts.flush();
  }
}

function hasText(row: NodeRow | undefined, text: StoredText): boolean {
  if (!row) return false;
  const [, , , , name, , qualifiedName, , , , signature, doc] = row;
  return name === text.name && qualifiedName === text.qualifiedName && signature === text.signature && doc === text.doc;
}
