/** The lines of an export. This is a stored format. A field that is not named here is carried along as it is. */
import { z } from "zod";
import { LodegraphError, messageOf } from "../../model/errors.ts";
import { LABELS } from "../../model/graph.ts";
import type { Claim, Episode, Feature, Task } from "../../model/memory.ts";
import { CLAIM_ENDS, CLAIM_TYPES, EPISODE_TYPES, OUTCOMES, STATUSES } from "../../model/memory.ts";

export const HEADER = { kind: "lodegraph-memory", format: 1 } as const;

export type MemoryLine =
  | typeof HEADER
  | ({ readonly kind: "episode" } & Episode)
  | ({ readonly kind: "claim" } & Claim)
  | ({ readonly kind: "task" } & Task)
  | ({ readonly kind: "feature" } & Feature)
  /** Shows that the file was not cut short. */
  | { readonly kind: "end"; readonly sensitiveLeftOut?: number | undefined };

/** Of a Date. */
const TIME_LIMIT = 8.64e15;
/** Far more than a tool accepts, and far less than the stack bears. */
const MAX_NESTING = 64;
const [id, text, texts] = [z.string().min(1), z.string(), z.array(z.string())];
const time = z.number().int().min(-TIME_LIMIT).max(TIME_LIMIT);
const author = { id, agentId: text, sessionId: text, taskId: text.optional() };
const trace = z.looseObject({
  name: text,
  label: z.enum(LABELS),
  sketch: text,
  form: text,
  shape: z.tuple([z.number(), z.number(), z.number()]),
  others: z.array(z.number()),
  isCrowded: z.boolean().optional(),
});
const work = {
  id,
  name: text,
  description: text.optional(),
  status: z.enum(STATUSES),
  createdAt: time,
  updatedAt: time,
  startedAt: time.optional(),
  completedAt: time.optional(),
};

const LINE: z.ZodType<MemoryLine> = z.discriminatedUnion("kind", [
  z.looseObject({ kind: z.literal(HEADER.kind), format: z.literal(HEADER.format) }),
  z.looseObject({ kind: z.literal("end"), sensitiveLeftOut: z.number().optional() }),
  z.looseObject({
    kind: z.literal("episode"),
    ...author,
    type: z.enum(EPISODE_TYPES),
    content: text,
    timestamp: time,
    outcome: z.enum(OUTCOMES).optional(),
    entities: texts,
    metadata: z.record(text, z.unknown()),
    sensitive: z.boolean(),
    pins: z.array(z.looseObject({ entity: text, id, hash: text, trace: trace.optional() })),
    branch: text.optional(),
  }),
  z.looseObject({
    kind: z.literal("claim"),
    ...author,
    claimType: z.enum(CLAIM_TYPES),
    targetId: text,
    target: z.looseObject({
      kind: z.enum(["code", "task", "feature", "name"]),
      id,
      owners: texts.optional(),
      parts: texts.optional(),
      byName: z.boolean().optional(),
    }),
    intent: text,
    worktree: text,
    host: text.optional(),
    targetVersionSHA: text,
    filesHash: text.optional(),
    validFrom: time,
    renewedAt: time,
    expiresAt: time,
    validTo: time.optional(),
    invalidationReason: z.enum(CLAIM_ENDS).optional(),
    outcome: text.optional(),
  }),
  z.looseObject({
    kind: z.literal("task"),
    ...work,
    featureId: text.optional(),
    assignee: text.optional(),
    dueDate: time.optional(),
    blockedBy: texts,
    notes: text.optional(),
  }),
  z.looseObject({
    kind: z.literal("feature"),
    ...work,
    priority: text.optional(),
    files: texts,
    inherits: z.array(z.enum(["name", "status"])).optional(),
  }),
]);

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => isDeeperThan(levels - 1, part));
}

/** The record as it was written, or what is wrong with it. Throws at the header of a newer format. */
export function parseLine(line: string): MemoryLine | string {
  let value: { kind?: unknown; format?: unknown } | null;
  try {
    value = JSON.parse(line);
  } catch (error) {
    return `it is not JSON (${messageOf(error)})`;
  }
  if (value?.kind === HEADER.kind && Number(value.format) > HEADER.format) {
    throw new LodegraphError(
      "EXPORT_TOO_NEW",
      `The export was written by a newer Lodegraph (format ${value.format}; this one reads ${HEADER.format}).`,
      "Upgrade Lodegraph.",
    );
  }
  if (isDeeperThan(MAX_NESTING, value)) return `it is nested more than ${MAX_NESTING} deep`;
  const issue = LINE.safeParse(value).error?.issues[0];
  return issue ? `${issue.path.join(".") || "the record"}: ${issue.message}` : (value as MemoryLine);
}
