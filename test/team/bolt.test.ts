import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { BOLT_SERVERS, faultyLink, openBolt } from "./support/servers.ts";

describe.each(BOLT_SERVERS)("%s", (name, url) => {
  const add = (bolt, id) =>
    bolt.write((run) => run("MERGE (n:TestCounter {id: $id}) SET n.count = coalesce(n.count, 0) + 1", { id }));
  const countOf = async (bolt, id) =>
    (await bolt.read((run) => run("MATCH (n:TestCounter {id: $id}) RETURN n.count AS count", { id })))[0]?.count;

  test("values keep their kinds, and writers that meet all count", async () => {
    const [bolt, id] = [openBolt(url), randomUUID()];
    expect((await bolt.dialect()).name).toBe(name);
    const rows = await bolt.read((run) =>
      run("RETURN $a / 2 AS whole, $b AS rest", { a: 2 ** 40 + 1, b: [0.5, undefined] }),
    );
    expect(rows).toEqual([{ whole: 2 ** 39, rest: [0.5, null] }]);
    for (const _ of ["first", "again"]) await bolt.define((dialect) => dialect.unique("TestCounter", "id"));
    await add(bolt, id);
    await Promise.all(Array.from({ length: 10 }, () => add(bolt, id)));
    expect(await countOf(bolt, id)).toBe(11);
  });

  test.each([
    ["down", "cannot be reached"],
    ["hung", "did not answer within 3000 ms"],
  ])("a server that is %s gives a clear error, stores nothing, and is used again later", async (state, fault) => {
    const [link, id] = [await faultyLink(url), randomUUID()];
    const bolt = openBolt(link.url, { LODEGRAPH_TEAM_TIMEOUT_MS: "3000" });
    await add(openBolt(url), id);
    expect(await countOf(bolt, id)).toBe(1);
    link.set(state);
    await expect(add(bolt, id)).rejects.toThrow(`The graph server at bolt://${new URL(link.url).host} ${fault}.`);
    link.set("up");
    expect(await countOf(bolt, id)).toBe(1);
  });
});

test("a wrong password is named as the cause, and not shown", async () => {
  const url = Object.assign(new URL(Object.fromEntries(BOLT_SERVERS).neo4j), { password: "wrong-password" });
  const error = await openBolt(url.href)
    .dialect()
    .catch((thrown) => thrown);
  expect(error.code).toBe("TEAM_ACCESS_DENIED");
  expect(error.message + error.hint).not.toContain("wrong-password");
});
