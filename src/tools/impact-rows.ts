/** Rows and sentences about what a change reaches. */
import type { Impact } from "../engines/impact/impact.ts";
import { pathOf, routePathOf } from "../engines/impact/paths.ts";
import type { AffectedRoute } from "../engines/impact/routes.ts";
import type { Reached } from "../engines/walk.ts";
import { counted, grouped } from "../engines/wording.ts";
import type { GraphNode } from "../store/reader.ts";
import { caveatsOf } from "./call-rows.ts";
import { namesOf } from "./symbols.ts";

/** The path is left out where it would only name the symbol that was asked about. */
export function dependentRow(dependent: Reached, subject: GraphNode) {
  const { file, link, depth, certain } = dependent;
  return {
    ...namesOf(dependent.node),
    file,
    line: link.line,
    depth,
    ...caveatsOf(dependent),
    path: link.near.key === subject.key ? undefined : pathOf(dependent),
    possible: certain ? undefined : true,
  };
}

export function routeRow(affected: AffectedRoute) {
  const { route, certain } = affected;
  const possible = certain ? undefined : true;
  return { route: route.name, file: route.file, line: route.line, path: routePathOf(affected), possible };
}

/** Such as `A change reaches 12 dependents in 4 files (9 certain, 3 possible) and 2 routes`. */
export function describeReach({ dependents, routes, complete }: Impact, files: number): string {
  if (dependents.length === 0 && routes.length === 0) return "No dependent is known";
  const certain = dependents.filter((it) => it.certain).length;
  const possible = dependents.length - certain;
  return [
    `A change reaches ${complete ? "" : "at least "}${counted(dependents.length, "dependent")}`,
    ` in ${counted(files, "file")}`,
    possible > 0 ? ` (${grouped(certain)} certain, ${grouped(possible)} possible)` : "",
    routes.length > 0 ? ` and ${counted(routes.length, "route")}` : "",
  ].join("");
}

/** How many come before the tests, whose rows add little to the list of tests to run. */
export function outsideTests(dependents: readonly Reached[]): number {
  return dependents.filter((it) => !it.inTest).length;
}
