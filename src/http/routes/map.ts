/** What the page's graph draws. */
import { z } from "zod";
import { mapRequest, mapView } from "../../engines/map/types.ts";
import { defineRoute } from "./route.ts";

export const mapRoute = defineRoute({
  method: "POST",
  path: "/api/map",
  summary: "The graph as packages or communities, opened as far as asked, with the edges summed between them",
  query: z.object({ project: z.string().optional() }),
  body: mapRequest,
  response: mapView,
  async handle({ query, body }, { project, snapshot }) {
    const [{ mapOf }, { prepareTies, reachOf }, { communitiesOf }] = await Promise.all([
      import("../../engines/map/map.ts"),
      import("../../engines/map/ties.ts"),
      import("../../engines/graph/communities.ts"),
    ]);
    const workspace = project(query.project);
    const [clustering] = await Promise.all([
      body.grouping === "communities" ? communitiesOf(workspace, "file") : undefined,
      prepareTies(workspace, reachOf(body)),
    ]);
    // The barrier may bring a whole new index, whose ties must be read in slices too.
    await snapshot(workspace, () => undefined);
    await prepareTies(workspace, reachOf(body));
    return snapshot(workspace, ({ graph }) => mapOf(graph, body, workspace.project.root, clustering));
  },
});
