/** Every route of the server, behind its guards. The order of the lines is the order of the checks. */
import { Hono } from "hono";
import { LodegraphError, messageOf } from "../model/errors.ts";
import { TOOL_SETS } from "../tools/registry.ts";
import { Session, type SessionOptions } from "../tools/session.ts";
import { VERSION } from "../tools/version.ts";
import { type HttpEnv, untilSent } from "./env.ts";
import { checkBody, checkHost, checkOrigin, checkToken, refuse, safeHeaders } from "./guards.ts";
import type { McpEndpoint } from "./mcp.ts";
import { routes } from "./routes/index.ts";
import type { ServerSettings } from "./settings.ts";
import { pageFiles } from "./static.ts";

export interface AppParts {
  readonly settings: ServerSettings;
  /** What each session starts from. */
  readonly base: SessionOptions;
  readonly mcp: McpEndpoint;
  readonly log: (line: string) => void;
}

export function createApp({ settings, base, mcp, log }: AppParts): Hono<HttpEnv> {
  const app = new Hono<HttpEnv>();
  const { name, token } = settings;
  const tools = TOOL_SETS[settings.tools];
  app.use(safeHeaders, checkHost(settings), checkOrigin);

  // These tell nothing of any project, and the page must load before it can send a token.
  app.get("/health", (c) => c.json({ status: "ok", transport: "http" }));
  app.get("*", pageFiles());

  if (token !== undefined) app.use(checkToken(token));
  app.use(checkBody(settings.maxBodyBytes));

  app.on(["GET", "POST", "DELETE"], ["/", "/mcp"], (c) => mcp.handle(c));
  app.get("/info", (c) =>
    c.json({
      name,
      version: VERSION,
      transport: "http",
      tools: tools.map((tool) => tool.name),
      sessions: mcp.sessions.size,
      openProjects: base.workspaces.openCount(),
    }),
  );
  app.get("/.well-known/agent.json", (c) =>
    c.json({
      name,
      description: "A living graph of a repository's code, with search, impact, tests, memory and coordination.",
      capabilities: [...new Set(tools.map((tool) => tool.category))],
      mcpEndpoint: "/mcp",
      transport: "StreamableHTTP",
      version: VERSION,
    }),
  );

  app.use((c, next) => {
    const session = new Session(base);
    c.set("session", session);
    return untilSent(c, next, session.enter());
  });
  app.route("/", routes);

  app.notFound((c) => refuse(c, 404, `There is no ${c.req.method} ${c.req.path}.`, "Check the method and the path."));
  app.onError((error, c) => {
    log(`${c.req.method} ${c.req.path} failed: ${messageOf(error)}`);
    return refuse(c, 500, messageOf(error), error instanceof LodegraphError ? error.hint : "Try again.");
  });
  return app;
}
