/** How a route is declared. Its checks of input and its part of the OpenAPI description both come from this. */
import type { z } from "zod";
import type { Omission } from "../../tools/budget.ts";
import type { DataOf, Tool, ToolContext } from "../../tools/tool.ts";
import type { Workspace } from "../../workspace/types.ts";

/** A tool's context, with no budget. Warnings, staleness and omissions become headers of the reply. */
export interface RouteContext extends ToolContext {
  /** The named project, or else the server's own. An unknown name is a 404. */
  project(name: string | undefined): Workspace;
  /** The same, once it has a first index, however long that takes. */
  indexed(name: string | undefined): Promise<Workspace>;
  /** Says why the answer may miss recent writes. `snapshot` and `call` do that by themselves. */
  markStale(reason: string | undefined): void;
  /** The data of a tool's answer. Its failure is the route's. */
  call<T extends Tool>(tool: T, input: Readonly<Record<string, unknown>>): Promise<DataOf<T>>;
  /** Says that a list was cut. A count of 0 says nothing. */
  omit(omission: Omission): void;
}

export interface Route<
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
  Params extends z.ZodType = z.ZodType,
  Response extends z.ZodType = z.ZodType,
> {
  readonly method: "GET" | "POST" | "PUT";
  /** Such as `/api/tools/:name`. */
  readonly path: string;
  readonly summary: string;
  /** Each is an object's schema. The values of `query` and `params` arrive as text. */
  readonly query?: Query;
  readonly body?: Body;
  readonly params?: Params;
  /** For a stream, the schema of one `{event, data}`. */
  readonly response: Response;
  /** Whether `handle` gives a stream of server-sent events. */
  readonly streams?: boolean;
  /** What it gives is sent as JSON. It fails by throwing a `LodegraphError`. */
  handle(
    request: { query: z.output<Query>; body: z.output<Body>; params: z.output<Params> },
    context: RouteContext,
  ): Reply<Response> | Promise<Reply<Response>> | ReadableStream<Uint8Array>;
}

type Reply<Schema extends z.ZodType> = DeepReadonly<z.input<Schema>>;

type DeepReadonly<T> = T extends object ? { readonly [Key in keyof T]: DeepReadonly<T[Key]> } : T;

export function defineRoute<
  Query extends z.ZodType,
  Body extends z.ZodType,
  Params extends z.ZodType,
  Response extends z.ZodType,
>(route: Route<Query, Body, Params, Response>): Route<Query, Body, Params, Response> {
  return route;
}
