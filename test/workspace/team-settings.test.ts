import { expect, test } from "vitest";
import { readSettings } from "../../src/workspace/settings.ts";

const teamOf = (env) => readSettings(env).team;

test.each([
  [
    { MEMGRAPH_PORT: "nonsense", QDRANT_PORT: "1" },
    { bolt: undefined, qdrant: undefined },
  ],
  [{ MEMGRAPH_HOST: "db" }, { bolt: { address: "bolt://db:7687", user: undefined }, qdrant: undefined }],
  [
    { MEMGRAPH_HOST: "::1", MEMGRAPH_PORT: "9", MEMGRAPH_USER: "u" },
    { bolt: { address: "bolt://[::1]:9", user: "u" } },
  ],
  [
    { QDRANT_HOST: "q:1", QDRANT_API_KEY: "k" },
    { bolt: undefined, qdrant: { address: "http://q:1", apiKey: "k" } },
  ],
  [{ LODEGRAPH_QDRANT_URL: "https://:k@q/base/" }, { qdrant: { address: "https://q/base", apiKey: "k" } }],
  [
    { LODEGRAPH_BOLT_URL: "neo4j+s://u:p%40ss@db:1/code", MEMGRAPH_HOST: "other" },
    { bolt: { address: "neo4j+s://db:1", user: "u", password: "p@ss", database: "code" } },
  ],
])("%j names its servers", (env, team) => {
  expect(teamOf(env)).toMatchObject(team);
});

test.each(["ftp://u:hunter2@db", "bolt://u:hunter2%@db", "bolt://u:12/hunter2@db", "u:hunter2@db"])(
  "%s is refused without being quoted",
  (url) => {
    expect(() => teamOf({ LODEGRAPH_BOLT_URL: url })).toThrow(/^LODEGRAPH_BOLT_URL is not an address(?!.*hunter2)/);
  },
);
