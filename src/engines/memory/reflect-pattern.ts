/** What the finders of patterns share. Each is a pure function of episodes, oldest first. */
import type { Episode } from "../../model/memory.ts";

export const DEFAULT_REFLECTED = 20;
export const HISTORY_PER_TYPE = 2000;
/** In the metadata of the DECISION that only logs a task's completion. */
export const COMPLETION_SOURCE = "task_update";
const QUOTE_LENGTH = 90;

export type PatternKind = "recurring-error" | "reworked-file" | "reversed-decision" | "flipping-test";

/** An episode, with the ids that its code has now. The pins come first, in order; then the entities without one. */
export interface Evidence extends Episode {
  readonly code: readonly string[];
  readonly files: readonly string[];
}

export interface Pattern {
  readonly kind: PatternKind;
  /** The same whenever this pattern is found. */
  readonly key: string;
  readonly content: string;
  /** A rule of thumb that grows with the evidence, not a measured probability. */
  readonly confidence: number;
  readonly evidence: readonly Evidence[];
  /** If the pattern is about one file, and not about all the code of its episodes. */
  readonly file?: string | undefined;
}

/** 0.6 for the least evidence that counts, and towards 0.95 with more. */
export function confidenceOf(count: number, least: number): number {
  return Math.round(95 - 35 * 0.7 ** (count - least)) / 100;
}

export function quoted(text: string): string {
  const characters = [
    ...text
      .slice(0, 10 * QUOTE_LENGTH)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return `"${characters.slice(0, QUOTE_LENGTH).join("")}${characters.length > QUOTE_LENGTH ? "…" : ""}"`;
}

/** A field of the metadata as text; `""` if it has none. */
export function metadataText({ metadata }: Episode, field: string): string {
  const value = metadata[field];
  if (Array.isArray(value)) return value.filter((line) => typeof line === "string").join("\n");
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}
