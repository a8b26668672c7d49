/** The tools over plain HTTP, for the page and for scripts. */

import { z } from "zod";
import { LodegraphError } from "../../model/errors.ts";
import { callTool } from "../../tools/call.ts";
import { referenceQuery } from "../../tools/families/reference-repo.ts";
import { TOOLS } from "../../tools/registry.ts";
import { text } from "../../tools/tool.ts";
import { shownRootOf } from "../../workspace/published/names.ts";
import { CANDIDATE } from "./failures.ts";
import { defineRoute } from "./route.ts";

/** `ref_query` changes nothing either, but reads a folder that is no project. */
const ALLOWED = TOOLS.filter((tool) => tool.readOnly && !tool.destructive && tool !== referenceQuery);

const ENVELOPE = z
  .object({
    ok: z.boolean(),
    profile: z.enum(["compact", "balanced", "debug"]),
    summary: z.string(),
    data: z.unknown().optional(),
    _tokenEstimate: z.int().optional(),
    hint: z.string().optional(),
    errorCode: z.string().optional(),
    error: z
      .object({
        code: z.string(),
        reason: z.string(),
        recoverable: z.boolean(),
        hint: z.string(),
        candidates: z.array(CANDIDATE).optional(),
      })
      .optional(),
    omitted: z.array(z.object({ path: z.string(), count: z.int(), how: z.string() })).optional(),
    contractWarnings: z.array(z.string()).optional(),
    stale: z.string().optional(),
  })
  .meta({ id: "Envelope" });

export const toolRoute = defineRoute({
  method: "POST",
  path: "/api/tools/:name",
  summary: "Run a read-only tool. A tool that fails still gives 200, with ok false",
  params: z.object({ name: text().describe(`One of ${ALLOWED.map(({ name }) => name).join(", ")}`) }),
  query: z.object({ project: text().optional() }),
  body: z.looseObject({}).describe("The tool's arguments"),
  response: ENVELOPE,
  handle({ params: { name }, query, body }, { session, signal, project }) {
    if (!ALLOWED.some((tool) => tool.name === name)) {
      throw TOOLS.some((tool) => tool.name === name)
        ? new LodegraphError("TOOL_NOT_ALLOWED", `${name} does more than read a project.`, "Call it over MCP.")
        : new LodegraphError("TOOL_NOT_FOUND", `No tool is named ${JSON.stringify(name)}.`, "GET /info lists them.");
    }
    // Only a known project will do, although `at` would take any folder.
    const chosen = query.project === undefined ? session : session.at(shownRootOf(project(query.project).project));
    return callTool(name, body, { session: chosen, signal });
  },
});
