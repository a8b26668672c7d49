import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { readPilotDefaults, savePilotDefaults } from "../../src/workspace/pilot-defaults.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { toolsOn } from "./shop.ts";

const CART = `import {
  tax,
} from "./tax";

/** Holds items. */
export class Cart {
  url = "http://shop/*"; // where
  total(
    rate: number, // per cent
  ): number {
    const text = \`
import fake from "x";
// no comment\`;
    return tax(rate) + text.length + round(1);
  }
  private audit(): void {
    console.log(/\\/\\*/);
  }
}

// Rounds.
function round(amount: number): number { return amount; }`;

const FILES = {
  "src/cart.ts": CART,
  "src/tax.ts": "export function tax(rate: number): number { return rate * 17; }",
  "src/bill.ts": 'import { tax } from "./tax";\nexport function bill() { return tax(2); }',
  "test/cart.test.ts": 'import { Cart } from "../src/cart";\nfunction checks() { new Cart().total(1); }',
  "config.yaml": "password: hunter2",
};
const KEEP_ALL = { include_comments: true, prune_private: false };

function pilotOn(files) {
  const { call, project } = toolsOn(files);
  const pilot = async (input) => (await call("code_pilot", input)).data;
  const chunk = async (file_pattern, input) => (await pilot({ file_pattern, ...input })).chunks[0];
  return { call, project, pilot, chunk };
}

test("each mode prunes by structure, and strings that look like imports or comments stay", async () => {
  const { chunk } = pilotOn(FILES);
  expect(await chunk("src/cart", { pruning: "full", ...KEEP_ALL })).toMatchObject({
    kind: "full",
    content: CART,
    language: "typescript",
    symbols: ["Cart", "total", "audit", "round"],
    dependencies: ["src/tax.ts"],
  });
  expect(await chunk("src/cart", { pruning: "full", include_imports: false })).toMatchObject({
    kind: "pruned",
    removed: ["comments", "imports", "2 private symbols"],
    content: `export class Cart {
  url = "http://shop/*";
  total(
    rate: number,
  ): number {
    const text = \`
import fake from "x";
// no comment\`;
    return tax(rate) + text.length + round(1);
  }
}`,
  });
  expect((await chunk("src/cart", { pruning: "imports" })).content).toBe('import {\n  tax,\n} from "./tax";');
  expect((await chunk("src/cart", { pruning: "signatures", include_imports: false })).content).toBe(
    'export class Cart {\n  url = "http://shop/*";\n  total( rate: number, ): number …\n}',
  );
  const kept = (await chunk("src/cart", { pruning: "signatures", ...KEEP_ALL })).content;
  expect(kept).toContain("/** Holds items. */\nexport class Cart {");
  expect(kept).toContain("  private audit(): void …\n}\n// Rounds.\nfunction round(amount: number): number …");
});

test("docstrings are comments, a guarded import goes whole, and inline tests are tests", async () => {
  const { chunk } = pilotOn({
    "a.py": `"""Module."""
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    import os
@cached
def load(path):
    """Reads it."""
    import json
    return "# kept"
def stub():
    """Nothing yet."""
`,
    "lib.rs": "pub fn one() -> u8 { 1 }\n#[cfg(test)]\nmod tests {\n    fn works() {}\n}\n",
    "b.js": 'const {\n  a,\n} = require("./a");\nexport class B { run() { return 41; } }\n',
  });
  expect((await chunk("a.py", { pruning: "full", include_imports: false })).content).toBe(
    '@cached\ndef load(path):\n    import json\n    return "# kept"\ndef stub():\n    ...',
  );
  expect((await chunk("a.py", { pruning: "signatures", include_comments: true })).content).toContain(
    '@cached\ndef load(path) …\n    """Reads it."""\ndef stub() …',
  );
  expect((await chunk("lib.rs", { pruning: "full", ...KEEP_ALL })).content).toBe("pub fn one() -> u8 { 1 }");
  expect((await chunk("lib.rs", { pruning: "full", ...KEEP_ALL, includeTests: true })).content).toContain("fn works");
  expect((await chunk("b.js", { pruning: "signatures", include_imports: false })).content).toBe(
    "export class B …\n  run() …",
  );
});

test("files come by centrality or by the query, and each exclusion is counted", async () => {
  const { pilot, project } = pilotOn(FILES);
  const files = ({ chunks }) => chunks.map(({ file }) => file);
  const plain = await pilot({});
  expect(files(plain)[0]).toBe("src/tax.ts");
  expect(plain).toMatchObject({ excludedFiles: ["test/cart.test.ts"], excludedCounts: { test: 1 } });
  expect(plain.prompt).toContain("password = (hidden)");
  expect(files(await pilot({ includeTests: true, filePattern: "*.ts", exclude_pattern: "tax, bill" }))).toEqual([
    "src/cart.ts",
    "test/cart.test.ts",
  ]);
  const asked = await pilot({ user_query: "audit", include_prompt: false });
  expect(asked.chunks[0]).toMatchObject({ file: "src/cart.ts", content: expect.stringContaining("private audit") });
  expect(asked.prompt).toBeUndefined();
  expect((await pilot({ user_query: "zebra" })).summary).toMatch(/by centrality.*Nothing matches the query\./);
  project.write({ "src/tax.ts": "export function levy() {}" });
  expect((await pilot({ file_pattern: "tax" })).chunks[0].symbols).toEqual(["levy"]);
});

