/** Everything under `/api`. */
import { Hono } from "hono";
import type { Session } from "../../tools/session.ts";
import { answer } from "./answer.ts";
import { failureResponse } from "./failures.ts";
import { projectsRoute } from "./projects.ts";
import type { Route } from "./route.ts";
import { toolRoute } from "./tools.ts";

export const ROUTES: readonly Route[] = [
  // One a line.
  projectsRoute,
  toolRoute,
];

/** The paths are whole, so mount this at `/`. */
export const routes = new Hono<{ Variables: { session: Session } }>();

for (const route of ROUTES) {
  routes.on(route.method, route.path, (c) => answer(route, c.req, c.var.session).catch(failureResponse));
}
