import { writeFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { claimsOn } from "../../src/engines/claims/code-targets.ts";
import { createRepository, SHOP } from "./agents.ts";

afterEach(() => vi.restoreAllMocks());

/** Gives a function that moves the clock on. */
function clock() {
  const now = Date.now;
  let ahead = 0;
  vi.spyOn(Date, "now").mockImplementation(() => now() + ahead);
  return (minutes) => {
    ahead += minutes * 60_000;
  };
}

const reasons = (claims) => claims.map(({ targetId, staleReason }) => `${targetId} ${staleReason}`);

test("any call renews a lease, and a silent agent's expires", async () => {
  const { agent } = createRepository();
  const [busy, dead, observer] = [agent(), agent(), agent()];
  await busy.claim("src/a", { agentId: "ann" });
  await dead.claim("src/ab", { agentId: "bob" });
  const pass = clock();
  for (let step = 0; step < 2; step++) {
    pass(20);
    await busy.call("tools_list");
    await observer.call("agent_status", { agentId: "bob" });
  }
  const { activeClaims, staleClaims, agentSummary } = await observer.overview();
  expect(activeClaims).toMatchObject([{ agentId: "ann" }]);
  expect(reasons(staleClaims)).toEqual(["src/ab expired"]);
  expect(agentSummary).toMatchObject([
    { agentId: "ann", claimCount: 1 },
    { agentId: "bob", claimCount: 0 },
  ]);
  expect((await observer.claim("tax")).data).toMatchObject({
    status: "ok",
    warnings: [expect.stringContaining("ann holds"), expect.stringMatching(/bob.*expired/)],
  });
  expect((await dead.call("tools_list")).contractWarnings).toEqual([expect.stringContaining("src/ab has expired")]);
});

test("calls in quick succession write nothing, and a session without claims does not open the memory", async () => {
  const { agent } = createRepository();
  const [holder, idle] = [agent(), agent()];
  await holder.claim("src/a");
  await idle.call("agent_release", { claimId: (await idle.claim("src/ab")).data.claimId });
  const pass = clock();
  const memory = vi.spyOn(holder.session.active, "memory");
  for (const { call } of [holder, idle, holder, idle]) await call("code_search_symbol", { query: "tax" });
  expect(memory).not.toHaveBeenCalled();
  for (let step = 0; step < 3; step++) {
    pass(10);
    await idle.call("tools_list");
  }
  // The one look that finds its claim released.
  expect(memory).toHaveBeenCalledTimes(1);
});

test("an agent that starts again under its name keeps its claims alive", async () => {
  const { agent } = createRepository();
  const settings = { LXDIG_AGENT_ID: "ann", LODEGRAPH_CLAIM_LEASE_MS: "600000" };
  await agent({ settings }).claim("src/a");
  const pass = clock();
  pass(8);
  await agent({ settings }).call("graph_health");
  pass(8);
  expect((await agent().claim("src")).data.conflict).toMatchObject({ agentId: "ann", intent: "edit" });
  pass(3);
  expect((await agent().claim("src")).data.status).toBe("ok");
});

test("a change is judged in the claim's own worktree, and revokes nothing", async () => {
  const { agent, branch, write } = createRepository({ ...SHOP, ".gitignore": "*.log\n" });
  const cart = SHOP["src/a/cart.ts"];
  const [owner, other] = [agent(), agent({ root: branch })];
  for (const target of ["Cart.total", "Cart.clear", "src/ab", "src/new.ts"]) await owner.claim(target);
  writeFileSync(`${branch}/src/a/cart.ts`, cart.replace("tax()", "0"));
  write({ "src/a/cart.ts": `// Moved down.\n${cart}`.replaceAll("\n", "\r\n"), "src/ab/run.log": "ignored" });
  expect((await other.overview()).staleClaims).toEqual([]);

  write({ "src/a/cart.ts": cart.replace("tax()", "1"), "src/ab/more.ts": "1;", "src/new.ts": "2;" });
  const { activeClaims, staleClaims } = await other.overview();
  expect(reasons(staleClaims)).toEqual(["src/new.ts code_changed", "src/ab code_changed", "Cart.total code_changed"]);
  expect(activeClaims).toHaveLength(4);
  expect((await other.claim("Cart.total")).data.status).toBe("CONFLICT");
  expect((await owner.claim("Cart.total")).data).toMatchObject({
    renewed: true,
    warnings: [expect.stringContaining("changed")],
  });
  expect((await other.overview()).staleClaims).toHaveLength(2);
});

test("a claim next to another agent's code succeeds with a warning", async () => {
  const { agent } = createRepository();
  const [first, second] = [agent(), agent()];
  await first.claim("Cart.total", { agentId: "ann" });
  const call = "src/a/cart.ts::Cart#total() calls src/ab/tax.ts::tax().";
  expect((await second.claim("src/ab", { agentId: "bob" })).data).toMatchObject({
    status: "ok",
    warnings: [`ann holds src/a/cart.ts::Cart#total() (edit), and ${call}`],
  });
  expect((await first.claim("Cart", { agentId: "ann" })).data.warnings).toEqual([
    `bob holds src/ab (edit), and ${call}`,
  ]);
  expect((await second.claim("src/other.ts", { agentId: "bob" })).data.warnings).toBeUndefined();

  const workspace = first.session.active;
  const nodes = await workspace.read(({ graph }) => graph.nodesNamed("clear"));
  expect(await claimsOn(workspace, nodes)).toMatchObject([{ targetId: "Cart" }]);
});

test("status shows an agent's work until it is released", async () => {
  const { claim, call } = createRepository().agent();
  const { claimId } = (await claim("Cart", { agentId: "ann", taskId: "T-1" })).data;
  const status = async () => (await call("agent_status", { agentId: "ann" })).data;
  expect(await status()).toMatchObject({ activeClaims: [{ id: claimId }], currentTask: "T-1" });
  expect((await call("agent_status")).data).toMatchObject({ mode: "overview", totalClaims: 1 });
  const release = async (outcome) => (await call("agent_release", { claimId, outcome })).data;
  expect(await release("done")).toMatchObject({ released: true, alreadyClosed: false, outcome: "done" });
  expect(await release("again")).toMatchObject({ released: false, alreadyClosed: true, outcome: "done" });
  expect(await status()).toMatchObject({ activeClaims: [], currentTask: null });
  expect((await call("agent_release", { claimId: "none" })).errorCode).toBe("AGENT_RELEASE_NOT_FOUND");
});
