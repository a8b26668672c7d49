import { expect, test } from "vitest";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

function start(files = {}, folder = "") {
  const project = createProject(files);
  const session = new Session({ workspaces: project.workspaces(), start: { root: project.path(folder) } });
  const call = async (name, input = {}) => JSON.parse(JSON.stringify(await callTool(name, input, { session })));
  const task = (id, more = {}) => call("task_create", { id, name: `Do ${id}`, ...more });
  return { project, session, call, task };
}

const ids = (rows) => rows.map(({ id }) => id);
const settings = (features) => ({ ".lxdig/config.json": JSON.stringify({ progress: { features } }) });

test("blockers lead to their root causes, and stop at a completed task", async () => {
  const { call, task } = start();
  await task("old");
  await task("done", { status: "completed", blockedBy: ["old"] });
  await task("schema", { assignee: "ann" });
  await task("keys", { status: "blocked" });
  await task("api", { blockedBy: ["schema", "done"] });
  await task("docs", { blockedBy: ["Do schema"] });
  await task("ui", { blockedBy: ["api", "docs", "keys"] });
  await task("free", { blockedBy: ["done"] });

  const { data } = await call("blocking_issues");
  expect(ids(data.blockingIssues)).toEqual(["keys", "api", "docs", "ui"]);
  expect(data.rootCauses.map(({ id, holdsUp }) => [id, holdsUp])).toEqual([
    ["schema", 3],
    ["keys", 1],
  ]);
  expect(data.blockingIssues.at(-1).rootCauses).toEqual(["schema", "keys"]);
  expect(data.recommendation).toBe("Finish schema (ann): it holds up 3 tasks.");
  expect(ids((await call("blocking_issues", { context: "api" })).data.blockingIssues)).toEqual(["api"]);
  expect((await call("blocking_issues", { context: "apj" })).contractWarnings[0]).toContain("Did you mean api?");
  expect((await call("progress_query", { query: "all" })).data).toMatchObject({
    totalCount: 8,
    blockedCount: 4,
    completedCount: 1,
  });
  expect((await call("progress_query", { query: "docs tasks" })).data.items[0].id).toBe("docs");
  expect(ids((await call("progress_query", { query: "", filter: { assignee: "ann" } })).data.items)).toEqual([
    "schema",
  ]);
});

test("bad input is refused with what to do, and changes nothing", async () => {
  const { call, task } = start();
  await call("feature_create", { id: "checkout", name: "Checkout" });
  await task("alpha");
  await task("beta", { blockedBy: ["alpha"] });
  await task("gamma", { blockedBy: ["beta"] });
  const before = await call("progress_query", { query: "all" });

  const cycle = await call("task_update", { taskId: "alpha", status: "active", blockedBy: ["gamma"] });
  expect([cycle.errorCode, cycle.summary]).toEqual([
    "TASK_CYCLE",
    expect.stringContaining("alpha → gamma → beta → alpha"),
  ]);
  expect((await task("self", { blockedBy: ["self"] })).summary).toContain("self → self");
  expect((await task("x", { blockedBy: ["alpah"] })).hint).toContain("Did you mean alpha?");
  expect((await task("x", { featureId: "chekout" })).hint).toContain("Did you mean checkout?");
  expect((await task("alpha")).errorCode).toBe("TASK_EXISTS");
  expect((await task("x", { dueDate: "2027-02-30" })).errorCode).toBe("TASK_CREATE_INVALID_INPUT");
  expect((await call("task_update", { taskId: "nope", status: "completed" })).errorCode).toBe("TASK_NOT_FOUND");
  expect((await call("feature_create", { id: "chekout", status: "blocked" })).hint).toContain("Did you mean checkout?");
  expect((await call("feature_create", { name: "Out", files: ["../x"] })).errorCode).toBe("PATH_OUTSIDE_WORKSPACE");
  expect((await call("feature_status", { featureId: "chekout" })).data).toMatchObject({
    success: false,
    availableFeatureIds: ["checkout"],
  });
  expect(await call("progress_query", { query: "all" })).toEqual(before);
});

