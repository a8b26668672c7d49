import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, test } from "vitest";
import { FILES, race } from "../../bench/support/race.mjs";
import { memoryHealth } from "../../src/engines/memory-data/health.ts";
import { claim, episode, episodeIds, task, write } from "../memory/records.ts";
import { connectMcp, runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { checkoutOn } from "./support/publishing.ts";
import { BOLT_SERVERS, faultyLink } from "./support/servers.ts";

/** Two checkouts with their own data folders, of a remote that is only a name. */
function twoHosts() {
  const name = randomUUID();
  return [`https://git.example.com/acme/${name}`, `git@git.example.com:acme/${name}.git`].map((remote) => {
    const project = createProject(FILES);
    project.git("init");
    project.git("remote", "add", "origin", remote);
    return project;
  });
}

describe.each(BOLT_SERVERS)("%s", (_, url) => {
  const env = { LODEGRAPH_BOLT_URL: url };

  test("servers on two hosts share episodes, and leave one holder of each target", async () => {
    const hosts = twoHosts();
    const servers = (await Promise.all(hosts.map((host) => connectMcp(host, { env })))).map(({ call }) => ({
      async call(name, input) {
        const envelope = await call(name, input);
        expect(envelope).toMatchObject({ ok: true });
        return envelope.data;
      },
    }));
    const rootsOf = (at) => [hosts[at].root];
    expect(await race(servers, rootsOf, 15)).toMatchObject({ contests: 30, faults: [] });
    await servers[0].call("episode_add", {
      type: "LEARNING",
      content: "Totals are rounded late",
      entities: ["Cart.total"],
    });
    const { episodes } = await servers[1].call("episode_recall", { query: "rounding", entities: ["Cart"] });
    expect(episodes).toMatchObject([{ content: "Totals are rounded late", code: [{ state: "current" }] }]);

    const claims = [
      claim("far", "ann", "src/a", { host: "another" }),
      claim("near", "bob", "src/ab", { host: hostname() }),
    ];
    await write(hosts[0].open({ settings: env }), { claims });
    expect(await servers[1].call("coordination_overview", { profile: "debug" })).toMatchObject({
      activeClaims: [{ id: "near" }, { id: "far", host: "another", codeUnchecked: true }],
      staleClaims: [{ id: "near", staleReason: "worktree_missing" }],
    });
  }, 120_000);

  test("a server with no checkout has the memory of the published project's repository", async () => {
    const { project, name, env: own, commit } = checkoutOn(url, FILES);
    commit(`https://git.example.com/acme/${name}`);
    expect(await runCli(project, ["publish"], { env: own })).toMatchObject({ code: 0 });
    const checkout = await connectMcp(project, { env: own });
    const server = await connectMcp(createProject(), { env });
    expect(await server.call("graph_set_workspace", { projectId: name })).toMatchObject({ ok: true });
    const take = ({ call }, targetId, agentId) => call("agent_claim", { targetId, agentId, intent: "edit" });
    expect(await take(checkout, "src/a", "ann")).toMatchObject({ data: { status: "ok" } });
    expect(await take(server, "Cart.total", "bob")).toMatchObject({ data: { conflict: { agentId: "ann" } } });
    expect(await take(server, "tax", "bob")).toMatchObject({ data: { status: "ok" } });
    expect((await checkout.call("agent_status", { agentId: "bob", profile: "debug" })).data).toMatchObject({
      activeClaims: [{ target: "src/ab/tax.ts::tax()", codeUnchecked: true }],
      staleClaims: [],
    });
  }, 120_000);

  test("a hidden local memory is named until it is pushed, which can be repeated", async () => {
    const [here, there] = twoHosts();
    const local = here.open();
    const addEpisodes = [episode("e1"), episode("secret", { sensitive: true })];
    await write(local, { addEpisodes, tasks: [task("t")], claims: [claim("c", "ann", "src/a")] });
    const file = local.memory().location;
    const bytes = readFileSync(file);
    const run = async (...args) => (await runCli(here, args, { env })).stdout;
    const hidden = "`lodegraph memory push` moves it in";
    expect(await run("call", "coordination_overview")).toContain(hidden);
    expect(JSON.parse(await run("memory", "push", "--json"))).toMatchObject({
      written: { episodes: 1, tasks: 1, claims: 1 },
      sensitiveLeftOut: 1,
    });
    const team = there.open({ settings: env });
    expect(await episodeIds(team)).toEqual(["e1"]);
    expect(await team.memory().claims({})).toMatchObject([{ id: "c", host: hostname() }]);
    expect(JSON.parse(await run("memory", "push", "--json", "--include-sensitive"))).toMatchObject({
      written: { episodes: 1, tasks: 0, claims: 0 },
      unchanged: 3,
    });
    expect(readFileSync(file).equals(bytes)).toBe(true);
    expect(await run("status")).toMatch(
      /Memory +1 episode, 1 task, 0 features, in \S+ \(git.example.com\S+\)\n?(?!.*push)/,
    );
    await write(local, { tasks: [task("later")] });
    expect(await run("status")).toContain(hidden);
  }, 120_000);

  test("a repository that gains a remote is told its former name, which brings its memory back", async () => {
    const project = createProject();
    project.git("init");
    project.git("commit", "--allow-empty", "-m", randomUUID());
    const name = `commit:${project.git("rev-parse", "HEAD").trim()}`;
    const health = () => memoryHealth(project.open({ settings: env }));
    await write(project.open({ settings: env }), { tasks: [task("t")] });
    expect(await health()).toMatchObject({ counts: { tasks: 1 }, notes: [] });
    project.git("remote", "add", "origin", `https://git.example.com/acme/${randomUUID()}`);
    expect(await health()).toMatchObject({ counts: { tasks: 0 }, notes: [expect.stringContaining(`was ${name},`)] });
    project.git("config", "lodegraph.repository", name);
    expect(await health()).toMatchObject({ counts: { tasks: 1 }, notes: [] });
  });

  test("code tools answer, with a warning, before a hung server's time is up, and then recover", async () => {
    const [[project], link] = [twoHosts(), await faultyLink(url)];
    await write(project.open({ settings: env }), { claims: [claim("c", "ann", "src/a")] });
    const { call } = await connectMcp(project, {
      env: { LODEGRAPH_BOLT_URL: link.url, LODEGRAPH_TEAM_TIMEOUT_MS: "6000" },
    });
    const explain = () => call("code_explain", { element: "Cart.total" });
    const recovered = () =>
      expect.poll(async () => (await explain()).summary, { timeout: 30_000 }).toContain("Claimed by ann");
    await recovered();
    link.set("hung");
    // The second is over before the first one's query fails, which would give another message.
    for (const _ of ["first", "second"]) {
      expect(await explain()).toMatchObject({
        ok: true,
        contractWarnings: [expect.stringContaining("did not answer in time")],
      });
    }
    link.set("up");
    await recovered();
  }, 120_000);
});
