/** Starts the servers that the environment does not name. */
import { startNeo4j } from "./neo4j.ts";
import { startQdrant } from "./qdrant.ts";

export default async function setup({ provide }) {
  const { LODEGRAPH_TEST_NEO4J_URL: neo4j, LODEGRAPH_TEST_MEMGRAPH_URL: memgraph } = process.env;
  const { LODEGRAPH_TEST_QDRANT_URL: qdrant } = process.env;
  // The adapter goes first: it ends with this process, should Neo4j fail to start.
  const adapter = qdrant ? undefined : await startQdrant();
  const started = neo4j ? undefined : await startNeo4j();
  provide("boltUrls", { neo4j: neo4j || started.url, ...(memgraph && { memgraph }) });
  provide("qdrantUrl", qdrant || adapter.url);
  return () => Promise.all([started?.stop(), adapter?.stop()]);
}
