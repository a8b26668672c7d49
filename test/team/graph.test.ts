import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { graphStep } from "../../src/engines/cypher/team/graph-step.ts";
import { PublishedRows } from "../../src/engines/cypher/team/published-rows.ts";
import { publish } from "../../src/engines/publish/publish.ts";
import { unpublish } from "../../src/engines/publish/remove.ts";
import { IndexConnection } from "../../src/store/index-connection.ts";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { headOf } from "../../src/store/team/graph-head.ts";
import { projectKey } from "../../src/store/team/projects.ts";
import { NOTES, SERVICE, SHOP } from "../cypher/support.ts";
import { CLI } from "../support/project.ts";
import { checkoutOn } from "./support/graph.ts";
import { BOLT_SERVERS, openBolt } from "./support/servers.ts";

const many = (count, text) => Array.from({ length: count }, (_, i) => text(i));

async function slicesOf({ workspace, project }) {
  const connection = new IndexConnection(new IndexFolder(project.home, project.root));
  const { value } = await connection.hold(async (graph) => {
    const rows = new PublishedRows(graph, workspace);
    const slices = [];
    for (const file of ["", ...Object.keys(SHOP)])
      slices.push(await rows.slice("nodes", file), await rows.slice("edges", file));
    return slices;
  });
  connection.close();
  return value;
}

describe.each(BOLT_SERVERS)("the published graph on %s", { timeout: 180_000 }, (server, url) => {
  async function expectSame({ dump, expected }) {
    expect(await dump()).toEqual({ engines: [server, server], rows: await expected() });
  }
  const head = (report) => openBolt(url).read((run) => headOf(run, projectKey(report)));
  const countIn = async (space) =>
    (await openBolt(url).read((run) => run(`MATCH (n:${space}) RETURN count(n) AS count`)))[0].count;

  test("has the embedded engine's rows, and follows edits in place", async () => {
    const checkout = checkoutOn(url, { ...SHOP, ...SERVICE, ...NOTES });
    const { project, workspace } = checkout;
    const { space } = await head(await publish(workspace));
    await expectSame(checkout);
    for (const edit of [
      () => project.write({ "src/db.ts": SHOP["src/db.ts"].replace("row: string", "record: string") }),
      () => project.write({ "src/cart.ts": `\n${SHOP["src/cart.ts"].replace("interface Priced", "class Priced")}` }),
      () => project.remove("api"),
      () => project.write({ ...SERVICE, "src/db.ts": "export function store() {}\n" }),
      () =>
        project.write({ "long.md": `# ${"word ".repeat(3000)}\n`, "long.json": `{"${"k".repeat(9000)}": {"a": 1}}` }),
    ]) {
      edit();
      expect(await head(await publish(workspace))).toMatchObject({ space });
      await expectSame(checkout);
    }
  });

  test("another machine's keys and root make no difference", async () => {
    const first = checkoutOn(url, { "a.ts": "function gone() {}\n", "src/db.ts": "" });
    await first.workspace.update();
    first.project.remove("a.ts");
    first.project.write(SHOP);
    await publish(first.workspace);
    const second = checkoutOn(url, SHOP, { name: first.name });
    await expectSame(second);
    const byPath = await second.run(
      `MATCH (f:FILE {path: ${JSON.stringify(second.project.path("src/db.ts"))}}) RETURN f.name`,
    );
    expect(byPath.rows).toEqual([["db.ts"]]);
    const [ours, theirs] = await Promise.all([first, second].map(slicesOf));
    expect(ours.map(({ digest }) => digest)).toEqual(theirs.map(({ digest }) => digest));
    expect(ours.map(({ traits }) => Object.keys(traits))).not.toEqual(theirs.map(({ traits }) => Object.keys(traits)));
  });

  test("a large difference is staged out of sight, resumes, and replaces the old graph", async () => {
    const checkout = checkoutOn(url, SHOP);
    const { project, workspace, name } = checkout;
    const report = await publish(workspace);
    const before = await head(report);
    const reader = checkoutOn(url, SHOP, { name });
    const file = (i) => [`lib/f${i}.ts`, many(52, (k) => `export function f${k}() {}\n`).join("")];
    project.write(Object.fromEntries(many(120, file)));

    let writes = 0;
    const counting = (limit) => ({
      ...graphStep,
      stage: (job) => {
        writes = 0;
        const write = (...args) => (++writes > limit ? Promise.reject(new Error("cut")) : job.write(...args));
        return graphStep.stage({ ...job, write });
      },
    });
    await expect(publish(workspace, { steps: [counting(4)] })).rejects.toThrow("cut");
    const { staging } = await head(report);
    expect(await countIn(staging)).toBeGreaterThan(5000);
    await expectSame(reader);

    await publish(workspace, { steps: [counting(Number.POSITIVE_INFINITY)] });
    expect(await head(report)).toMatchObject({ space: staging, retired: [] });
    expect(await countIn(before.space)).toBe(0);
    await expectSame(checkout);
  });

  test("a query during publishes sees one whole graph", async () => {
    const version = (k) => ({ "a.ts": many(40, (i) => `function v${k}_${i}() {}\n`).join("") });
    const writer = checkoutOn(url, version(0));
    await publish(writer.workspace);
    const reader = checkoutOn(url, version(0), { name: writer.name });
    let isDone = false;
    const writing = (async () => {
      for (const k of [1, 0, 1, 0]) {
        writer.project.write(version(k));
        await publish(writer.workspace);
      }
    })().finally(() => (isDone = true));
    while (!isDone) {
      const { rows } = await reader.run("MATCH (:FILE)-[:CONTAINS]->(f:FUNCTION) RETURN f.name");
      expect(rows.flat().sort()).toEqual(many(40, (i) => `v0_${i}`).sort());
    }
    await writing;
  });

  test("the command line says which engine answered, and what its graph lacks", async () => {
    const { project, workspace } = checkoutOn(url, SHOP);
    await publish(workspace);
    const env = { ...project.env, LODEGRAPH_BOLT_URL: url, LODEGRAPH_TEAM_TIMEOUT_MS: "60000" };
    const ask = async (query) =>
      (await promisify(execFile)(process.execPath, [CLI, "query", query], { cwd: project.root, env })).stdout;
    expect(await ask("MATCH (n) RETURN count(n)")).toContain(
      `(${server}) answered.\nThe published graph lacks COMMUNITY`,
    );
    expect(await ask("MATCH (n:CLAIM) RETURN count(n)")).toContain("The embedded engine answered, since CLAIM");
  });

  test("removing the project removes its graph", async () => {
    const { workspace, name } = checkoutOn(url, SHOP);
    const report = await publish(workspace);
    const { space } = await head(report);
    await unpublish(workspace.team, name);
    expect([await head(report), await countIn(space)]).toEqual([{}, 0]);
  });

  test("a graph that was changed by hand is reported, and written anew", async () => {
    const checkout = checkoutOn(url, SHOP);
    const { space } = await head(await publish(checkout.workspace));
    await openBolt(url).write((run) => run(`MATCH (:${space})-[r:CALLS]->() DELETE r`));
    checkout.project.write({ "src/app.ts": "" });
    await expect(publish(checkout.workspace)).rejects.toMatchObject({ code: "PUBLISHED_GRAPH_ASTRAY" });
    await publish(checkout.workspace);
    await expectSame(checkout);
  });
});
