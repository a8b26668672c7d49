export interface IndexProgress {
  readonly phase: "waiting" | "discovering" | "parsing" | "linking" | "writing";
  /** Files, within the phase. */
  readonly done: number;
  readonly total: number;
}

export interface UpdateReport {
  readonly mode: "full" | "incremental";
  /** The index's latest transaction, which is an earlier one if nothing changed. */
  readonly txId: number;
  readonly txTimestamp: number;
  readonly durationMs: number;
  /** Files whose stamps were compared. */
  readonly filesChecked: number;
  /** Files added, edited or deleted. */
  readonly filesChanged: number;
  readonly filesRelinked: number;
  readonly nodesWritten: number;
  readonly edgesWritten: number;
}
