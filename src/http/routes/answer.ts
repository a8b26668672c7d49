/** Answers a request by a declared route. */
import type { HonoRequest } from "hono";
import { LodegraphError } from "../../model/errors.ts";
import { type Omission, PROFILE_TOKENS, ranked } from "../../tools/budget.ts";
import { callTool, contextOf } from "../../tools/call.ts";
import { AmbiguityError, type Failure, type Framing } from "../../tools/envelope.ts";
import { TOOLS } from "../../tools/registry.ts";
import type { Session } from "../../tools/session.ts";
import type { DataOf } from "../../tools/tool.ts";
import { checked, jsonBody } from "./request.ts";
import type { Route, RouteContext } from "./route.ts";

/** Bare JSON, often a list, has no room for what an envelope says beside its data. Each header holds JSON. */
export const NOTICE_HEADERS = {
  stale: "Lodegraph-Stale",
  omitted: "Lodegraph-Omitted",
  warnings: "Lodegraph-Warnings",
} as const;

/** Clients refuse a reply whose headers are too long. */
const MAX_NOTICE_LENGTH = 200;
const MAX_WARNINGS = 5;

export async function answer(route: Route, request: HonoRequest, session: Session): Promise<Response> {
  const input = {
    params: route.params && checked(route.params, request.param()),
    query: route.query && checked(route.query, request.query()),
    body: route.body && checked(route.body, await jsonBody(request.raw)),
  };
  const framing: Framing = { profile: "debug", maxTokens: PROFILE_TOKENS.debug, warnings: [] };
  const omitted: Omission[] = [];
  const context = routeContext(session, request.raw.signal, framing, omitted);
  const data = await session
    .answer(async () => route.handle(input, context), framing.warnings)
    .catch((error) => {
      if (error instanceof Error) error.message = session.shown(error.message);
      throw error;
    });
  const headers = headersOf(framing, omitted);
  if (!(data instanceof ReadableStream)) return Response.json(session.shown(data), { headers });
  // Hono answers HEAD by the GET route, and drops the body without ending it.
  if (request.method === "HEAD") await data.cancel();
  return new Response(request.method === "HEAD" ? null : data, {
    headers: { ...headers, "Content-Type": "text/event-stream" },
  });
}

function routeContext(session: Session, signal: AbortSignal, framing: Framing, omitted: Omission[]): RouteContext {
  const context = contextOf(framing, TOOLS, { session, signal });
  return {
    ...context,
    project: (name) => session.project(name, context.warn),
    async indexed(name) {
      const workspace = session.project(name, context.warn);
      if (!workspace.published && !workspace.peek(() => true)) await workspace.update();
      return workspace;
    },
    markStale(reason) {
      framing.stale ??= reason;
    },
    omit(omission) {
      if (omission.count > 0) omitted.push(omission);
    },
    async call(tool, input) {
      const envelope = await callTool(tool.name, { profile: "debug", ...input }, { session, signal });
      if (!envelope.ok) throw errorOf(envelope);
      framing.stale ??= envelope.stale;
      framing.warnings.push(...(envelope.contractWarnings ?? []));
      for (const { path, count } of envelope.omitted ?? []) {
        omitted.push({ path: path.replace(/^data\.?/, ""), count, how: "narrow the request" });
      }
      return envelope.data as DataOf<typeof tool>;
    },
  };
}

function errorOf({ error: { code, reason, hint, candidates } }: Failure): LodegraphError {
  const listed = candidates && ranked(candidates, (candidate) => candidate);
  return listed ? new AmbiguityError(code, reason, hint, listed) : new LodegraphError(code, reason, hint);
}

function headersOf({ stale, warnings }: Framing, omitted: readonly Omission[]): Record<string, string> {
  const short = (text: string): string =>
    text.length > MAX_NOTICE_LENGTH ? `${text.slice(0, MAX_NOTICE_LENGTH)}...` : text;
  const distinct = [...new Set(warnings)];
  const more = distinct.length > MAX_WARNINGS ? [`And ${distinct.length - MAX_WARNINGS} more.`] : [];
  const shown = [...distinct.slice(0, MAX_WARNINGS).map(short), ...more];
  return {
    "Cache-Control": "no-store",
    ...(stale !== undefined && { [NOTICE_HEADERS.stale]: asciiJson(short(stale)) }),
    ...(omitted.length > 0 && { [NOTICE_HEADERS.omitted]: asciiJson(omitted) }),
    ...(shown.length > 0 && { [NOTICE_HEADERS.warnings]: asciiJson(shown) }),
  };
}

function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
