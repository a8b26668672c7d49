import { randomUUID } from "node:crypto";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { take } from "../../src/engines/claims/board.ts";
import { openBoltMemory } from "../../src/store/team/memory.ts";
import { scopeOf } from "../../src/store/team/memory-rows.ts";
import { indexed, memoryContract, using } from "../memory/contract.ts";
import { claim } from "../memory/records.ts";
import { createProject } from "../support/project.ts";
import { BOLT_SERVERS, faultyLink, openBolt } from "./support/servers.ts";

describe.each(BOLT_SERVERS)("%s", (_, url) => {
  function create() {
    const [repository, vectorsFile] = [randomUUID(), path.join(createProject().home, "vectors.db")];
    const open = (through = url, env = {}) =>
      openBoltMemory(openBolt(through, env), { repository, location: repository, vectorsFile });
    async function upgrade() {
      const [bolt, scope] = [openBolt(url), scopeOf(repository)];
      await bolt.write((run) => run("MATCH (m:LgMemory {key: $scope}) SET m.format = m.format + 1", { scope }));
      const query =
        "MATCH (m:LgMemory {key: $scope}), (r:LgRecord) WHERE r.key STARTS WITH $scope RETURN properties(m), r.json";
      return () => bolt.read((run) => run(query, { scope }));
    }
    return { open, vectorsFile, upgrade };
  }

  memoryContract(create);

  test("a host whose clock is a day ahead takes no live claim, and one behind keeps its own", async () => {
    const place = create();
    onTestFinished(() => vi.useRealTimers());
    const claimAt = (hours, agentId) => {
      vi.useRealTimers();
      vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000, shouldAdvanceTime: true });
      return take(place.open(), claim("", agentId, "a.ts"), 600_000);
    };
    const granted = await claimAt(-24, "ann");
    expect(await claimAt(24, "bob")).toEqual({ rivals: [granted.claim] });
  });

  test.each(["down", "hung"])("a link that is %s in mid-write gives an error, and frees the lock", async (state) => {
    const [place, link] = [create(), await faultyLink(url)];
    const direct = using(place.open());
    await direct.write({ addEpisodes: [indexed("before", "")] });
    const cut = using(place.open(link.url, { LODEGRAPH_TEAM_TIMEOUT_MS: "3000" }));
    let wasLocked = false;
    const writing = cut.memory.change([], () => {
      wasLocked = true;
      link.set(state);
      return { changes: { addEpisodes: [indexed("lost", "")] }, result: null };
    });
    await expect(writing).rejects.toMatchObject({ code: "TEAM_SERVER_UNAVAILABLE" });
    expect(wasLocked).toBe(true);
    await direct.write({ addEpisodes: [indexed("other", "")] });
    link.set("up");
    await cut.write({ addEpisodes: [indexed("after", "")] });
    expect(await direct.ids({}, 10, "added")).toEqual(["before", "other", "after"]);
  });

  test("a link that hangs at the commit gives an error that admits the doubt", async () => {
    const [place, link] = [create(), await faultyLink(url)];
    await using(place.open()).write({});
    const cut = place.open(link.url, { LODEGRAPH_TEAM_TIMEOUT_MS: "3000" });
    // With nothing to write, the commit is the next message.
    const writing = cut.change([], () => ({ changes: {}, result: link.set("hung") }));
    await expect(writing).rejects.toThrow("may or may not have been stored");
  });
});
