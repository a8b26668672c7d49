import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inputSchemaOf } from "../../src/tools/arguments.ts";
import { TOOLS } from "../../src/tools/registry.ts";
import { SHOP, toolsOn } from "../tools/shop.ts";
import { argumentsOf, CONTRACT, CORTEX, LXDIG } from "./contract.ts";

test("the contract has lxDIG's 39 tools and Cortex's 7", () => {
  expect([LXDIG, CORTEX].map((family) => Object.keys(family).length)).toEqual([39, 7]);
});

test.each(Object.keys(CONTRACT))("%s takes the contract's arguments, aliases, values and defaults", (name) => {
  const tool = TOOLS.find((it) => it.name === name);
  const { properties, required = [] } = inputSchemaOf(tool);
  const promised = argumentsOf(name);
  expect(Object.keys(properties)).toEqual(
    expect.arrayContaining([...promised.map((it) => it.name), "profile", "maxTokens"]),
  );
  // To ask for less than the contract does breaks no client.
  expect(promised.filter((it) => it.required).map((it) => it.name)).toEqual(expect.arrayContaining([...required]));
  for (const { name: argument, aliases, values, byDefault } of promised) {
    expect.soft(tool.aliases?.[argument] ?? [], argument).toEqual(expect.arrayContaining(aliases));
    if (values) expect.soft(properties[argument].enum, argument).toEqual(expect.arrayContaining(values));
    if (byDefault !== undefined) expect.soft(String(properties[argument].default), argument).toBe(byDefault);
  }
});

test("failures have the contract's codes, and say what to try", async () => {
  const { call } = toolsOn(SHOP);
  const withoutRequired = TOOLS.filter((tool) => inputSchemaOf(tool).required);
  for (const [tool, input, code] of [
    ["graph_set_workspace", { workspaceRoot: "gone" }, "WORKSPACE_NOT_FOUND"],
    ["graph_set_workspace", { sourceDir: "gone" }, "SOURCE_DIR_NOT_FOUND"],
    ["diff_since", { since: "nobody" }, "DIFF_SINCE_ANCHOR_NOT_FOUND"],
    ["code_explain", { element: "nothing" }, "ELEMENT_NOT_FOUND"],
    ["semantic_slice", { symbol: "nothing" }, "SEMANTIC_SLICE_NOT_FOUND"],
    ["task_update", { taskId: "nothing", status: "active" }, "TASK_NOT_FOUND"],
    ...["DECISION", "EDIT", "TEST_RESULT", "ERROR"].map((type) => [
      "episode_add",
      { type, content: "bare" },
      "EPISODE_ADD_INVALID_METADATA",
    ]),
    ["agent_release", { claimId: "nothing" }, "AGENT_RELEASE_NOT_FOUND"],
    ["search_docs", {}, "MISSING_PARAM"],
    ["ref_query", { repoPath: "gone" }, "REF_REPO_NOT_FOUND"],
    ["no_such_tool", {}, "TOOL_NOT_FOUND"],
    ...withoutRequired.map(({ name }) => [name, {}, `${name.toUpperCase()}_INVALID_INPUT`]),
  ]) {
    const text = expect.stringMatching(/\w/);
    expect.soft(await call(tool, input), tool).toMatchObject({
      ok: false,
      errorCode: code,
      error: { code, reason: text, recoverable: true, hint: text },
      hint: text,
    });
  }
});

test("answers that are not the usual ones have the contract's shapes", async () => {
  const { call } = toolsOn(SHOP);
  for (const [tool, input, data] of [
    ["find_pattern", { pattern: "*", type: "circular" }, { matches: [{ status: "none-found" }] }],
    ["impact_analyze", {}, { analysis: { blastRadius: { testsAffected: 0 } }, warning: expect.any(String) }],
    ["test_run", { testFiles: [] }, { status: "error", testsRun: 0 }],
    ["feature_status", { featureId: "list" }, { totalFeatures: 0, features: [] }],
    [
      "feature_status",
      { featureId: "nothing" },
      { success: false, error: expect.any(String), availableFeatureIds: [] },
    ],
    ["agent_status", {}, { mode: "overview", totalClaims: 0 }],
    ["graph_query", { query: "cart", mode: "hybrid" }, { results: [{ section: "global" }, { section: "local" }] }],
    ["code_search_symbol", { query: "zzzzqqq" }, []],
    ["ref_query", { repoPath: "src", query: "", mode: "structure" }, { findings: [{ tree: { name: "src" } }] }],
  ]) {
    expect.soft((await call(tool, input)).data, tool).toMatchObject(data);
  }
});

test("the runbook names only tools that exist", () => {
  const runbook = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
  const named = new Set(runbook.match(/(?<=`)[a-z]+(?:_[a-z]+)+(?=`)/g));
  expect(named.size).toBeGreaterThan(30);
  expect(TOOLS.map(({ name }) => name)).toEqual(expect.arrayContaining([...named]));
});

test("rows that depend on a mode have the contract's fields", async () => {
  const { call } = toolsOn({
    ...SHOP,
    "a.ts": 'import { b } from "./b";\nexport const a = () => b();\n',
    "b.ts": 'import { a } from "./a";\nexport const b = () => a();\n',
    "README.md": "# Carts\n\nA cart has a total.\n",
  });
  for (const [tool, input, list, fields] of [
    ["graph_query", { query: "cart" }, "results", "nodeId name filePath type rrfScore scores"],
    ["graph_query", { query: "cart", mode: "global" }, "results", "id label summary memberCount"],
    ["find_pattern", { pattern: "Cart" }, "matches", "type name location"],
    ["find_pattern", { pattern: "*", type: "unused" }, "matches", "path reason"],
    ["find_pattern", { pattern: "*", type: "circular" }, "matches", "cycle length"],
    ["semantic_slice", { symbol: "checkOut", context: "with-deps" }, "outgoingCalls", "id name"],
    ["ref_query", { repoPath: ".", query: "total", mode: "docs" }, "findings", "type file score excerpt heading line"],
  ]) {
    const [row = {}] = (await call(tool, input)).data[list];
    expect.soft(Object.keys(row), tool).toEqual(expect.arrayContaining(fields.split(" ")));
  }
});

test("defaults and limits that a schema does not show are the contract's", async () => {
  const { call } = toolsOn(SHOP);
  for (const [tool, given, normalized] of [
    ["code_trace_path", { symbolId: "main" }, { function_name: "main", max_depth: 5 }],
    ["code_explain", { element: "main", depth: 9 }, { depth: 3 }],
    ["code_search_symbol", { query: "main", limit: 999 }, { limit: 100 }],
    ["episode_recall", { query: "main", limit: 999 }, { limit: 50 }],
    ["search_docs", { query: "main", limit: 999 }, { limit: 50 }],
    ["ref_query", { repoPath: ".", limit: 999 }, { limit: 20 }],
    ["code_pilot", { tokenBudget: 99_000 }, { max_tokens: 64_000 }],
  ]) {
    const { data } = await call("contract_validate", { tool, arguments: given });
    expect.soft(data, tool).toMatchObject({ valid: true, normalized });
  }
  expect((await call("feature_create", { name: "New" })).data.feature.status).toBe("pending");
});
