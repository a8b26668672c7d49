import { symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { SHOP, toolsOn } from "./shop.ts";

test("every way of writing a symbol finds it", async () => {
  const { project, call } = toolsOn({
    ...SHOP,
    "pkg/db/conn.go": "package db\ntype Conn struct{}\nfunc (c *Conn) Ping() {}\n",
  });
  symlinkSync(project.root, path.join(project.scratch, "link"), "junction");
  const total = "src/cart.ts::Cart#total()";
  const forms = {
    [total]: total,
    "Cart.total": total,
    "Cart#total()": total,
    "Cart::total": total,
    "Cart.prototype.total": total,
    "cart.total": total,
    "src.cart.Cart.total": total,
    "src/cart.ts:10": total,
    "src/cart.ts:9:3": total,
    "./src/cart.ts:total": total,
    "cart.ts:Cart.total": total,
    "src\\cart.ts:10": total,
    [`${project.path("src/cart.ts")}:10`]: total,
    "project:cart.ts:total:9": total,
    "project:file:src/cart.ts": "src/cart.ts",
    "src/cart.ts:1": "src/cart.ts",
    "cart.ts": "src/cart.ts",
    [path.join(project.scratch, "link", "src", "cart.ts")]: "src/cart.ts",
    "src/": "src",
    checkOut: "src/cart.ts::Cart#checkOut()",
    "report.total": "tools/report.py::total()",
    "(*Conn).Ping": "pkg/db/conn.go::Conn#Ping()",
    "db.Conn": "pkg/db/conn.go::Conn#",
  };
  const found = {};
  for (const element of Object.keys(forms)) {
    const { data, summary } = await call("code_explain", { element, depth: 1 });
    found[element] = data?.id ?? summary;
  }
  expect(found).toEqual(forms);
});

test("an ambiguous name gives its candidates, and an unknown one its nearest spellings", async () => {
  const { call } = toolsOn(SHOP);
  const ambiguous = await call("code_explain", { element: "total" });
  expect(ambiguous.errorCode).toBe("ELEMENT_AMBIGUOUS");
  expect(ambiguous.error.candidates).toEqual([
    { id: "src/cart.ts::Cart#total()", label: "CodeMethod", line: 9 },
    { id: "tools/report.py::total()", label: "CodeFunction", line: 1 },
  ]);

  const hintFor = async (element) => (await call("code_explain", { element })).hint;
  expect(await hintFor("chekcOut")).toBe("Did you mean checkOut?");
  expect(await hintFor("Cart.totl")).toBe("Did you mean Cart.total?");
  expect(await hintFor("Basket.checkOut")).toBe("Did you mean Cart.checkOut?");
  expect(await hintFor("src/crat.ts")).toBe("Did you mean src/cart.ts?");
  expect((await call("code_explain", { element: "zzzzzz" })).errorCode).toBe("ELEMENT_NOT_FOUND");

  const partial = await call("code_trace_path", { function_name: "backU" });
  expect(partial.data.id).toBe("src/main.ts::backUp()");
  expect(partial.contractWarnings[0]).toContain("the only near match");
  expect((await call("code_trace_path", { function_name: "ackUp" })).errorCode).toBe("ELEMENT_NOT_FOUND");
});

test("a slice is exact source, from inside the workspace only", async () => {
  const long = (name) => `export function ${name}() {\n${"  step();\n".repeat(300)}}\n`;
  const { project, call } = toolsOn({
    ...SHOP,
    "long.ts": long("first"),
    "crlf.ts": "\uFEFFfunction two() {\r\n}\r\n",
  });
  const sliceOf = async (input) => (await call("semantic_slice", input)).data;

  expect((await sliceOf({ symbol: "log", context: "signature" })).code).toBe(
    "export function log(\n  message: string,\n): void {",
  );
  expect((await sliceOf({ query: "hard drive baskets" })).symbolName).toBe("DiskStore");
  expect((await sliceOf({ query: "total", file: "tools/report.py" })).startLine).toBe(1);
  expect((await sliceOf({ file: "crlf.ts" })).code).toBe("function two() {\n}");
  expect((await sliceOf({ symbol: "first", maxTokens: 10 })).code).toBe(long("first").trimEnd());

  const start = await call("semantic_slice", { file: "long.ts" });
  expect(start.omitted).toEqual([{ path: "data.code", count: 102, how: "pass fromLine 201" }]);
  const rest = await sliceOf({ file: "long.ts", fromLine: 201 });
  expect(`${start.data.code}\n${rest.code}\n`).toBe(long("first"));

  writeFileSync(path.join(project.scratch, "outside.ts"), "export function outside() {}\n");
  for (const file of ["../outside.ts", path.join(project.scratch, "outside.ts"), "src"]) {
    expect((await call("semantic_slice", { file })).errorCode).toBe("SEMANTIC_SLICE_NOT_FOUND");
  }
  expect((await call("semantic_slice", {})).errorCode).toBe("SEMANTIC_SLICE_INVALID_INPUT");
});
