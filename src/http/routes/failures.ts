/** How a route fails: a status, and `{error}` with a code and a hint. */
import { z } from "zod";
import { LodegraphError, messageOf } from "../../model/errors.ts";
import { fitToBudget, PROFILE_TOKENS } from "../../tools/budget.ts";
import { AmbiguityError } from "../../tools/envelope.ts";

export const CANDIDATE = z.object({ id: z.string(), label: z.string(), line: z.int() });

export const FAILURE = z
  .object({
    error: z.string(),
    code: z.string().optional(),
    hint: z.string().optional(),
    candidates: z.array(CANDIDATE).optional().describe("The first few symbols that an ambiguous name fits"),
  })
  .meta({ id: "Failure" });

const STATUSES: readonly [code: RegExp, status: number][] = [
  [/^(TOOL_NOT_ALLOWED|WORKSPACE_OUTSIDE_ROOTS)$/, 403],
  [/INVALID_INPUT$|^PATH_OUTSIDE_|^ELEMENT_(AMBIGUOUS|TOO_LARGE)$|^WORKSPACE_|^SOURCE_DIR_|^FILE_NOT_READABLE$/, 400],
  [/^(PROJECT|ELEMENT|TOOL)_NOT_FOUND$/, 404],
  [/^NEEDS_WORKING_TREE$/, 409],
  [/^(INDEX_NOT_READY|CACHE_DAMAGED|TEAM_SERVER_UNAVAILABLE|TOO_MANY_\w+)$/, 503],
];

export function failureResponse(error: unknown): Response {
  if (!(error instanceof LodegraphError)) return Response.json({ error: messageOf(error) }, { status: 500 });
  const { message, code, hint } = error;
  const status = STATUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 500;
  const candidates =
    error instanceof AmbiguityError ? fitToBudget(error.candidates, "", PROFILE_TOKENS.balanced).data : undefined;
  const body: z.input<typeof FAILURE> = { error: message, code, hint, candidates };
  return Response.json(body, { status, headers: status === 503 ? { "Retry-After": "2" } : {} });
}
