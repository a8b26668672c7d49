/** Two agents, each with a server and a git worktree of its own, ship a feature. Between them they use every tool. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { TOOLS } from "../../src/tools/registry.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { CONTRACT, missingFields } from "./contract.ts";

const PRICES = `/** Rounds an amount of money to whole cents. */
export function roundCents(amount) {
  return Math.round(amount * 100) / 100;
}

export function sumPrices(items) {
  let sum = 0;
  for (const item of items) sum += item.price * item.count;
  return roundCents(sum);
}

export function sumWeights(items) {
  let sum = 0;
  for (const item of items) sum += item.weight * item.count;
  return roundCents(sum);
}
`;

const SHOP = {
  "package.json": JSON.stringify({
    type: "module",
    bin: { shop: "src/app/main.js" },
    scripts: { test: "node --test" },
  }),
  ".lxdig/config.json": JSON.stringify({
    architecture: {
      layers: [
        { id: "app", name: "App", paths: ["src/app/**"], canImport: ["core"] },
        { id: "core", name: "Core", paths: ["src/core/**"], canImport: [] },
        { id: "tests", name: "Tests", paths: ["test/**"], canImport: ["*"] },
      ],
    },
  }),
  "README.md": "# Shop\n\n## Money\n\n`roundCents` keeps fractions of a cent off every receipt.\n",
  "src/core/prices.js": PRICES,
  "src/core/cart.js": `import { sumPrices } from "./prices.js";

export class Cart {
  items = [];
  total() {
    return sumPrices(this.items);
  }
}
`,
  "src/app/main.js": `import { Cart } from "../core/cart.js";

export function checkOut() {
  return new Cart().total();
}

function forgotten() {}
`,
  "src/app/banner.js": 'export function banner() {\n  return "Shop";\n}\n',
  "test/cart.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { Cart } from "../src/core/cart.js";

test("the total is in cents", () => {
  const cart = new Cart();
  cart.items.push({ price: 0.333, count: 2 });
  assert.equal(cart.total(), 0.67);
});
`,
  "test/integration/banner.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { banner } from "../../src/app/banner.js";

