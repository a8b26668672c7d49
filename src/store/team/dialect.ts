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
  nowMs: "timestamp()",
  index: (label, property) => [`CREATE INDEX IF NOT EXISTS FOR (n:${label}) ON (n.${property})`],
  unique: (label, property) => [`CREATE CONSTRAINT IF NOT EXISTS FOR (n:${label}) REQUIRE n.${property} IS UNIQUE`],
};

const MEMGRAPH: Dialect = {
  name: "memgraph",
  // https://memgraph.com/docs/fundamentals/indexes
  labelIndex: (action, label) => [`${action} INDEX ON :${label}`],
  // Its default level: https://memgraph.com/docs/fundamentals/transactions
  hasSnapshots: true,
  hasMage: true,
  // It counts microseconds.
  nowMs: "(timestamp() / 1000)",
  index: (label, property) => [`CREATE INDEX ON :${label}(${property})`],
  // A constraint makes no index there.
  unique: (label, property) => [
    `CREATE CONSTRAINT ON (n:${label}) ASSERT n.${property} IS UNIQUE`,
    ...MEMGRAPH.index(label, property),
  ],
};

/** By the name that the server gives in Bolt's greeting. */
export function dialectOf(agent: string): Dialect {
  return /memgraph/i.test(agent) ? MEMGRAPH : NEO4J;
}
