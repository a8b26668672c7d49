import { expect, onTestFinished, test } from "vitest";
import { publish } from "../../src/engines/publish/publish.ts";
import { unpublish } from "../../src/engines/publish/remove.ts";
import { STEPS } from "../../src/engines/publish/steps.ts";
import { startNeo4j } from "./servers/neo4j.ts";
import { checkoutOn, heldOf, SHOP } from "./support/publishing.ts";
import { openBolt } from "./support/servers.ts";

const SLOW = { LODEGRAPH_TEAM_TIMEOUT_MS: "60000" };
const MODULES = Object.fromEntries(
  Array.from({ length: 220 }, (_, at) => [
    `src/step${at}.ts`,
    `import { step${at + 1} } from "./step${at + 1}";\nexport function step${at}() { return step${at + 1}(); }\n`,
  ]),
);

/** All that the server holds. Of its own bookkeeping, which has times and random names, only the kinds. */
function everything(bolt) {
  const shown = (node) =>
    `[[l IN labels(${node}) WHERE NOT l STARTS WITH 'LgSpace'],
      CASE WHEN ${node}:LgCode OR ${node}:LgText OR ${node}:LgEntry THEN properties(${node}) ELSE {} END]`;
  const sorted = (properties) => Object.entries(properties).sort();
  const node = ([labels, properties]) => [labels.sort(), sorted(properties)];
  return bolt.read(async (run) => {
    const nodes = await run(`MATCH (n) RETURN ${shown("n")} AS n`);
    const edges = await run(
      `MATCH (a)-[r]->(b) RETURN ${shown("a")} AS a, type(r) AS type, properties(r) AS r, ${shown("b")} AS b`,
    );
    const rows = [
      ...nodes.map(({ n }) => node(n)),
      ...edges.map(({ a, type, r, b }) => [node(a), type, sorted(r), node(b)]),
    ];
    return rows.map((row) => JSON.stringify(row)).sort();
  });
}

test("killing the database in mid-publish, then publishing again, gives what a clean publish gives", async () => {
  const server = await startNeo4j();
  onTestFinished(() => server.stop());
  const [{ name, open }, bolt] = [checkoutOn(server.url, { ...SHOP, ...MODULES }), openBolt(server.url, SLOW)];
  const workspace = open();
  const clean = await publish(workspace);
  const expected = await everything(bolt);
  expect(expected.length).toBeGreaterThan(clean.totals.nodes + clean.totals.edges);
  await unpublish(workspace.team, name);
  expect((await everything(bolt)).filter((row) => !/^\[\["Lg(?:Format|Name)"\]/.test(row))).toEqual([]);

  // Inside the transaction that stages the first nodes.
  const killAtNodes = (job) => (work, limits) =>
    job.write(async (run, ...more) => {
      const result = await work(run, ...more);
      if ((await run("MATCH (n:LgCode) RETURN 1 LIMIT 1")).length > 0) await server.kill();
      return result;
    }, limits);
  const steps = STEPS.map((step) => ({ ...step, stage: (job) => step.stage({ ...job, write: killAtNodes(job) }) }));
  await expect(publish(workspace, { steps, leaseMs: 3000 })).rejects.toMatchObject({ code: "TEAM_SERVER_UNAVAILABLE" });
  await server.start();
  expect(await heldOf(bolt, name)).toMatchObject({ record: undefined, unused: { length: clean.textsSent } });

  expect(await publish(workspace)).toMatchObject({ version: 1, changed: true, textsSent: 0 });
  expect(await everything(bolt)).toEqual(expected);
}, 420_000);
