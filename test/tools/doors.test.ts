/** The same cases through each door. */
import { describe, expect, test } from "vitest";
import { connectMcp, runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { SHOP } from "./shop.ts";

const DOORS = {
  "the MCP client": async (project) => (await connectMcp(project)).call,
  "lodegraph call":
    (project) =>
    async (name, input = {}) => {
      const { code, stdout } = await runCli(project, ["call", name, JSON.stringify(input)]);
      const envelope = JSON.parse(stdout);
      expect(code).toBe(envelope.ok ? 0 : 1);
      return envelope;
    },
};

describe.each(Object.entries(DOORS))("through %s", (_door, connect) => {
  test("the five tools that read code", async () => {
    const call = await connect(createProject(SHOP));

    const search = await call("code_search_symbol", { query: "disk store", kind: "CodeClass" });
    expect(search).toMatchObject({ ok: true, profile: "compact", contractWarnings: ["Read kind as label."] });
    expect(search._tokenEstimate).toBe(Math.ceil(JSON.stringify(search.data).length / 4));
    expect(search.data).toEqual([
      {
        id: "src/store.ts::DiskStore#",
        name: "DiskStore",
        qualified_name: "DiskStore",
        label: "CodeClass",
        file: "src/store.ts",
        line: 6,
        signature: expect.stringContaining("class DiskStore implements Store"),
        language: "typescript",
        exported: true,
        complexity: 0,
        score: expect.stringMatching(/^0\.\d{4}$/),
      },
    ]);

    const trace = await call("code_trace_path", { function_name: "DiskStore.save", maxDepth: 2 });
    expect(trace.summary).toContain("2 callers (1 through an interface or base), and 1 site that may be; 1 more");
    expect(trace.data).toMatchObject({
      function: "save",
      direction: "both",
      total_results: 4,
      callers: [
        { name: "backUp", file: "src/main.ts", line: 6, text: 'disk.save("backup");', depth: 1 },
        { name: "checkOut", qualified_name: "Cart.checkOut", line: 14, through: "Store.save", depth: 1 },
        { name: "main", line: 15, via: "Cart.checkOut", depth: 2, confidence: expect.stringMatching(/^\d\.\d\d$/) },
      ],
      callees: [{ name: "log", file: "src/store.ts", line: 16, call_line: 8, depth: 1 }],
      // The Python call of that name is in another family.
      possible_callers: [{ in: "flush", file: "src/main.ts", line: 10, text: 'target.save("late");' }],
    });

    const impact = await call("code_analyze_impact", { symbolId: "src/store.ts::Store#save()" });
    expect(impact.data).toMatchObject({
      symbol: "save",
      impact_summary: { direct_callers: 1, total_callers: 2, direct_callees: 0, total_callees: 0, blast_radius: 2 },
      callers: [{ name: "checkOut", file: "src/cart.ts", line: 14, label: "CodeMethod" }],
      callees: [],
      transitive_dependents: [
        { qualified_name: "DiskStore.save", kind: "implements", depth: 1 },
        { qualified_name: "MemoryStore.save", kind: "implements", depth: 1 },
        { name: "backUp", file: "src/main.ts", depth: 2, via: "DiskStore.save" },
        { name: "main", file: "src/main.ts", depth: 2 },
      ],
      potential_dead_code: [{ name: "neverUsed", file: "src/store.ts", complexity: 1 }],
    });

    const explained = await call("code_explain", { element: "DiskStore", depth: 1 });
    expect(explained.data).toMatchObject({
      element: "DiskStore",
      id: "src/store.ts::DiskStore#",
      type: "CLASS",
      properties: { path: "src/store.ts", startLine: 6, endLine: 10, doc: "Writes baskets to the hard drive." },
      members: [{ name: "save", line: 7 }],
      dependencies: [{ type: "IMPLEMENTS", target: "Store" }],
      dependents: [
        { type: "CALLS", source: "main", line: 14 },
        { type: "USES_TYPE", source: "backUp", line: 4 },
      ],
    });

    const slice = await call("semantic_slice", { file: "cart.ts", symbol: "total", context: "full" });
    expect(slice.data).toMatchObject({
      file: "src/cart.ts",
      startLine: 9,
      endLine: 11,
      symbolName: "total",
      code: "  total(): number {\n    return 0;\n  }",
      incomingCallers: [{ id: "src/cart.ts::Cart#checkOut()", name: "checkOut" }],
      outgoingCalls: [],
      relevantDecisions: [],
      relevantLearnings: [],
    });
  });

  test("the tools that manage projects", async () => {
    const project = createProject(SHOP);
    const call = await connect(project);

    const rebuilt = await call("graph_rebuild", { mode: "full" });
    expect(rebuilt.data).toMatchObject({ success: true, status: "COMPLETED", mode: "full", errors: [], warnings: [] });
    expect(rebuilt.data).toMatchObject({
      projectId: "project",
      filesProcessed: 4,
      nodesCreated: 23,
      txId: expect.stringMatching(/^tx-/),
    });

    expect((await call("graph_health")).data).toMatchObject({
      status: "ok",
      workspaceRoot: project.root,
      memgraphConnected: true,
      qdrantConnected: false,
      graphIndex: { indexedFiles: 4, indexedClasses: 5, indexedFunctions: 14, totalNodes: 26 },
      indexHealth: { driftDetected: false },
      embeddings: { ready: false, generated: 0, coverage: 0 },
      retrieval: { bm25IndexExists: true, mode: "native" },
      rebuild: { lastMode: "full", latestTxId: rebuilt.data.txId, recentErrors: [] },
      pendingChanges: 0,
    });

    const indexed = await call("code_index", { projectPath: project.path("tools"), project: "reports" });
    expect(indexed.data).toMatchObject({ project: "reports", fileCount: 1, nodes: 4, errorCount: 0, errorSample: [] });

    expect((await call("code_list_projects")).data).toMatchObject([
      { name: "reports", nodes: 4, edges: indexed.data.edges, git_commit: null, language_stats: { python: 1 } },
      { name: "project", language_stats: { typescript: 3, python: 1 } },
    ]);

    const chosen = await call("graph_set_workspace", { workspacePath: project.path("tools") });
    expect(chosen.data.projectContext).toEqual({
      workspaceRoot: project.path("tools"),
      sourceDir: ".",
      projectId: "reports",
    });
  });

  test("calls that are wrong, and the tools about tools", async () => {
    const call = await connect(createProject(SHOP));

    const invalid = await call("code_trace_path", { functoin_name: "main", direction: "up" });
    expect(invalid).toMatchObject({
      ok: false,
      errorCode: "CODE_TRACE_PATH_INVALID_INPUT",
      error: { code: "CODE_TRACE_PATH_INVALID_INPUT", recoverable: true, hint: invalid.hint },
      summary: expect.stringMatching(/^function_name is required; direction: .*"inbound"/),
      contractWarnings: ['Ignored the unknown argument "functoin_name". Did you mean function_name?'],
    });
    expect(await call("code_explian")).toMatchObject({
      errorCode: "TOOL_NOT_FOUND",
      hint: "Did you mean code_explain?",
    });
    expect((await call("graph_set_workspace", { workspaceRoot: "gone" })).errorCode).toBe("WORKSPACE_NOT_FOUND");

    const input = { symbolId: "main", colour: "red" };
    expect((await call("contract_validate", { tool: "code_trace_path", arguments: input })).data).toMatchObject({
      tool: "code_trace_path",
      input,
      valid: true,
      normalized: { function_name: "main", max_depth: 5, direction: "both", limit: 50 },
      errors: [],
      missingRequired: [],
      extraFields: ["colour"],
    });

    const { categories } = (await call("tools_list")).data;
    expect(Object.keys(categories)).toHaveLength(10);
    expect(categories.utility).toEqual({
      available: ["diff_since", "tools_list", "contract_validate"],
      unavailable: [],
    });
  });
});
