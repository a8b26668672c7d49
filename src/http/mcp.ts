/** MCP over Streamable HTTP: a session for each client of the 2025 revisions, and one for each request of the later. */
import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isInitializeRequest,
  isLegacyRequest,
  type McpHttpHandler,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { createMcpServer } from "../mcp/server.ts";
import { TOOL_SETS } from "../tools/registry.ts";
import { Session, type SessionOptions } from "../tools/session.ts";
import { text } from "../tools/tool.ts";
import { type HttpEnv, untilSent } from "./env.ts";
import { McpSessions } from "./sessions.ts";
import type { ServerSettings } from "./settings.ts";

const SERVER_ERROR = -32000;
const PARSE_ERROR = -32700;
const URL_CHOICES = ["workspace", "agent"];

function rpcError(c: Context, status: ContentfulStatusCode, message: string, code = SERVER_ERROR): Response {
  return c.json({ jsonrpc: "2.0", error: { code, message }, id: null }, status);
}

export class McpEndpoint {
  readonly sessions: McpSessions;
  private readonly settings: ServerSettings;
  private readonly base: SessionOptions;
  private readonly sessionless: McpHttpHandler;

  constructor(settings: ServerSettings, base: SessionOptions) {
    this.settings = settings;
    this.base = base;
    this.sessions = new McpSessions(settings.maxSessions);
    this.sessionless = createMcpHandler(({ requestInfo }) => this.serverFor(requestInfo, { forgetful: true }), {
      legacy: "reject",
    });
  }

  async handle(c: Context<HttpEnv>): Promise<Response> {
    const unusable = URL_CHOICES.find((name) => !text().optional().safeParse(c.req.query(name)).success);
    if (unusable) return rpcError(c, 400, `?${unusable}= in the URL is empty or too long.`);
    let parsedBody: unknown;
    try {
      if (c.req.method === "POST") parsedBody = await c.req.json();
    } catch {
      return rpcError(c, 400, "Parse error: the body is not JSON.", PARSE_ERROR);
    }
    if (!(await isLegacyRequest(c.req.raw, parsedBody))) return this.sessionless.fetch(c.req.raw, { parsedBody });
    if (isInitializeRequest(parsedBody)) return this.initialize(c, parsedBody);

    const id = c.req.header("mcp-session-id");
    if (id === undefined) return rpcError(c, 400, "The mcp-session-id header is missing. Send initialize first.");
    const session = this.sessions.enter(id);
    if (!session) return rpcError(c, 400, "The session is unknown or has expired. Send initialize again.");
    return untilSent(c, () => session.transport.handleRequest(c.req.raw, { parsedBody }), session.leave);
  }

  async close(): Promise<void> {
    await Promise.all([this.sessions.close(), this.sessionless.close()]);
  }

  private async initialize(c: Context<HttpEnv>, parsedBody: unknown): Promise<Response> {
    const id = randomUUID();
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      onsessionclosed: () => this.sessions.end(id),
    });
    if (!this.sessions.add(id, transport)) {
      c.header("Retry-After", "60");
      const limit = `The server has its limit of ${this.settings.maxSessions} sessions.`;
      return rpcError(c, 503, `${limit} Try again in a minute, or raise LODEGRAPH_MAX_SESSIONS.`);
    }
    try {
      await this.serverFor(c.req.raw, { forgetful: false }).connect(transport);
      return await transport.handleRequest(c.req.raw, { parsedBody });
    } finally {
      if (transport.sessionId === undefined) await this.sessions.end(id);
    }
  }

  private serverFor(request: Request | undefined, { forgetful }: { forgetful: boolean }): Server {
    const query = request && new URL(request.url).searchParams;
    const [chosen, agentId] = URL_CHOICES.map((name) => query?.get(name)?.trim());
    return createMcpServer(new Session({ ...this.base, chosen, agentId, forgetful }), TOOL_SETS[this.settings.tools], {
      name: this.settings.name,
      workspaceArgument: forgetful && chosen === undefined ? "listed" : "accepted",
    });
  }
}