test("a chain of 10,000 is followed to its end, and cannot be closed", async () => {
  const { call, session } = start();
  const tasks = Array.from({ length: 10_000 }, (_, i) => ({
    id: `t${i}`,
    name: `Step ${i}`,
    status: "pending",
    createdAt: 1,
    updatedAt: 1,
    blockedBy: i > 0 ? [`t${i - 1}`] : [],
  }));
  await session.active.memory().change([], () => ({ changes: { tasks }, result: 0 }));
  const { data } = await call("blocking_issues", { profile: "debug" });
  expect(data.rootCauses).toMatchObject([{ id: "t0", holdsUp: 9999 }]);
  expect(data.blockingIssues.at(-1)).toMatchObject({ id: "t9999", rootCauses: ["t0"] });
  const refused = await call("task_update", { taskId: "t0", status: "pending", blockedBy: ["t9999"] });
  expect(refused.summary).toMatch(/t0 → t9999 → .*\(9,981 more tasks\).* t1 → t0\./);
});

test("a stored cycle and a missing blocker are shown", async () => {
  const { call, session } = start();
  const tasks = Object.entries({ a: ["b"], b: ["a"], c: ["gone"] }).map(([id, blockedBy]) => ({
    id,
    name: id,
    status: "pending",
    blockedBy,
  }));
  await session.active.memory().change([], () => ({ changes: { tasks }, result: 0 }));
  expect((await call("blocking_issues")).data).toMatchObject({
    totalBlocked: 2,
    recommendation: expect.stringContaining("cycle"),
  });
  expect((await call("progress_query", { query: "" })).data.items).toMatchObject([
    { behindCycle: true },
    { behindCycle: true },
    { forgottenBlockers: ["gone"] },
  ]);
});

test("completing releases claims, logs a decision and frees tasks, once", async () => {
  const { call, task, session } = start({ "a.ts": "export function a() {}", "b.ts": "export function b() {}" });
  await task("base", { dueDate: "2027-01-02" });
  await task("other");
  await task("next", { status: "blocked", blockedBy: ["base"] });
  await task("later", { blockedBy: ["base", "other"] });
  await call("agent_claim", { targetId: "a.ts", intent: "edit", taskId: "base" });
  await call("agent_claim", { targetId: "b.ts", intent: "edit", taskId: "other" });
  const started = await call("task_update", { taskId: "base", status: "active" });
  expect(started.data.task).toMatchObject({
    status: "in-progress",
    startedAt: expect.any(Number),
    dueDate: Date.UTC(2027, 0, 2),
  });

  const done = { taskId: "base", status: "completed", notes: "Shipped", agentId: "ann" };
  const { data } = await call("task_update", done);
  expect(data.unblocked).toMatchObject([{ id: "next", status: "pending" }]);
  expect(data.postActions).toMatchObject({
    claimsReleased: 1,
    reflection: { reflectionId: expect.any(String), learningsCreated: 0 },
  });
  const memory = session.active.memory();
  expect((await memory.claims({})).map((claim) => claim.invalidationReason)).toEqual(["task_completed", undefined]);
  expect(await memory.episodes({ types: ["DECISION"] }, 9)).toMatchObject([
    {
      episode: {
        id: data.postActions.decisionEpisodeId,
        agentId: "ann",
        taskId: "base",
        metadata: { rationale: "Shipped" },
      },
    },
  ]);

  const revision = await memory.revision();
  const again = await call("task_update", done);
  expect(again.data).toMatchObject({
    task: data.task,
    unblocked: [],
    postActions: { claimsReleased: 0, decisionEpisodeId: null },
  });
  expect(await memory.revision()).toBe(revision);
  expect((await call("task_update", { taskId: "base", status: "pending" })).data.task.completedAt).toBeUndefined();
  expect(ids((await call("blocking_issues")).data.blockingIssues)).toEqual(["next", "later"]);
});

test("two processes cannot each add half a cycle, nor both complete a task", async () => {
  const project = createProject();
  const [one, two] = await Promise.all([connectMcp(project), connectMcp(project)]);
  for (let round = 0; round < 15; round++) {
    const [a, b] = [`a${round}`, `b${round}`];
    await Promise.all([one.call("task_create", { id: a, name: a }), two.call("task_create", { id: b, name: b })]);
    const links = await Promise.all([
      one.call("task_update", { taskId: a, status: "pending", blockedBy: [b] }),
      two.call("task_update", { taskId: b, status: "pending", blockedBy: [a] }),
    ]);
    expect(links.map(({ errorCode = "ok" }) => errorCode).sort()).toEqual(["TASK_CYCLE", "ok"]);
    const ends = await Promise.all(
      [one, two].map(({ call }) => call("task_update", { taskId: a, status: "completed" })),
    );
    expect(ends.filter(({ data }) => data.postActions.decisionEpisodeId)).toHaveLength(1);
  }
}, 60_000);

