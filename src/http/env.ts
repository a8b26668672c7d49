import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Session } from "../tools/session.ts";

export interface HttpEnv {
  Bindings: HttpBindings;
  /** A REST request's own session. */
  Variables: { session: Session };
}

/** Calls `end` once the work is done and its response, which may be a stream, has ended or lost its client. */
export async function untilSent<T>(c: Context<HttpEnv>, work: () => Promise<T>, end: () => void): Promise<T> {
  const { outgoing } = c.env;
  try {
    return await work();
  } finally {
    if (outgoing.closed) end();
    else outgoing.once("close", end);
  }
}
