/** Builds an index as it was after an earlier transaction: a copy of the present one, updated with the old files. */
import { mkdirSync } from "node:fs";
import { languageById } from "../languages/index.ts";
import { LodegraphError } from "../model/errors.ts";
import { IndexFolder } from "../store/index-folder.ts";
import { INDEX_VERSION } from "../store/index-version.ts";
import { IndexWriter } from "../store/index-writer.ts";
import { keptRecordOf } from "../store/kept-file.ts";
import { applyPlan } from "./apply.ts";
import { ParserPool } from "./parsing/parser-pool.ts";
import type { Plan } from "./plan.ts";
import { NO_STAMP } from "./stamps.ts";

export const AS_OF_OUT_OF_RANGE = "AS_OF_OUT_OF_RANGE";

export interface PastJob {
  readonly root: string;
  /** The data folder that holds the present index, and the empty one that is to hold the past. */
  readonly home: string;
  readonly pastHome: string;
  readonly tx: number;
  readonly parseTimeoutMs: number;
}

export async function buildPastIndex({ root, home, pastHome, tx, parseTimeoutMs }: PastJob): Promise<void> {
  const present = new IndexFolder(home, root).current();
  if (present === undefined) throw lost("the index was deleted");
  const folder = new IndexFolder(pastHome, root);
  mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  const draft = folder.newDraft();
  const writer = IndexWriter.copiedDraft(draft, present);
  const pool = new ParserPool({ timeoutMs: parseTimeoutMs });
  try {
    const { files, links } = writer.begin(writer.scope ?? "", { undoable: false });
    const history = writer.history();
    if (tx < history.oldest()) throw lost("later updates have just pushed it out");
    const plan: Plan = { checked: 0, changed: [], touched: [], removed: [] };
    for (const replacement of history.replacedAfter(tx)) {
      const { path } = replacement;
      const [stored, kept] = [files.file(path), history.before(replacement)];
      if (!kept) {
        if (stored) plan.removed.push(stored);
      } else if (kept.hash !== stored?.hash || kept.language !== stored.language) {
        if (kept.form === "record" && keptRecordOf(kept).indexVersion !== INDEX_VERSION) {
          throw lost(`another version of Lodegraph read ${path}, and the text of settings is not kept`);
        }
        const language = kept.language === null ? undefined : languageById(kept.language);
        plan.changed.push({ found: { path, stamp: NO_STAMP, size: kept.bytes.length, language }, stored, kept });
      }
    }
    await applyPlan(plan, { root, maxFileBytes: 0, pool, files, links, onProgress: () => {} });
    writer.journal.forgetAfter(tx);
    writer.commitDraft();
  } finally {
    writer.close();
    await pool.close();
  }
  folder.publish(draft);
}

function lost(cause: string): LodegraphError {
  return new LodegraphError(AS_OF_OUT_OF_RANGE, `That state cannot be restored: ${cause}.`, "Give a later asOf.");
}