test("an update changes only what it gives, and the settings show through the rest", async () => {
  const configured = { id: "pay", name: "Payments", priority: "high", description: "Cards", tasks: ["t1", "t2"] };
  const { call, task, project } = start(settings([configured]));
  await task("t1", { status: "completed" });
  await task("t3", { featureId: "payments" });
  expect((await call("feature_create", { id: "pay", files: ["src/"] })).data).toMatchObject({
    created: false,
    unmatchedFiles: ["src"],
  });
  project.write(settings([{ ...configured, name: "Billing", status: "in-progress" }]));
  expect((await call("feature_status", { featureId: "billing" })).data).toMatchObject({
    feature: { name: "Billing", status: "in-progress", priority: "high", description: "Cards", files: ["src"] },
    progressPercentage: 50,
    missingTasks: ["t2"],
    unmatchedFiles: ["src"],
  });
  await call("feature_create", { id: "pay", status: "blocked" });
  await call("feature_create", { id: "pay", name: "Money" });
  expect((await call("progress_query", { query: "features" })).data.items).toMatchObject([
    { name: "Money", status: "blocked", files: ["src"] },
  ]);
  expect((await call("blocking_issues")).data.blockedFeatures).toEqual(["pay"]);
  project.write(settings([configured, configured]));
  expect((await call("feature_status", { featureId: "*" })).errorCode).toBe("CONFIG_INVALID");
});

test("a feature's code and tests come from the graph", async () => {
  const { call, project } = start({
    "shop/cart.py": "class Cart:\n    def total(self):\n        return 1\n",
    "shop/old.py": "def old():\n    pass\n",
    "shopping.py": "from shop.cart import Cart\ndef buy():\n    return Cart().total()\n",
    "tests/test_cart.py":
      "from shop.cart import Cart\ndef test_a():\n    Cart().total()\ndef test_b():\n    Cart()\ndef test_decoy():\n    pass\n",
    "tests/test_buy.py": "from shopping import buy\ndef test_buy():\n    buy()\n",
    "app/[id]/page.ts": "export function page() {}",
    "app/i/decoy.ts": "export function decoy() {}",
    "app/page.test.ts":
      'import { page } from "./[id]/page";\nit("a", () => page());\nit.each([1])("b", () => page());\n/a/.test("a");',
  });
  const statusWith = async (files) => {
    await call("feature_create", { id: "f", name: "F", files });
    return (await call("feature_status", { featureId: "f" })).data;
  };
  for (const files of [["shop", "!shop/old.py"], ["**/car?.py"], [project.path("shop/cart.py")]]) {
    expect(await statusWith(files)).toMatchObject({
      implementingCode: { files: ["shop/cart.py"], functions: 1, classes: 1 },
      testCoverage: { testSuites: 1, testCases: 2, files: ["tests/test_cart.py"], indirectSuites: 1 },
    });
  }
  expect(await statusWith(["app/[id]"])).toMatchObject({
    implementingCode: { files: ["app/[id]/page.ts"] },
    testCoverage: { testSuites: 1, testCases: 2 },
  });
});

test("a feature made in a subfolder means the same files from the top", async () => {
  const { call, project } = start({ "web/src/a.ts": "export function a() {}", "src/a.ts": "" }, "web");
  project.git("init");
  expect((await call("feature_create", { id: "f", name: "F", files: ["src/*.ts"] })).data.feature.files).toEqual([
    "src/*.ts",
  ]);
  expect((await call("feature_status", { featureId: "f" })).data.implementingCode.files).toEqual(["src/a.ts"]);
  await call("graph_set_workspace", { workspaceRoot: project.root });
  expect((await call("feature_status", { featureId: "f" })).data.implementingCode.files).toEqual(["web/src/a.ts"]);
});
