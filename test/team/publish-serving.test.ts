import { describe, expect, test } from "vitest";
import { requireTurn } from "../../src/engines/publish/follow.ts";
import { connectMcp } from "../support/mcp.ts";
import { checkoutOn, heldOf, SHOP } from "./support/publishing.ts";
import { BOLT_SERVERS, faultyLink, openBolt } from "./support/servers.ts";

const SOON = { timeout: 45_000, interval: 100 };

async function serve({ project, env }, more = {}) {
  const { call } = await connectMcp(project, { env: { ...env, ...more } });
  return async () => (await call("graph_health", { profile: "debug" })).data.publishing;
}

describe.each(BOLT_SERVERS)("a server that publishes to %s", (_server, url) => {
  test("follows edits, shows a failure, and recovers by itself", async () => {
    const link = await faultyLink(url);
    const [checkout, bolt] = [checkoutOn(link.url), openBolt(url)];
    const status = await serve(checkout);
    await expect.poll(status, SOON).toEqual({ state: "published", branch: "default", version: 1 });
    const price = async () => (await heldOf(bolt, checkout.name)).files["src/price.ts"];
    checkout.project.write({ "src/price.ts": "export const second = 2;\n" });
    await expect.poll(price, SOON).toContain("second");
    await expect.poll(status, SOON).toMatchObject({ state: "published" });

    link.set("down");
    checkout.project.write({ "src/price.ts": "export const third = 3;\n" });
    await expect.poll(status, SOON).toMatchObject({ state: "failed", reason: expect.stringContaining("reached") });
    link.set("up");
    await expect.poll(price, SOON).toContain("third");
  });

  test("leaves a branch to the checkout that is publishing it, and can be turned off", async () => {
    const first = checkoutOn(url);
    const second = checkoutOn(url, { ...SHOP, "src/price.ts": "export const rival = 1;\n" }, first.name);
    await expect.poll(await serve(first), SOON).toMatchObject({ state: "published" });
    const waiting = { state: "waiting", reason: expect.stringContaining("Another checkout") };
    await expect.poll(await serve(second), SOON).toEqual(waiting);
    expect((await heldOf(openBolt(url), first.name)).record.version).toBe(1);
    expect(await (await serve(second, { LODEGRAPH_PUBLISH: "off" }))()).toBeUndefined();
  });
});

test("a later commit takes a branch at once, the same one after a quiet time, and an earlier one never", async () => {
  const { project, commit } = checkoutOn(undefined);
  const [older, newer] = [1, 2].map(() => {
    commit();
    return project.git("rev-parse", "HEAD").trim();
  });
  const turn = (theirs, ours, minutes) =>
    requireTurn(
      project.root,
      { publisher: "a", commit: theirs, publishedAt: 0 },
      { publisher: "b", commit: ours, publishedAt: minutes * 60_000, branch: "main" },
    ).then(
      () => true,
      () => false,
    );
  const turns = [turn(older, newer, 0), turn(newer, newer, 9), turn(newer, newer, 10), turn(newer, older, 999)];
  expect(await Promise.all(turns)).toEqual([true, false, true, false]);
});
