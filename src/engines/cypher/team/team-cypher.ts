/** The team back end. A query runs on the server if that holds what it asks for, and otherwise on the embedded engine. */
import path from "node:path";
import { codeOf, LodegraphError } from "../../../model/errors.ts";
import { type Bolt, TEAM_UNAVAILABLE } from "../../../store/team/bolt.ts";
import { type FoundGraph, findGraph, queryGraph } from "../../../store/team/graph-query.ts";
import type { TeamServers } from "../../../workspace/team-servers.ts";
import type { Workspace } from "../../../workspace/types.ts";
import { EmbeddedCypher } from "../embedded.ts";
import { isNeeded, needsOf } from "../needs.ts";
import { PARTS } from "../parts.ts";
import { type CypherBackend, type CypherRequest, type CypherRows, MAX_RESULT_CHARACTERS, stopped } from "../port.ts";
import { mageCalls, procedureAfter, SCHEMA_PROCEDURES } from "../procedures.ts";
import { positionOf, type Token } from "../tokens.ts";
import { JOURNAL_PROPERTIES, stateOf } from "./published-rows.ts";
import { ServerStatement, unscopable } from "./server-statement.ts";

const LOCAL_PARTS = PARTS.filter(({ isLocal }) => isLocal);
const PUBLISHED_TYPES = PARTS.flatMap(({ isLocal, types }) => (isLocal ? [] : types));
const LOCAL_NAMES: Partial<Record<string, readonly string[]>> = {
  label: LOCAL_PARTS.flatMap(({ labels }) => labels),
  type: LOCAL_PARTS.flatMap(({ types }) => types).filter((type) => !PUBLISHED_TYPES.includes(type)),
  property: JOURNAL_PROPERTIES,
  key: JOURNAL_PROPERTIES,
};

/** Why a query is not for the server, whatever that holds. */
function obstacleIn(query: string, tokens: readonly Token[]): string | undefined {
  const local = tokens.find(({ role, name }) => role && LOCAL_NAMES[role]?.includes(name));
  if (local) return `${local.name} is not in the published graph`;
  const listsSchema = tokens.some(
    (it, i) => it.syntax === "CALL" && SCHEMA_PROCEDURES.includes(procedureAfter(tokens, i)),
  );
  if (listsSchema || tokens[0]?.syntax === "EXPLAIN") return "the server's plans and schema span all projects";
  const token = unscopable(tokens);
  return token && `the server cannot keep ${token.text} (${positionOf(query, token.start)}) to one project`;
}

/** What a query could reach without naming it. */
function lackedBy(tokens: readonly Token[], hasNodes: boolean): string[] {
  const needs = needsOf(tokens);
  const parts = LOCAL_PARTS.filter((part) => isNeeded(part, needs));
  const names = parts.flatMap(({ labels, types }) => (labels.length > 0 ? labels : types));
  return hasNodes || needs.properties === "all" ? [...names, ...JOURNAL_PROPERTIES] : names;
}

function rerooted(text: string, [from, fromSep]: string[], [to, toSep]: string[]): string {
  if (from === to || !(text + fromSep).startsWith(`${from}${fromSep}`)) return text;
  return to + text.slice(from?.length).replaceAll(fromSep as string, toSep as string);
}

export class TeamCypher implements CypherBackend {
  private readonly workspace: Workspace;
  private readonly team: TeamServers;
  private readonly embedded: EmbeddedCypher;

  constructor(workspace: Workspace, team: TeamServers) {
    this.workspace = workspace;
    this.team = team;
    this.embedded = new EmbeddedCypher(workspace);
  }

  async run(request: CypherRequest): Promise<CypherRows> {
    const answer = obstacleIn(request.query, request.tokens) ?? (await this.onServer(request));
    if (typeof answer !== "string") return answer;
    if (mageCalls(request.tokens).length > 0) {
      const hint = "Publish the project to Memgraph, and name only what is published.";
      throw new LodegraphError("CYPHER_UNAVAILABLE", `MAGE runs only on the server, but ${answer}.`, hint);
    }
    const rows = await this.embedded.run(request);
    return { ...rows, engine: "embedded", notes: [`The embedded engine answered, since ${answer}.`] };
  }

  close(): Promise<void> {
    return this.embedded.close();
  }

  /** The rows, or why the server has none. */
  private async onServer(request: CypherRequest): Promise<CypherRows | string> {
    const { workspace } = this;
    const bolt = await this.team.bolt();
    const name = workspace.published?.name ?? workspace.project.name;
    const graph = await findGraph(bolt, name, await workspace.read((snapshot) => stateOf(snapshot.graph)));
    if (!graph) return "the files as they are here are not published";
    const dialect = await bolt.dialect();
    if (!dialect.hasMage && mageCalls(request.tokens).length > 0) return "that is not Memgraph";
    const rows = await this.ask(bolt, graph, name, request);
    return rows ? { ...rows, engine: dialect.name } : "a publish changed the server's graph during the query";
  }

  private async ask(bolt: Bolt, graph: FoundGraph, name: string, { query, tokens, limit }: CypherRequest) {
    const { settings, project } = this.workspace;
    const { timeoutMs } = settings.cypher;
    const [here, there] = [
      [project.root, path.sep],
      [graph.root, "/"],
    ];
    const statement = new ServerStatement(query, tokens, graph.space, (text) => rerooted(text, here, there));
    const outcome = await queryGraph(bolt, graph, {
      statement: statement.text,
      parameters: { ...statement.strings, projectId: name },
      limit,
      maxCharacters: MAX_RESULT_CHARACTERS,
      timeoutMs,
      translate: (text) => rerooted(text, there, here),
    }).catch(async (error: unknown) => {
      if (codeOf(error) !== TEAM_UNAVAILABLE || !(error as Error).message.includes(`within ${timeoutMs} ms`))
        throw error;
      // The query is to blame only if the server answers another.
      await findGraph(bolt, name, graph.state);
      throw stopped(`The query was stopped after ${timeoutMs} ms (LODEGRAPH_CYPHER_TIMEOUT_MS).`);
    });
    if (outcome.kind === "overtaken") return undefined;
    if (outcome.kind === "rejected") throw statement.explain(outcome.message);
    if (outcome.kind === "outOfMemory") throw stopped("The query was stopped at the graph server's memory limit.");
    const lacked = lackedBy(tokens, outcome.hasNodes);
    const note = `The published graph lacks ${lacked.join(", ")}. A query that names one is answered with them all.`;
    const { rows, total } = outcome;
    return { columns: statement.columnsFor(outcome.columns), rows, total, notes: lacked.length > 0 ? [note] : [] };
  }
}
