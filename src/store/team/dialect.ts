/** All that differs between Neo4j and Memgraph. Every other statement is written for both. */

export interface Dialect {
  readonly name: "neo4j" | "memgraph";
  /** An expression for the server's clock, in milliseconds since 1970. */
  readonly nowMs: string;
  /** Statements for auto-commit, which do nothing if what they make exists. */
  index(label: string, property: string): readonly string[];
  unique(label: string, property: string): readonly string[];
  /** What finding all nodes of a label needs. */
  labelIndex(action: "CREATE" | "DROP", label: string): readonly string[];
  /** Whether a transaction sees nothing of those that commit while it runs. */
  readonly hasSnapshots: boolean;
  readonly hasMage: boolean;
}

const NEO4J: Dialect = {
  name: "neo4j",
  // `timestamp()` stands still while a transaction waits for a lock.
  nowMs: "datetime.realtime().epochMillis",
  labelIndex: () => [],
  hasSnapshots: false,
  hasMage: false,
  index: (label, property) => [`CREATE INDEX IF NOT EXISTS FOR (n:${label}) ON (n.${property})`],
  unique: (label, property) => [`CREATE CONSTRAINT IF NOT EXISTS FOR (n:${label}) REQUIRE n.${property} IS UNIQUE`],
};

/** The pages that are named lie under https://memgraph.com/docs/. */
const MEMGRAPH: Dialect = {
  name: "memgraph",
  // fundamentals/indexes. An index that exists already gives a notice, and no error.
  labelIndex: (action, label) => [`${action} INDEX ON :${label}`],
  // Its default level: fundamentals/transactions.
  hasSnapshots: true,
  hasMage: true,
  // It counts microseconds: querying/functions.
  nowMs: "(timestamp() / 1000)",
  index: (label, property) => [`CREATE INDEX ON :${label}(${property})`],
  // A constraint makes no index there: querying/differences-in-cypher-implementations.
  unique: (label, property) => [
    `CREATE CONSTRAINT ON (n:${label}) ASSERT n.${property} IS UNIQUE`,
    ...MEMGRAPH.index(label, property),
  ],
};

/** By the name in Bolt's greeting. Memgraph's is `--bolt-server-name-for-init`: database-management/configuration. */
export function dialectOf(agent: string): Dialect {
  return /memgraph/i.test(agent) ? MEMGRAPH : NEO4J;
}
