import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { EmbeddedCypher } from "../../../src/engines/cypher/embedded.ts";
import { runCypher } from "../../../src/engines/cypher/query.ts";
import { createProject } from "../../support/project.ts";

const LOCAL = "['COMMUNITY', 'GRAPH_TX']";
const NODES = `MATCH (n) WHERE NOT labels(n)[0] IN ${LOCAL} RETURN n`;
const EDGES = "MATCH ()-[r]->() WHERE NOT type(r) IN ['BELONGS_TO', 'DOC_DESCRIBES'] RETURN r";

/** A checkout with a name of its own. Without `url`, it is in the embedded mode. */
export function checkoutOn(url, files, { name = `graph-${randomUUID()}`, env = {} } = {}) {
  const project = createProject(files);
  const team = url && { LODEGRAPH_BOLT_URL: url, LODEGRAPH_TEAM_TIMEOUT_MS: "60000" };
  const settings = { ...team, LODEGRAPH_CYPHER_TIMEOUT_MS: "60000", ...env };
  const workspace = project.workspaces({ settings }).open(project.root, { name });
  const run = (query, options = {}) => runCypher(workspace, query, { limit: 1_000_000, ...options });
  const embedded = new EmbeddedCypher(workspace);
  onTestFinished(() => embedded.close());

  /** Every node and edge that is published, as text. */
  async function dump(backend) {
    const answers = [await run(NODES, { backend }), await run(EDGES, { backend })];
    const text = ([{ validFrom, txId, ...row }]) => JSON.stringify(Object.entries(row).sort());
    return { engines: answers.map(({ engine }) => engine), rows: answers.flatMap(({ rows }) => rows.map(text)).sort() };
  }
  return {
    project,
    workspace,
    name,
    run,
    dump: () => dump(undefined),
    expected: async () => (await dump(embedded)).rows,
  };
}
