/** Everything under `/api`. */
import { Hono } from "hono";
import type { Session } from "../../tools/session.ts";
import { answer } from "./answer.ts";
import { architectureRoute, fitnessRoute } from "./architecture.ts";
import { impactRoute, traceRoute } from "./calls.ts";
import { eventsRoute } from "./events.ts";
import { failureResponse } from "./failures.ts";
import { historyRoute, ownershipRoute } from "./git.ts";
import { addProjectRoute, defaultProjectRoute, diagnosticsRoute } from "./indexing-status.ts";
import { mapRoute } from "./map.ts";
import { openApiRoute } from "./openapi.ts";
import { pilotRoute, readPilotConfigRoute, savePilotConfigRoute } from "./pilot.ts";
import { indexRoute, languagesRoute, projectsRoute, syncRoute } from "./projects.ts";
import { questionRoute } from "./question.ts";
import type { Route } from "./route.ts";
import { searchAllRoute, searchRoute } from "./search.ts";
import { toolRoute } from "./tools.ts";

export const ROUTES: readonly Route[] = [
  projectsRoute,
  indexRoute,
  syncRoute,
  languagesRoute,
  searchRoute,
  searchAllRoute,
  questionRoute,
  impactRoute,
  traceRoute,
  architectureRoute,
  fitnessRoute,
  ownershipRoute,
  historyRoute,
  readPilotConfigRoute,
  savePilotConfigRoute,
  pilotRoute,
  mapRoute,
  eventsRoute,
  addProjectRoute,
  defaultProjectRoute,
  diagnosticsRoute,
  openApiRoute(() => ROUTES),
  toolRoute,
];

/** The paths are whole, so mount this at `/`. */
export const routes = new Hono<{ Variables: { session: Session } }>();

for (const route of ROUTES) {
  routes.on(route.method, route.path, (c) => answer(route, c.req, c.var.session).catch(failureResponse));
}
