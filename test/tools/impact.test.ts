import { expect, test } from "vitest";
import { SHOP, toolsOn } from "./shop.ts";

/** Every dependent as `depth name: path`, with a question mark before a possible one. */
async function dependentsOf(call, symbol_name, input = {}) {
  const { data, summary } = await call("code_analyze_impact", { symbol_name, profile: "debug", ...input });
  expect(data, summary).toBeDefined();
  return [...data.callers, ...data.transitive_dependents].map(
    ({ possible, depth, name, qualified_name, path }) =>
      `${possible ? "?" : ""}${depth} ${qualified_name ?? name}${path ? `: ${path}` : ""}`,
  );
}

test("types, subtypes and overrides are followed at every level", async () => {
  const { call } = toolsOn({
    "a.ts": `export type Id = string;
export interface Row { id: Id }
export function load(row: Row) {}
export function main() { load({ id: "" }); }
export function log() {}
export class Base { run() { log(); } }
export class Middle extends Base { run() {} }
export class Leaf extends Middle { run() {} }
export function draw(leaf: Leaf) {}
`,
  });
  expect(await dependentsOf(call, "Id")).toEqual(["1 Row", "2 load: Row → Id", "3 main: load → Row → Id"]);
  expect(await dependentsOf(call, "Id", { depth: 2 })).toHaveLength(2);
  expect(await dependentsOf(call, "Base.run")).toEqual(["1 Middle.run", "2 Leaf.run: Middle.run → Base.run"]);
  expect(await dependentsOf(call, "Base")).toContain("3 draw: Leaf → Middle → Base");
  // The overrides do not run the body that calls it.
  expect(await dependentsOf(call, "log")).toEqual(["1 Base.run"]);
  const { data } = await call("code_analyze_impact", { symbol_name: "Id" });
  expect(data.impact_summary).toMatchObject({ total_callers: 0, other_dependents: 1, certain: 3, possible: 0 });
});

test("dispatch is possible, and so is all that lies behind it, unless a longer path is certain", async () => {
  const { call } = toolsOn({
    "a.ts": `export interface Store { save(): void }
export class Disk implements Store { save() { write(); } }
export function write() {}
export function viaInterface(store: Store) { store.save(); }
export function behind() { viaInterface(null!); }
export function direct(disk: Disk) { disk.save(); }
export function both(store: Store) { store.save(); direct(null!); }
`,
  });
  expect(await dependentsOf(call, "write")).toEqual([
    "1 Disk.save",
    "2 direct: Disk.save → write",
    "3 both: direct → Disk.save → write",
    "?2 viaInterface: Store.save →? Disk.save → write",
    "?3 behind: viaInterface → Store.save →? Disk.save → write",
  ]);
  const { data, summary } = await call("code_analyze_impact", { symbol_name: "write" });
  expect(data.impact_summary).toMatchObject({ total_callers: 5, certain: 3, possible: 2, files: 1 });
  expect(summary).toContain("5 dependents in 1 file (3 certain, 2 possible)");
});

test("a route is named though its handler is at the last level, and the busiest caller comes first", async () => {
  const { call } = toolsOn({
    "app.py": `from flask import Flask
app = Flask(__name__)

def rate(): pass
def aside(): rate()
def tax(): rate()
def total(): tax()

@app.get("/total")
def show(): total()

@app.get("/other")
def other(): pass
`,
  });
  const { data } = await call("code_analyze_impact", { symbol_name: "rate" });
  expect(data.callers.map(({ name }) => name)).toEqual(["tax", "aside"]);
  expect(data.routes).toEqual([{ route: "GET /total", file: "app.py", line: 9, path: "show → total → tax → rate" }]);
});

test("under a tight budget, callers in tests give way to dependents in the product", async () => {
  const cases = Array.from({ length: 30 }, (_, i) => `def test_${i}(): low()\n`);
  const users = Array.from({ length: 6 }, (_, i) => `def top${i}(): middle()\n`);
  const { call } = toolsOn({
    "lib.py": `def low(): pass\ndef middle(): low()\n${users.join("")}`,
    "test_lib.py": `from lib import low\n${cases.join("")}`,
  });
  const { data } = await call("code_analyze_impact", { symbol_name: "low", maxTokens: 300 });
  expect(data.transitive_dependents).toHaveLength(6);
  expect(data.callers[0].name).toBe("middle");
  expect(data.callers.length).toBeLessThan(5);
});

const TESTED_SHOP = {
  ...SHOP,
  "test/cart.test.ts": `import { Cart } from "../src/cart";\nit("adds up", () => new Cart(null!).total());\n`,
  "test/store.test.ts": `import { log } from "../src/store";\nit("logs", () => log(""));\n`,
  "src/clock.ts": "export function now() {}\n",
  "test/clock.test.ts": `import { now } from "../src/clock";\nit("ticks", () => now());\n`,
};

test("the impact of files has one row a file, the importers, the open calls and the tests", async () => {
  const { call, project } = toolsOn(TESTED_SHOP);
  const { data } = await call("impact_analyze", { changedFiles: [`${project.root}/src/cart.ts`] });
  expect(data.changedFiles).toEqual(["src/cart.ts"]);
  expect(data.analysis).toMatchObject({
    directImpact: ["src/main.ts", "test/cart.test.ts"],
    possibleDependents: [],
    possibleCallers: [{ in: "flush", line: 10 }],
    tests: ["test/cart.test.ts"],
    coverage: { percentage: 33.3, testsSelected: 1, totalTests: 3 },
    blastRadius: { testsAffected: 1, percentage: 33.3, recommendation: "Run affected tests", complete: true },
  });
  expect(data.analysis.dependents[0]).toEqual({ file: "src/main.ts", line: 14, in: "main", depth: 1, path: "Cart" });
  const folder = await call("impact_analyze", { files: ["src"] });
  expect(folder.data.analysis.blastRadius).toMatchObject({ testsAffected: 3, recommendation: "Run full suite" });
  expect((await call("code_analyze_impact", { symbol_name: "now" })).data.tests).toEqual(["test/clock.test.ts"]);
});

test("no files, a path that the index lacks and one outside the project each say so", async () => {
  const { call } = toolsOn(TESTED_SHOP);
  expect((await call("impact_analyze")).data).toMatchObject({
    warning: "No files were given.",
    analysis: { directImpact: [], estimatedTestTime: 0, blastRadius: { testsAffected: 0, percentage: 0 } },
  });
  const { data, summary } = await call("impact_analyze", { files: ["src/gone.ts"] });
  expect(summary).toContain("1 path not in the index");
  expect(data).toMatchObject({ notIndexed: ["src/gone.ts"], analysis: { widened: [{ path: "src/gone.ts" }] } });
  expect((await call("impact_analyze", { files: ["../a.ts"] })).errorCode).toBe("PATH_OUTSIDE_WORKSPACE");
});
