import { createHash } from "node:crypto";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { publish } from "../../src/engines/publish/publish.ts";
import { acrossCases, asker, folders } from "../across/cases.ts";
import { BOLT_SERVERS, faultyLink } from "./support/servers.ts";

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
