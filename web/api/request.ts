/** Every request of the page goes through here. */
import type { z } from "zod";
import type { Route } from "../../src/http/routes/route.ts";
import type { Profile } from "../../src/tools/budget.ts";
import type { Candidate, Envelope, Success } from "../../src/tools/envelope.ts";
import type { DataOf, Tool } from "../../src/tools/tool.ts";
import { token, tokenNeeded } from "./token.ts";

export class ApiError extends Error {
  /** The server's error code, or else `HTTP_404` and the like, or `UNREACHABLE`. */
  readonly code: string;
  readonly hint: string | undefined;
  /** What an ambiguous name may have meant. */
  readonly candidates: readonly Candidate[] | undefined;

  constructor(code: string, message: string, hint?: string, candidates?: readonly Candidate[]) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.candidates = candidates;
  }

  /** Whether a project's folder is gone or refused. */
  get isAboutFolder(): boolean {
    return /^(WORKSPACE|SOURCE_DIR)_/.test(this.code);
  }
}

export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface RequestOptions {
  /** POST with a body, else GET, by default. */
  readonly method?: "GET" | "POST" | "PUT" | undefined;
  readonly query?: Query | undefined;
  readonly body?: unknown;
  readonly signal?: AbortSignal | undefined;
}

function errorOf(status: number, body: { error?: unknown; code?: string; hint?: string } | undefined): ApiError {
  const { error, hint } = body ?? {};
  if (typeof error === "object" && error !== null && "reason" in error) {
    const { code, reason, candidates } = error as Extract<Envelope, { ok: false }>["error"];
    return new ApiError(code, reason, hint, candidates);
  }
  return new ApiError(
    body?.code ?? `HTTP_${status}`,
    typeof error === "string" ? error : `The server answered ${status}.`,
    hint,
  );
}

/** Gives a successful response, or throws an `ApiError`. */
export async function send(path: string, { method, query = {}, body, signal }: RequestOptions = {}): Promise<Response> {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  const bearer = token.peek();
  const response = await fetch(url, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(bearer !== undefined && { authorization: `Bearer ${bearer}` }),
    },
    body: body === undefined ? null : JSON.stringify(body),
    signal: signal ?? null,
  }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new ApiError("UNREACHABLE", "The server does not answer.", "Check that `lodegraph serve` is running.");
  });
  if (response.ok) return response;
  if (response.status === 401 && bearer === token.peek()) tokenNeeded.value = true;
  throw errorOf(response.status, await response.json().catch(() => undefined));
}

export async function request<T>(path: string, options?: RequestOptions): Promise<T> {
  return (await send(path, options)).json();
}

export type ReplyOf<T extends Route> = z.output<T["response"]>;

export type InputOf<T extends Tool> = z.input<z.ZodObject<T["input"]>> & { profile?: Profile; maxTokens?: number };

/** Answers are in the `balanced` profile unless the input says otherwise. A failure is thrown. */
export async function callTool<T extends Tool>(
  name: string,
  input: InputOf<T>,
  { project, signal }: { project: string | undefined; signal?: AbortSignal | undefined },
): Promise<Success<DataOf<T>>> {
  const body = { profile: "balanced", ...input };
  const envelope = await request<Envelope<DataOf<T>>>(`/api/tools/${name}`, { query: { project }, body, signal });
  if (!envelope.ok) throw errorOf(200, envelope);
  return envelope;
}
