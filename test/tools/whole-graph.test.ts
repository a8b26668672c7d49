import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EDGE_TYPES, LABELS } from "../../src/model/graph.ts";
import { filesOf, graphOf } from "../support/graph.ts";
import { toolsOn } from "./shop.ts";

const FIXTURE = readFileSync(new URL("../freshness/projects/links.txt", import.meta.url), "utf8");
const marked = (rows) => rows.map(({ name, kind, depth }) => [depth, name, kind].filter(Boolean).join(" "));

test("one project has all 12 labels and all 18 edge types", async () => {
  const { nodes, edges } = await graphOf(FIXTURE);
  expect(new Set(nodes.map(({ label }) => label))).toEqual(new Set(LABELS));
  expect(new Set(edges.map(({ type }) => type))).toEqual(new Set(EDGE_TYPES));
  expect([LABELS.length, EDGE_TYPES.length]).toEqual([12, 18]);
});

test("a trace runs from a Vue button through fetch and a FastAPI route into a C function, and back", async () => {
  const { call } = toolsOn(filesOf(FIXTURE));
  const trace = async (function_name, direction) =>
    (await call("code_trace_path", { function_name, direction, max_depth: 5, profile: "debug" })).data;
  expect(marked((await trace("refresh", "outbound")).callees)).toEqual([
    "1 loadTotal",
    "2 GET /api/carts/:cart/total http_calls",
    "3 cart_total handles",
    "4 prices_of",
    "4 sum_prices ffi_ctypes",
    "5 round_up ffi_extern_c",
  ]);
  const { callers } = await trace("native/sum.c:sum_prices", "inbound");
  expect(marked(callers)).toEqual(expect.arrayContaining(["1 cart_total ffi_ctypes", "2 total ffi_jni", "4 refresh"]));
  expect(callers.at(-1)).toMatchObject({
    file: "web/src/Cart.vue",
    depth: 5,
    text: expect.stringContaining("<button"),
  });

  const { data: impact } = await call("code_analyze_impact", { symbol_name: "cart_total" });
  expect(marked([...impact.callers, ...impact.transitive_dependents])).toEqual([
    "1 GET /api/carts/:cart/total handles",
    "2 loadTotal http_calls",
    "3 refresh",
  ]);
  expect(marked((await trace("TAX_RATE", "inbound")).callers).slice(0, 2)).toEqual([
    "1 cart_total configures",
    "1 prices_of configures",
  ]);
  const { data: health } = await call("graph_health");
  expect(health.ffiBridges).toHaveLength(4);
  expect(health.ffiBridges).toContainEqual({
    source: "native/Sums.java::Sums#total()",
    target: "native/sum.c::Java_Sums_total()",
    kind: "ffi_jni",
  });
});

test("an explanation has settings, tests, flows and decorators within the default budget", async () => {
  const { call } = toolsOn(filesOf(FIXTURE));
  const { data } = await call("code_explain", { element: "prices_of" });
  expect(data.dependencies).toMatchObject([{ type: "CONFIGURES", target: "TAX_RATE" }]);
  expect(data.tests).toEqual([{ type: "TESTS", source: "test_prices", file: "server/test_prices.py", line: 4 }]);
  expect(data.data_flows).toMatchObject([
    { source: "prices_of", target: "sum_prices", arg_to_param: "0:prices", file: "server/main.py", line: 12 },
  ]);
  const { data: decorated } = await call("code_explain", { element: "warm_up", depth: 1 });
  expect(decorated.dependencies[0]).toMatchObject({ type: "DECORATES", target: "traced" });
});

test("routes and resources are found, and give way to code", async () => {
  const keys = Object.fromEntries(Array.from({ length: 8 }, (_, i) => [`part${i}.json`, '{ "total": 1, "src": 2 }']));
  const { call } = toolsOn({
    ...keys,
    "README.md": "# total\n\n## Rounding the money\n",
    "style.css": ".total { color: red }\n",
    "src/a.js": `const app = require("express")();
function total() { return process.env.TAX_RATE; }
function subtotalOfRows() {}
/** Prints the total. */
function show() {}
function money() {}
app.get("/carts/:id", show);
`,
  });
  const idOf = async (element) => (await call("code_explain", { element })).data?.id;
  expect(await idOf("total")).toBe("src/a.js::total()");
  expect(await idOf("src")).toBe("src");
  expect(await idOf("src/a.js:2")).toBe("src/a.js::total()");
  expect(await idOf("TAX_RATE")).toBe("src/a.js::TAX_RATE");
  expect(await idOf("part3.json:total")).toMatch(/^part3\.json::total/);

  const search = (query, label) => call("code_search_symbol", { query, label, profile: "debug" });
  const names = (await search("total")).data.map(({ name, label }) => (label === "CodeResource" ? "resource" : name));
  expect(names.slice(0, 6)).toEqual(["total", "resource", "resource", "resource", "show", "resource"]);
  expect((await search("total", "CodeResource")).data).toHaveLength(11);
  expect((await search("GET /carts/:id")).data[0]).toMatchObject({ label: "CodeRoute" });
  const { data, summary } = await search("rounding money");
  expect(data.map(({ name }) => name)).toEqual(["Rounding the money", "money"]);
  expect(summary).toContain("no code has all the words");
});
