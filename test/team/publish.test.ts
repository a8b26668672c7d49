import { describe, expect, test } from "vitest";
import { publish } from "../../src/engines/publish/publish.ts";
import { ownName } from "../../src/engines/publish/remove.ts";
import { checkFormat, TEAM_FORMAT } from "../../src/store/team/format.ts";
import { Lease } from "../../src/store/team/lease.ts";
import { publishedProjects, storedBranches } from "../../src/store/team/projects.ts";
import { runCli } from "../support/mcp.ts";
import { checkoutOn, heldOf, SHOP, stepThat, uniqueName } from "./support/publishing.ts";
import { BOLT_SERVERS, openBolt } from "./support/servers.ts";

const broken = () => Promise.reject(new Error("broke off"));
const idle = async () => {};

describe.each(BOLT_SERVERS)("publishing to %s", (_server, url) => {
  test("only differences travel, nothing makes no version, and old texts go", async () => {
    const [{ project, name, open }, bolt] = [checkoutOn(url), openBolt(url)];
    const workspace = open();
    expect(await publish(workspace)).toMatchObject({ branch: "default", version: 1, changed: true, filesChanged: 3 });
    expect(await publish(workspace)).toMatchObject({ version: 1, changed: false, textsSent: 0 });
    await workspace.update({ force: true });
    expect(await publish(workspace)).toMatchObject({ version: 1, changed: false });

    project.write({ "src/price.ts": "export function price() { return 22; }\n" });
    expect(await publish(workspace)).toMatchObject({ version: 2, filesChanged: 1, filesRemoved: 0, textsSent: 2 });
    project.remove("src/cart.ts");
    expect(await publish(workspace)).toMatchObject({ version: 3, filesChanged: 0, filesRemoved: 1 });
    const { files, unused, record } = await heldOf(bolt, name);
    expect(Object.keys(files).sort()).toEqual(["src/price.ts", "tsconfig.json"]);
    expect([files["src/price.ts"], unused, record.totals.files]).toEqual([expect.stringContaining("22"), [], 2]);
  });

  test("what the index withholds stays off the server", async () => {
    const config = `{ // hunter1
      "testing": { "testRunner": { "command": "t", "args": ["hunter2"] }, "sourceGlobs": ["src/**"] },
      "neo4j": { "password": "hunter3" },
      "architecture": { "layers": [{ "id": "all", "paths": ["src"], "token": "hunter4" }] } }`;
    const { name, open } = checkoutOn(url, {
      ...SHOP,
      "app.yaml": "db:\n  password: hunter5\n  port: 5432\nusers:\n  - hunter6\n",
      "package.json": '{ "name": "shop", "config": { "token": "hunter7" } }',
      ".env": "PASSWORD=hunter8\n",
      "blob.py": `hunter9${"\0\x01".repeat(3)}\x02\x03\x04`,
      ".lxdig/config.json": config,
    });
    await publish(open());
    const held = await heldOf(openBolt(url), name);
    expect(JSON.stringify(held)).not.toContain("hunter");
    expect(held.files["app.yaml"]).toContain("port = 5432");
    expect(held.files["blob.py"]).toContain("binary");
    expect(held.config.split("\n")).toEqual([
      "{",
      '"testing":{"sourceGlobs":["src/**"]},',
      '"neo4j":null,',
      '"architecture":{"layers":[{"id":"all","paths":["src"],"token":null}]}}',
    ]);
  });

  test("a failure shows nothing, and the next attempt keeps what was staged", async () => {
    const [{ project, name, open }, bolt] = [checkoutOn(url), openBolt(url)];
    const workspace = open();
    await publish(workspace, { steps: [] });
    project.write({ "src/price.ts": "export const edited = 1;\n" });
    await expect(publish(workspace, { steps: [stepThat(async () => broken)] })).rejects.toThrow("broke off");
    expect(await heldOf(bolt, name)).toMatchObject({
      record: { version: 1 },
      files: { "src/price.ts": SHOP["src/price.ts"] },
      unused: { length: 2 },
    });
    expect(await publish(workspace, { steps: [] })).toMatchObject({ version: 2, filesChanged: 1, textsSent: 0 });

    project.write({ "src/price.ts": "export const undone = 1;\n" });
    await expect(publish(workspace, { steps: [stepThat(broken)] })).rejects.toThrow("broke off");
    project.write({ "src/price.ts": "export const edited = 1;\n" });
    expect(await publish(workspace, { steps: [] })).toMatchObject({ version: 2, changed: false });
    expect((await heldOf(bolt, name)).unused).toEqual([]);
  });

  test("an edit during a publish is no part of it", async () => {
    const { project, open } = checkoutOn(url);
    const workspace = open();
    let seen = 0;
    const edit = stepThat(async ({ graph }) => {
      project.write({ "src/late.ts": "export const late = 1;\n" });
      await workspace.update();
      seen = graph.history.files().length;
    });
    await publish(workspace, { steps: [edit] });
    expect(seen).toBe(3);
    expect(await publish(workspace, { steps: [] })).toMatchObject({ filesChanged: 1 });
  });

  test("a second publisher waits, a dead one expires, and its late writes are refused", async () => {
    const [{ name, open }, bolt] = [checkoutOn(url), openBolt(url)];
    const rival = checkoutOn(url, { ...SHOP, "src/price.ts": "export const rival = 1;\n" }, name).open();
    let second = null;
    const pause = stepThat(async () => {
      await expect(publish(rival, { steps: [], waitMs: 0 })).rejects.toMatchObject({ code: "PUBLISH_BUSY" });
      await new Promise((onWait) => {
        second = publish(rival, { steps: [], onWait });
      });
    });
    expect(await publish(open(), { steps: [pause] })).toMatchObject({ version: 1 });
    expect(await second).toMatchObject({ version: 2, filesChanged: 1 });

    const dead = new Lease(bolt, { name, branch: "default" }, 300);
    expect(await dead.take()).toBe(true);
    clearInterval(dead.heartbeat);
    const late = stepThat(async ({ key }) => {
      const write = dead.write((run) => run("MATCH (p:LgProject {key: $key}) REMOVE p.record", { key }));
      await expect(write).rejects.toMatchObject({ code: "PUBLISH_LEASE_LOST" });
      expect((await heldOf(bolt, name)).record.version).toBe(2);
    });
    expect(await publish(rival, { steps: [late] })).toMatchObject({ version: 3 });
  });

  test("another repository cannot take a name, even by a race on another branch", async () => {
    const name = uniqueName();
    const [ours, clone, theirs] = [
      "git@a.example:x/shop.git",
      "https://a.example/x/shop",
      "https://a.example/y/shop",
    ].map((remote) => {
      const checkout = checkoutOn(url, SHOP, name);
      checkout.commit(remote);
      return checkout.open();
    });
    const taken = { code: "PROJECT_NAME_TAKEN", message: expect.stringContaining("a.example/x/shop") };
    const race = stepThat(() => publish(ours, { steps: [] }).then(idle));
    await expect(publish(theirs, { branch: "race", steps: [race] })).rejects.toMatchObject(taken);
    await expect(publish(theirs, { branch: "other" })).rejects.toMatchObject(taken);
    expect(await publish(clone, { branch: "next", steps: [] })).toMatchObject({ version: 1 });
    expect((await publishedProjects(openBolt(url), name)).map(({ branch }) => branch)).toEqual(["main", "next"]);

    const plain = checkoutOn(url);
    await publish(plain.open(), { steps: [] });
    const stranger = checkoutOn(url, { "main.py": "x = 1\n" }, plain.name).open();
    await expect(publish(stranger)).rejects.toMatchObject({ code: "PROJECT_NAME_TAKEN" });
    for (const other of [stranger, theirs]) {
      await expect(ownName(other)).rejects.toMatchObject({ code: "PROJECT_NAME_TAKEN" });
    }
    expect(await ownName(ours)).toBe(name);
  });

  test("a newer format is refused", async () => {
    const bolt = openBolt(url);
    // The refusal rolls the change back, so other tests never meet it.
    const newer = bolt.write(async (run) => {
      await run("MERGE (f:LgFormat {key: 'team'}) SET f.version = $version", { version: TEAM_FORMAT + 1 });
      await checkFormat(run);
      throw new Error("accepted");
    });
    await expect(newer).rejects.toMatchObject({ code: "TEAM_FORMAT_NEWER" });
  });

  test("the command publishes branches and a detached head, and removes them", async () => {
    const [{ project, name, env, commit }, bolt] = [checkoutOn(url), openBolt(url)];
    const run = (...args) => runCli(project, ["publish", ...args], { env });
    commit();
    expect((await run()).stdout).toContain(`Published ${name} (main) as version 1`);
    project.git("checkout", "-q", "--detach");
    const head = project.git("rev-parse", "HEAD").trim();
    expect(JSON.parse((await run("--json")).stdout)).toMatchObject({ branch: "HEAD", commit: head });
    expect((await run("--remove", "--branch", "nope")).stderr).toContain("Its branches are HEAD, main.");
    expect((await run("--remove", "--branch", "HEAD")).code).toBe(0);
    expect(await storedBranches(bolt, name)).toEqual(["main"]);
    expect(JSON.parse((await run("--remove", "--json")).stdout)).toEqual({ name, removed: ["main"] });
    expect([await storedBranches(bolt, name), (await heldOf(bolt, name, "main")).unused]).toEqual([[], []]);
    expect(await runCli(project, ["publish"])).toMatchObject({ code: 1, stderr: expect.stringContaining("BOLT_URL") });
  });
});
