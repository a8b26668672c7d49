import { expect } from "vitest";
import { graphOf } from "../support/graph.ts";

/**
 * All routes of a fixture as `GET /a <- handler`, and all requests as `caller -> GET /a`, sorted.
 * A guessed edge ends in ` ?`.
 */
export async function httpOf(fixture) {
  const { nodes, edges, problems } = await graphOf(fixture);
  expect(problems).toEqual([]);
  const doubt = (edge) => (edge.strategy === "route" ? "" : " ?");
  const routes = nodes
    .filter((node) => node.label === "CodeRoute")
    .flatMap((route) => {
      const handled = edges.filter((edge) => edge.type === "HANDLES" && edge.to.id === route.id);
      return handled.length > 0
        ? handled.map((edge) => `${route.name} <- ${edge.from.name}${doubt(edge)}`)
        : route.name;
    });
  const requests = edges
    .filter((edge) => edge.type === "HTTP_CALLS")
    .map((edge) => `${edge.from.name} -> ${edge.to.name}${doubt(edge)}`);
  return { routes: routes.sort(), requests: requests.sort() };
}

export async function expectRoutes(fixture, routes) {
  expect((await httpOf(fixture)).routes).toEqual(routes.toSorted());
}

export async function expectRequests(fixture, requests) {
  expect((await httpOf(fixture)).requests).toEqual(requests.toSorted());
}
