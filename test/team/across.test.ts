import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { publish } from "../../src/engines/publish/publish.ts";
import { unpublish } from "../../src/engines/publish/remove.ts";
import { STEPS } from "../../src/engines/publish/steps.ts";
import { acrossCases, asker, folders } from "../across/cases.ts";
import { startServer } from "../support/http.ts";
import { BOLT_SERVERS, faultyLink, openBolt } from "./support/servers.ts";

describe.each(BOLT_SERVERS)("%s", (_name, url) => {
  /** The one who asks has a home of its own, and so no index of any other project. */
  function setUp(project, askerUrl = url) {
    const at = (home, server) =>
      project.workspaces({
        settings: { LODEGRAPH_BOLT_URL: server, LODEGRAPH_HOME: path.join(project.scratch, home) },
      });
    const publisher = at("publisher", url);
    const nameOf = (folder) => `${folder}-${createHash("sha256").update(project.root).digest("hex").slice(0, 8)}`;
    const open = (folder) => publisher.open(project.path(folder), { name: nameOf(folder) });
    return { nameOf, open, workspaces: at("asker", askerUrl), share: (folder) => publish(open(folder)) };
  }

  acrossCases(setUp);

  test("only differences are sent, show with the flip, and go with the project", async () => {
    const use = 'import { f } from "flipped";\nf();';
    const { project, write } = folders({
      library: { "package.json": '{"name": "flipped"}', "index.js": "export function f() {}" },
      client: { "a.js": use, "b.js": use },
    });
    const { share, open, workspaces, nameOf } = setUp(project);
    const { name, branch } = await share("client");
    const ask = asker(workspaces, project.path("library"));
    const places = async () =>
      (await ask("code_analyze_impact", { symbol_name: "f" })).data.other_projects
        .filter((it) => it.project === nameOf("client"))
        .map((it) => `${it.file}:${it.line}`);
    const bolt = openBolt(url);
    const query =
      "MATCH (f:LgCatalogFile {project: $key}) RETURN f.path AS path, f.since AS since ORDER BY path, since";
    const stored = async () =>
      (await bolt.read((run) => run(query, { key: JSON.stringify([name, branch]) }))).map(
        (it) => `${it.path} ${it.since}`,
      );

    write("client", { "a.js": `\n${use}`, "c.js": use });
    const failing = { name: "failing", stage: async () => () => Promise.reject(new Error("broke off")) };
    await expect(publish(open("client"), { steps: [...STEPS, failing] })).rejects.toThrow("broke off");
    expect(await stored()).toEqual(["a.js 1", "a.js 2", "b.js 1", "c.js 2"]);
    expect(await places()).toEqual(["a.js:2", "b.js:2"]);

    project.remove("client/c.js");
    await share("client");
    expect(await stored()).toEqual(["a.js 1", "a.js 2", "b.js 1"]);
    expect(await places()).toEqual(["a.js:3", "b.js:2"]);

    await unpublish(workspaces.team, name);
    expect(await stored()).toEqual([]);
  }, 60_000);

  test("a server with no folder searches all projects, and caches only the one whose impact is asked", async () => {
    const tag = `okapi${Date.now()}`;
    const { project } = folders({
      library: { "package.json": `{"name": "${tag}"}`, "index.js": `export function ${tag}Make() {}` },
      client: { "a.js": `import { ${tag}Make } from "${tag}";\nfunction ${tag}Use() { ${tag}Make(); }` },
    });
    const { share, nameOf } = setUp(project);
    for (const folder of ["library", "client"]) await share(folder);
    const { request, connect } = await startServer(project, {
      args: ["--no-folder"],
      env: { LODEGRAPH_BOLT_URL: url },
    });
    const { call } = await connect();
    const both = [nameOf("client"), nameOf("library")];
    const { body, headers } = await request(`/api/codegraph/search-all?q=${tag}&label=CodeFunction`);
    expect(body.map((it) => it.projectName).sort()).toEqual(both);
    expect(headers.get("Lodegraph-Warnings")).not.toContain("Left out published projects");
    const found = await call("code_search_symbol", { query: tag, label: "CodeFunction" });
    expect(found.data.map((it) => it.project).sort()).toEqual(both);
    const indexes = path.join(project.home, "indexes");
    expect(existsSync(indexes) ? readdirSync(indexes) : []).toEqual([]);

    const input = { symbol_name: `${tag}Make`, project_name: nameOf("library") };
    await expect
      .poll(async () => (await call("code_analyze_impact", input)).data?.other_projects, { timeout: 30_000 })
      .toMatchObject([{ project: nameOf("client"), file: "a.js", line: 2 }]);
    const cached = readdirSync(project.home, { recursive: true }).filter((file) => /(?:index|a)\.js$/.test(file));
    expect(cached.map((file) => path.basename(file))).toEqual(["index.js"]);
  }, 90_000);

  test("with the server down, impact says what it left out, and recovers", async () => {
    const { project } = folders({
      library: { "package.json": '{"name": "outage"}', "index.js": "export function f() {}" },
      client: { "a.js": 'import { f } from "outage";\nf();' },
    });
    const link = await faultyLink(url);
    const { share, workspaces, nameOf } = setUp(project, link.url);
    await share("client");
    const impact = () => asker(workspaces, project.path("library"))("code_analyze_impact", { symbol_name: "f" });
    link.set("down");
    expect((await impact()).contractWarnings.join()).toContain("Left out the published projects. The graph server");
    link.set("up");
    expect((await impact()).data.other_projects.map((it) => it.project)).toContain(nameOf("client"));
  }, 60_000);
});