test("the banner names the shop", () => assert.equal(banner(), "Shop"));
`,
};

const ROUND = "src/core/prices.js::roundCents()";
const SUM = "src/core/prices.js::sumPrices()";
const SECRET = "hunter2";

const having = (...rows) =>
  expect.arrayContaining(rows.map((row) => (typeof row === "object" ? expect.objectContaining(row) : row)));
const saying = (text) => expect.stringContaining(text);

/** `uses` calls a tool, and holds its answer to the envelope, to the contract's fields and to what the day expects. */
async function agentAt(project, root, agentId, proven) {
  const { client, call, pid } = await connectMcp(project, { cwd: root, env: { LXDIG_AGENT_ID: agentId } });
  async function uses(tool, input, expected) {
    const answer = await call(tool, input);
    const { data } = answer;
    expect(answer.ok, `${tool}: ${answer.summary}`).toBe(true);
    expect.soft(answer, tool).toMatchObject({
      profile: input.profile ?? "compact",
      summary: expect.stringMatching(/\w/),
      _tokenEstimate: Math.ceil(JSON.stringify(data).length / 4),
    });
    expect.soft(answer.contractWarnings, tool).toBeUndefined();
    expect.soft(missingFields(tool, data), tool).toEqual([]);
    expect(Object.keys(expected), `${tool} must be held to something`).not.toEqual([]);
    expect.soft(data, tool).toMatchObject(expected);
    if (!input.includeSensitive) expect.soft(JSON.stringify(answer), tool).not.toContain(SECRET);
    proven.add(tool);
    return data;
  }
  function writes(file, text) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  return { root, client, pid, uses, writes };
}

async function settleIn({ ann, bob, project, library }) {
  await ann.uses(
    "init_project_setup",
    { workspaceRoot: ann.root, projectId: "shop" },
    { projectId: "shop", workspaceRoot: ann.root, steps: [{ status: "ok" }, { status: "ok" }, { status: "created" }] },
  );
  expect(readFileSync(project.path(".github/copilot-instructions.md"), "utf8")).toContain("`src/app/main.js` (bin)");
  await ann.uses(
    "setup_copilot_instructions",
    {},
    { status: "copilot_instructions_skipped", overwritten: false, stackDetected: ["javascript", "node:test"] },
  );
  project.git("add", ".");
  project.git("commit", "-m", "Add agent instructions");
  await bob.uses(
    "graph_set_workspace",
    { workspaceRoot: bob.root, projectId: "shop-bob" },
    { success: true, projectContext: { workspaceRoot: bob.root, projectId: "shop-bob" } },
  );
  await bob.uses("graph_rebuild", { mode: "full" }, { status: "COMPLETED", mode: "full", errors: [] });
  await bob.uses("graph_health", {}, { status: "ok", workspaceRoot: bob.root, graphIndex: { indexedClasses: 1 } });
  await bob.uses("tools_list", {}, { categories: { memory: { available: having("episode_add"), unavailable: [] } } });
  await bob.uses(
    "contract_validate",
    { tool: "agent_claim", arguments: { targetId: "Cart", why: "" } },
    { valid: false, missingRequired: ["intent"], extraFields: ["why"] },
  );
  await bob.uses("code_index", { repo_path: library.root, project_name: "taxes" }, { project: "taxes", fileCount: 1 });
  const projects = await bob.uses("code_list_projects", {}, [{ name: "taxes", language_stats: { python: 1 } }, {}, {}]);
  expect(projects.map(({ name }) => name).sort()).toEqual(["shop", "shop-bob", "taxes"]);
}

async function explore({ ann, bob, library }) {
  await ann.uses(
    "code_get_architecture",
    {},
    { project: "shop", languages: { javascript: 6 }, entry_points: having({ file: "src/app/main.js", type: "bin" }) },
  );
  await ann.uses("code_clusters", { type: "function" }, { clusters: having({ sample: having(SUM) }) });
  const { results } = await ann.uses(
    "graph_query",
    { query: "rounding money to cents" },
    { results: having({ nodeId: ROUND, filePath: "src/core/prices.js", rrfScore: expect.any(Number) }) },
  );
  expect(Object.keys(results[0].scores).sort()).toEqual(["bm25", "graph", "vector"]);
  await ann.uses("semantic_search", { query: "amount of money", limit: 1 }, { results: [{ id: ROUND }] });
  await ann.uses("code_search_symbol", { query: "sumPrices", project_name: "shop", limit: 1 }, [{ id: SUM, line: 6 }]);
  await ann.uses(
    "code_trace_path",
    { function_name: "Cart.total" },
    { callers: having({ name: "checkOut", depth: 1 }), callees: having({ name: "roundCents", depth: 2 }) },
  );
  await ann.uses(
    "code_analyze_impact",
    { symbol_name: "roundCents" },
    { impact_summary: { direct_callers: 2 }, transitive_dependents: having({ name: "checkOut", depth: 3 }) },
  );
  await ann.uses("find_similar_code", { elementId: "sumPrices" }, { similar: [{ name: "sumWeights" }] });
  await ann.uses(
    "semantic_diff",
    { elementId1: "sumPrices", elementId2: "sumWeights" },
    { changedKeys: having("name"), leftOnlyKeys: [] },
  );
  await ann.uses("find_pattern", { pattern: "*", type: "unused" }, { matches: having({ name: "forgotten" }) });
  await bob.uses("index_docs", { incremental: false }, { ok: true, indexed: 1, errorCount: 0 });
  await bob.uses("search_docs", { symbol: "roundCents" }, { results: [{ heading: "Money", doc: "README.md" }] });
  await bob.uses(
    "ref_query",
    { repoPath: library.root, query: "value added tax", mode: "code" },
    { findings: [{ type: "code", file: "vat.py", excerpt: saying("def add_vat") }] },
  );
  await bob.uses(
    "code_pilot",
    { max_tokens: 500, pruning: "full", file_pattern: "cart.js" },
    { chunks: [{ file: "src/core/cart.js", content: saying("sumPrices(this.items)") }] },
  );
  await bob.uses("code_ownership", { file: "src/core/prices.js" }, { owners: [{ name: "Test", lines: 16 }] });
  await bob.uses("code_history", { file: "src/core/prices.js" }, { commits: [{ message: "Open the shop" }] });
}

async function plan({ ann, bob }) {
  await ann.uses(
    "feature_create",
    { id: "discounts", name: "Discounts", files: ["src/core/prices.js", "src/core/cart.js"] },
    { feature: { id: "discounts", status: "pending" } },
  );
  const task = { featureId: "discounts" };
  await ann.uses("task_create", { ...task, id: "round", name: "Round fairly" }, { task: { status: "pending" } });
  await ann.uses(
    "task_create",
    { ...task, id: "coupon", name: "Apply coupons", assignee: "bob", blockedBy: ["round"] },
    { task: { blockedBy: ["round"] } },
  );
  await ann.uses(
    "task_update",
    { taskId: "round", status: "active", assignee: "ann" },
    { success: true, task: { status: "in-progress", assignee: "ann" } },
  );
  await bob.uses("blocking_issues", {}, { totalBlocked: 1, blockingIssues: [{ id: "coupon" }] });
  await bob.uses("progress_query", { query: "tasks", status: "active" }, { items: [{ id: "round" }] });
}

async function workSideBySide({ ann, bob }) {
  const claim = { targetId: "src/core/prices.js", claimType: "file", intent: "Round down", taskId: "round" };
  const { claimId } = await ann.uses("agent_claim", claim, { status: "ok" });
  const held = { claimId, agentId: "ann", intent: "Round down" };
  await bob.uses(
    "agent_claim",
    { targetId: "sumPrices", intent: "Take coupons off" },
    { status: "CONFLICT", claimId: "", conflict: { agentId: "ann", intent: "Round down", since: expect.any(Number) } },
  );
  const bobs = await bob.uses("agent_claim", { targetId: "src/app", intent: "Show coupons" }, { status: "ok" });

  const about = { entities: ["roundCents"], taskId: "round" };
  const decision = { type: "DECISION", content: "Cents are rounded half up", outcome: "success" };
  const { episodeId } = await ann.uses(
    "episode_add",
    { ...about, ...decision, metadata: { rationale: "The bank does so" } },
    { type: "DECISION", projectId: "shop", taskId: "round" },
  );
  await ann.uses(
    "episode_add",
    {
      ...about,
      ...decision,
      content: `The cents sandbox opens with ${SECRET}`,
      metadata: { reason: "-" },
      sensitive: true,
    },
    { type: "DECISION" },
  );
  const decided = [{ id: episodeId, content: decision.content, agentId: "ann" }];
  await bob.uses("decision_query", { query: "cents", affectedFiles: ["src/core/prices.js"] }, { decisions: decided });
  await bob.uses(
    "episode_recall",
    { query: "sandbox", includeSensitive: true, limit: 1 },
    { episodes: [{ content: saying(SECRET) }] },
  );
  await bob.uses(
    "context_pack",
    { task: "take coupons off before roundCents", taskId: "coupon", profile: "balanced" },
    { entryPoint: ROUND, decisions: decided, activeBlockers: [held], plan: { taskId: "coupon", blockedBy: ["round"] } },
  );
  await bob.uses(
    "semantic_slice",
    { symbol: "roundCents", context: "full" },
    { code: saying("Math.round"), incomingCallers: having({ id: SUM }), relevantDecisions: decided, claims: [held] },
  );
  await bob.uses(
    "coordination_overview",
    {},
    { totalClaims: 2, conflicts: [], agentSummary: having({ agentId: "ann", claimCount: 1 }, { agentId: "bob" }) },
  );
  await bob.uses(
    "agent_status",
    { agentId: "ann" },
    { activeClaims: [{ id: claimId }], recentEpisodes: [{ id: episodeId }], currentTask: "round" },
  );
  return { episodeId, held, bobsClaimId: bobs.claimId };
}

async function breakAndMend({ ann, bob }, { episodeId }) {
  const { txId } = await ann.uses("graph_rebuild", {}, { status: "COMPLETED", filesChanged: 0 });
  ann.writes("src/core/prices.js", PRICES.replace("Math.round", "Math.floor"));
  await ann.uses("diff_since", { since: txId, types: ["FUNCTION"] }, { added: [], modified: [{ scip_id: ROUND }] });
  const outdated = [{ id: episodeId, possiblyOutdated: true }];
  await ann.uses(
    "code_explain",
    { element: "roundCents" },
    { type: "FUNCTION", dependents: having({ type: "CALLS", source: "sumPrices" }), decisions: outdated },
  );
  const { decisions } = await bob.uses("code_explain", { element: "roundCents" }, { decisions: [{ id: episodeId }] });
  expect(decisions[0].possiblyOutdated, "the code in Bob's worktree has not changed").toBeUndefined();

  const [files, testFiles] = [["src/core/prices.js"], ["test/cart.test.js"]];
  await ann.uses("change_review", {}, { symbols: [{ name: "roundCents" }], tests: testFiles, decisions: outdated });
  await ann.uses(
    "impact_analyze",
    { files },
    { analysis: { directImpact: ["src/core/cart.js"], blastRadius: { testsAffected: 1, percentage: 50 } } },
  );
  await ann.uses("test_select", { changedFiles: files }, { selectedTests: testFiles, coverage: { totalTests: 2 } });
  await ann.uses("suggest_tests", { elementId: "roundCents" }, { file: files[0], suggestedTests: testFiles });
  await ann.uses("test_categorize", {}, { statistics: { totalTests: 2, unitTests: 1, integrationTests: 1 } });
  await ann.uses("test_run", { testFiles }, { status: "failed", failures: [{ name: "the total is in cents" }] });
  for (const rounding of ["floor", "trunc", "a cast"]) {
    const error = { type: "ERROR", content: `With ${rounding} the total is a cent short`, entities: ["roundCents"] };
    await ann.uses(
      "episode_add",
      { ...error, taskId: "round", metadata: { errorCode: "CENT_SHORT" } },
      { type: "ERROR" },
    );
  }
  await ann.uses(
    "reflect",
    { taskId: "round" },
    { insight: saying("1 recurring error"), learningsCreated: 1, patterns: [{ file: "src/core/prices.js", count: 3 }] },
  );
  await bob.uses(
    "semantic_slice",
    { symbol: "roundCents", context: "full" },
    { relevantLearnings: having({ content: saying("CENT_SHORT") }) },
  );
  ann.writes("src/core/prices.js", PRICES.replace("amount * 100", "(amount + Number.EPSILON) * 100"));
  await ann.uses("test_run", { testFiles }, { status: "passed", testsRun: 1 });
}

async function finish({ ann, bob }, { held, bobsClaimId }) {
  await bob.uses(
    "arch_suggest",
    { name: "Coupon", type: "class", dependencies: ["src/core/prices.js"] },
    { success: true, suggestedLayer: { id: "core" }, suggestedPath: "src/core/coupon.js" },
  );
  bob.writes(
    "src/core/coupon.js",
    'import { banner } from "../app/banner.js";\nexport const title = () => banner();\n',
  );
  bob.writes("src/core/prices.js", PRICES.replace("item.price *", "(item.price - item.coupon) *"));
  await bob.uses(
    "arch_validate",
    {},
    { success: false, violations: [{ type: "layer-violation", file: "src/core/coupon.js", lineNumber: 1 }] },
  );
  await ann.uses("arch_validate", {}, { success: true, violations: [] });
  await bob.uses("change_review", {}, { newViolations: [{ file: "src/core/coupon.js" }], claims: [held] });

  await ann.uses(
    "task_update",
    { taskId: "round", status: "completed", notes: "Half up stays" },
    {
      task: { status: "completed" },
      notes: "Half up stays",
      postActions: {
        claimsReleased: expect.toSatisfy(Boolean),
        reflection: { reflectionId: expect.any(String), learningsCreated: 0 },
        decisionEpisodeId: expect.any(String),
      },
    },
  );
  await bob.uses("blocking_issues", {}, { totalBlocked: 0 });
  await bob.uses("agent_claim", { targetId: "sumPrices", intent: "Take coupons off" }, { status: "ok" });
  await bob.uses(
    "agent_release",
    { claimId: bobsClaimId, outcome: "done" },
    { released: true, alreadyClosed: false, outcome: "done" },
  );
  await bob.uses(
    "feature_status",
    { featureId: "Discounts" },
    { resolvedFeatureId: "discounts", progressPercentage: 50, implementingCode: { classes: 1 } },
  );
  await ann.uses(
    "graph_query",
    {
      language: "cypher",
      query: "MATCH (c:CLAIM) WHERE c.validTo IS NULL RETURN c.agentId AS agent, c.targetId AS on",
    },
    { intent: "cypher", results: [{ agent: "bob", on: "sumPrices" }] },
  );
}

test("a working day of two agents uses every tool", { timeout: 300_000 }, async () => {
  const library = createProject({
    "vat.py": 'def add_vat(net):\n    """Adds value added tax."""\n    return net * 1.2\n',
  });
  const project = createProject(SHOP);
  const worktree = path.join(project.scratch, "bob");
  project.git("init", "-b", "main");
  project.git("add", ".");
  project.git("commit", "-m", "Open the shop");
  project.git("worktree", "add", "-b", "coupons", worktree);
  const proven = new Set();
  const [ann, bob] = await Promise.all([
    agentAt(project, project.root, "ann", proven),
    agentAt(project, worktree, "bob", proven),
  ]);
  expect(ann.pid).not.toBe(bob.pid);

  const day = { ann, bob, project, library };
  await settleIn(day);
  await explore(day);
  await plan(day);
  const shared = await workSideBySide(day);
  await breakAndMend(day, shared);
  await finish(day, shared);

  const listed = (await ann.client.listTools()).tools;
  const promised = [...Object.keys(CONTRACT), ...[...TOOLS, ...listed].map(({ name }) => name)];
  expect(promised.filter((name) => !proven.has(name))).toEqual([]);
});
