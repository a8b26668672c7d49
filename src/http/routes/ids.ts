import { createHash } from "node:crypto";

/**
 * A positive number for a project's root or a node's id, the same in every process. The index's own integers depend
 * on timing. Its 48 bits are exact in JavaScript.
 */
export function numberOf(text: string): number {
  return createHash("sha256").update(text).digest().readUIntBE(0, 6) + 1;
}