test("the budget counts real tokens and holds in every mode", async () => {
  const body = (file) =>
    Array.from(
      { length: 6 },
      (_, i) => `export function f${file}x${i}() {\n  return "数据<|endoftext|>${"qz7 ".repeat(20)}";\n}`,
    );
  const files = Array.from({ length: 60 }, (_, i) => [`m${i}.ts`, `import "./m0";\n${body(i).join("\n")}`]);
  const { call, pilot } = pilotOn(Object.fromEntries(files));
  for (const pruning of ["semantic", "full", "signatures", "imports"]) {
    const { data, omitted } = await call("code_pilot", { pruning, tokenBudget: 700 });
    expect(data.totalTokens).toBe(encode(data.prompt, { disallowedSpecial: new Set() }).length);
    expect(data.totalTokens).toBeLessThanOrEqual(700);
    expect(data.totalTokens).toBeGreaterThan(350);
    expect(data.budgetRemaining).toBe(700 - data.totalTokens);
    expect(data.chunks.length + data.excludedCounts.budget).toBe(60);
    expect(data.excludedFiles.length + (omitted?.[0].count ?? 0)).toBe(data.excludedCounts.budget);
    expect(data.excludedFiles.length).toBeLessThanOrEqual(20);
  }
  const [best] = (await pilot({ user_query: "f7x3", maxTokens: 500 })).chunks;
  expect(best).toMatchObject({ file: "m7.ts", kind: "body", content: expect.stringContaining("f7x3() {\n  return") });
  expect((await call("code_pilot", { max_tokens: 499 })).errorCode).toBe("CODE_PILOT_INVALID_INPUT");
});

test("saved defaults apply until an argument overrides them", async () => {
  const { pilot, project } = pilotOn(FILES);
  await runCli(project, ["pilot", "--save", "--tokens", "900", "--tests"]);
  const saved = await runCli(project, ["pilot", "--save", "--pruning", "imports"]);
  expect(JSON.parse(saved.stdout)).toEqual({ pilotBudget: 900, pruningMode: "imports", includeTests: true });
  const { chunks, totalTokens, budgetRemaining } = await pilot({});
  expect(totalTokens + budgetRemaining).toBe(900);
  expect(chunks.at(-1)).toMatchObject({ file: "test/cart.test.ts", kind: "imports" });
  const { stdout } = await runCli(project, ["pilot", "--pruning", "signatures", "--no-tests"]);
  expect(stdout).toContain(
    "## src/tax.ts (signature)\n```typescript\nexport function tax(rate: number): number …\n```",
  );
  expect(stdout).not.toContain("cart.test");
});

test("bad changes, and a newer or broken file, are refused with the file untouched", () => {
  const { home } = createProject();
  const file = path.join(home, "pilot.json");
  expect(readPilotDefaults(home)).toEqual({});
  savePilotDefaults(home, { pilotBudget: 600 });
  for (const wrong of [{ pilotBudget: 1 }, { pruningMode: "all" }, { budget: 600 }, null]) {
    expect(() => savePilotDefaults(home, wrong)).toThrow(
      expect.objectContaining({ code: "PILOT_CONFIG_INVALID_INPUT" }),
    );
  }
  expect(readPilotDefaults(home)).toEqual({ pilotBudget: 600 });
  for (const [text, code] of [
    ['{"version": 2}', "PILOT_CONFIG_TOO_NEW"],
    ['{"version": 1, "pilotB', "PILOT_CONFIG_UNREADABLE"],
  ]) {
    writeFileSync(file, text);
    expect(() => savePilotDefaults(home, { includeTests: true })).toThrow(expect.objectContaining({ code }));
    expect(readFileSync(file, "utf8")).toBe(text);
  }
  expect(readdirSync(home)).toEqual(["pilot.json"]);
});

test("of a package's many files, a chunk names those that it uses, and counts the rest", async () => {
  const parts = [..."abcdefghijkl"].map((name) => [`kit/${name}.go`, `package kit\nfunc ${name.toUpperCase()}() {}\n`]);
  const { call } = toolsOn({
    ...Object.fromEntries(parts),
    "go.mod": "module shop\n",
    "main.go": 'package main\nimport "shop/kit"\nfunc main() { kit.L() }\n',
  });
  const chunkIn = async (profile) => (await call("code_pilot", { file_pattern: "main.go", profile })).data.chunks[0];
  expect(await chunkIn("compact")).toMatchObject({
    dependencies: expect.arrayContaining(["kit/l.go"]),
    moreDependencies: 4,
  });
  expect((await chunkIn("debug")).dependencies).toHaveLength(12);
});

test("a file that shows only its hits says how many symbols it leaves out", async () => {
  const others = Array.from({ length: 80 }, (_, i) => `export function step${i}(first: number): void {}\n`).join("");
  const { call } = toolsOn({ "a.ts": `${others}export interface Voucher { code: string }\n` });
  const { data } = await call("code_pilot", { user_query: "voucher", max_tokens: 500 });
  expect(data.chunks).toMatchObject([{ symbols: ["Voucher"], removed: ["80 other symbols"] }]);
});
