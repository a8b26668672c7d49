/** Starts the servers that the environment does not name. */
import { startNeo4j } from "./neo4j.ts";

export default async function setup({ provide }) {
  const { LODEGRAPH_TEST_NEO4J_URL: neo4j, LODEGRAPH_TEST_MEMGRAPH_URL: memgraph } = process.env;
  const started = neo4j ? undefined : await startNeo4j();
  provide("boltUrls", { neo4j: neo4j || started.url, ...(memgraph && { memgraph }) });
  return () => started?.stop();
}
