import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { fileImports } from "../../src/engines/dependencies/imports.ts";
import { toolsOn } from "./shop.ts";

function selecting(files) {
  const { call, project } = toolsOn(files);
  const answer = (file, more = {}) => call("test_select", { changedFiles: [file].flat(), profile: "debug", ...more });
  const ordered = async (file, more) => (await answer(file, more)).data.selectedTests;
  return { call, project, answer, ordered, select: async (file, more) => (await ordered(file, more)).toSorted() };
}

const using = (name, from) => `import { ${name} } from "${from}";\ntest("it", () => ${name}());\n`;
const LIBRARY = {
  "src/index.ts": 'export { add as plus } from "./add";\nexport * from "./more";\n',
  "src/more.ts": 'export * from "./cut";\nexport * from "./twice";\n',
  "src/add.ts": "export function add() {\n  return 1;\n}\nexport function spare() {\n  return 2;\n}\n",
  "src/cut.ts": "export const cut = () => 1;\nexport class Knife {}\n",
  "src/twice.ts": 'import { add } from "./add";\nexport function twice() { return add(); }\n',
  "test/plus.test.ts": using("plus", "../src"),
  "test/cut.test.ts": using("cut", "../src"),
  "test/twice.test.ts": using("twice", "../src"),
};
const ALL = ["test/cut.test.ts", "test/plus.test.ts", "test/twice.test.ts"];

test("barrels and type-only imports are seen through, and the modes differ", async () => {
  const { select, ordered, answer } = selecting({
    ...LIBRARY,
    "test/shape.test.ts": 'import type { Knife } from "../src/cut";\ntest("it", () => {});\n',
    "test/whole.test.ts": 'import * as all from "../src";\ntest("it", () => Object.keys(all));\n',
  });
  expect(await select("src/cut.ts")).toEqual(["test/cut.test.ts", "test/whole.test.ts"]);
  const { data } = await answer("src/add.ts");
  expect(data.selectedTests).toEqual(["test/plus.test.ts", "test/twice.test.ts", "test/whole.test.ts"]);
  expect(data.reasons[1]).toBe(
    "imports a name from src/twice.ts, which imports a name from src/add.ts; 2 references from the change",
  );
  expect(data).toMatchObject({
    affectedSources: ["src/add.ts", "src/twice.ts"],
    coverage: { percentage: 60, totalTests: 5 },
  });
  expect(await select("src/add.ts", { mode: "direct" })).toEqual(["test/plus.test.ts"]);
  expect((await ordered("src/add.ts", { mode: "full" })).slice(3).sort()).toEqual([
    "test/cut.test.ts",
    "test/shape.test.ts",
  ]);
});

test("what can show while a barrel loads reaches all its importers, and answers follow edits", async () => {
  const { select, project, answer } = selecting(LIBRARY);
  expect(await select("src/add.ts:2")).toEqual(ALL.slice(1));
  expect(await select("src/more.ts")).toEqual(ALL);
  expect(await select("src/add.ts:3-4")).toEqual(ALL);
  project.write({ "src/twice.ts": `${LIBRARY["src/twice.ts"]}export const two = twice();\n` });
  expect(await select("src/add.ts")).toEqual(ALL);
  project.write({ "src/twice.ts": "export function twice() {}\n" });
  expect(await select("src/add.ts")).toEqual(["test/plus.test.ts"]);
  project.write({ "src/more.ts": 'export * from "./cut";\nexport { add as twice } from "./add";\n' });
  expect(await select("src/add.ts")).toEqual(ALL.slice(1));
  project.write({ "src/cut.ts": "export const cut = ( => {{;\n" });
  const { data } = await answer("src/cut.ts");
  expect(data.selectedTests.toSorted()).toEqual(ALL);
  expect(data.widened[0].why).toContain("read in part");
});

test("symbols, lines and uncommitted edits each give the order", async () => {
  const { ordered, project, call } = selecting({
    "src/add.ts": LIBRARY["src/add.ts"],
    "a.test.ts": using("add", "./src/add"),
    "b.test.ts": using("spare", "./src/add"),
  });
  expect(await ordered("src/add.ts:2")).toEqual(["a.test.ts", "b.test.ts"]);
  expect(await ordered("src/add.ts:5")).toEqual(["b.test.ts", "a.test.ts"]);
  expect((await call("test_select", { changedSymbols: ["spare"] })).data.selectedTests).toEqual([
    "b.test.ts",
    "a.test.ts",
  ]);
  const suggested = await call("suggest_tests", { elementId: "spare", limit: 1 });
  expect(suggested.data).toMatchObject({ file: "src/add.ts", suggestedTests: ["b.test.ts"], reachedBy: 1 });
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "Start");
  project.write({ "src/add.ts": LIBRARY["src/add.ts"].replace("2", "3") });
  expect(await ordered(project.path("src/add.ts"))).toEqual(["b.test.ts", "a.test.ts"]);
});

test("what the graph cannot see into widens the selection and says why", async () => {
  const { answer, select } = selecting({
    ...LIBRARY,
    "src/unused.ts": "export function unused() {}\n",
    "apps/web/package.json": '{"name": "web"}',
    "apps/web/page.ts": "export function page() {}\n",
    "apps/web/page.test.ts": using("page", "./page"),
  });
  for (const [file, why] of [
    ["package-lock.json", "a lock file"],
    ["src/rates.csv", "settings or data"],
    ["vitest.config.ts", "settings or data"],
    ["apps/web/gone.ts", "deleted"],
    ["src", "a folder"],
    [".", "a folder"],
  ]) {
    const { data } = await answer(file);
    expect(data.selectedTests).toHaveLength(4);
    expect(data.widened[0].why).toContain(why);
  }
  expect(await select("apps/web/package.json")).toEqual(["apps/web/page.test.ts"]);
  expect(await select("test/__snapshots__/cut.test.ts.snap")).toEqual(["test/cut.test.ts"]);
  expect((await answer("README.md")).data).toMatchObject({ selectedTests: [], ignored: [{ path: "README.md" }] });
  expect((await answer(["src/unused.ts", "src/cut.ts"])).data.untested).toEqual(["src/unused.ts"]);
  expect((await answer("../elsewhere.ts")).errorCode).toBe("PATH_OUTSIDE_WORKSPACE");
});

test("JavaScript: setup files, mocks, workers, computed imports and components", async () => {
  const fn = (name) => `export function ${name}() {}\n`;
  const { select } = selecting({
    "unit/jest.config.js": 'module.exports = { setupFilesAfterEnv: ["<rootDir>/boot"] };\n',
    "unit/boot.js": 'import { clock } from "../src/clock.js";\nclock();\n',
    "unit/mock.test.js": `${using("one", "../src/one.js")}jest.mock("../src/db.js");\n`,
    "test/mocha.js": 'const { two } = require("../src/two.js");\ndescribe("two", () => {});\n',
    "test/view.test.js": 'import View from "../src/View.vue";\ntest("it", () => View);\n',
    "src/one.js": fn("one"),
    "src/two.js":
      'export function two(id) { new URL("./worker.js", import.meta.url); return import("./locales/" + id); }\n',
    "src/View.vue":
      '<script setup>\nimport { label } from "./label.js";\n</script>\n<template>{{ label() }}</template>\n',
    ...Object.fromEntries(["clock", "db", "worker", "label"].map((name) => [`src/${name}.js`, fn(name)])),
    "src/locales/fr.js": fn("fr"),
  });
  expect(await select("src/clock.js")).toEqual(["unit/mock.test.js"]);
  expect(await select("src/db.js")).toEqual(["unit/mock.test.js"]);
  expect(await select("src/worker.js")).toEqual(["test/mocha.js"]);
  expect(await select("src/locales/fr.js")).toContain("test/mocha.js");
  expect(await select("src/label.js")).toEqual(["test/view.test.js"]);
});

test("a test that starts a process may run a program that nothing imports", async () => {
  const { select } = selecting({
    ...LIBRARY,
    "src/cli.ts": 'import { flags } from "./flags";\nflags();\n',
    "src/flags.ts": "export function flags() {}\n",
    "test/spawn.test.ts": `${using("cut", "../src")}execFileSync("node", [program]);\n`,
  });
  expect(await select("src/flags.ts")).toEqual(["test/spawn.test.ts"]);
  expect(await select("src/add.ts")).toEqual(ALL.slice(1));
});

test("a test that uses no visible code is always selected, and integration tests can be left out", async () => {
  const { select, answer } = selecting({ ...LIBRARY, "e2e/page.spec.ts": 'test("it", () => browser.open());\n' });
  expect(await select("src/cut.ts")).toEqual(["e2e/page.spec.ts", "test/cut.test.ts"]);
  expect(await select("test/cut.test.ts")).toEqual(["test/cut.test.ts"]);
  const { data } = await answer("src/cut.ts", { includeIntegration: false });
  expect(data).toMatchObject({ selectedTests: ["test/cut.test.ts"], leftOut: 1, category: "unit" });
});

test("under ts-jest a type is a dependence", async () => {
  const { select } = selecting({
    "jest.config.js": 'module.exports = { preset: "ts-jest" };\n',
    "src/shape.ts": "export interface Shape {}\n",
    "a.test.ts": 'import type { Shape } from "./src/shape";\ntest("it", () => {});\n',
  });
  expect(await select("src/shape.ts")).toEqual(["a.test.ts"]);
});

test("Python: conftest, packages, dotted paths, and no TYPE_CHECKING", async () => {
  const { select } = selecting({
    "shop/__init__.py": "",
    "shop/cart.py":
      "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from shop.tax import rate\ndef total(): pass\n",
    "shop/testproc.py": "class ProcessTest: pass\n",
    "shop/tax.py": "def rate(): pass\n",
    "shop/db.py": "def connect(): pass\n",
    "shop/mail.py": "def send(): pass\n",
    "tests/store/conftest.py":
      "import pytest\nfrom shop.db import connect\n@pytest.fixture\ndef db(): return connect()\n",
    "tests/store/test_rows.py": "def test_rows(db): pass\n",
    "tests/test_cart.py": 'from shop.cart import total\ndef test_total(mocker):\n    mocker.patch("shop.mail.send")\n',
    "tests/testtax.py": "import unittest, shop.tax\nclass TaxTest(unittest.TestCase):\n    def testRate(self): pass\n",
  });
  expect(await select("shop/db.py")).toEqual(["tests/store/test_rows.py"]);
  expect(await select("shop/mail.py")).toEqual(["tests/test_cart.py"]);
  expect(await select("shop/tax.py")).toEqual(["tests/testtax.py"]);
  expect(await select("shop/__init__.py")).toHaveLength(3);
});

test("a pytest fixture brings the tests that ask for it forward", async () => {
  const { ordered } = selecting({
    "db.py": "def connect(): pass\n",
    "tests/conftest.py":
      "import pytest\nfrom db import connect\n@pytest.fixture\ndef link(): return connect()\n@pytest.fixture\ndef rows(link): pass\n",
    "tests/test_a.py": "def test_a(tmp_path):\n    pass\n\n\n",
    "tests/test_z.py": "def test_z(rows): pass\n",
  });
  expect(await ordered("db.py")).toEqual(["tests/test_z.py", "tests/test_a.py"]);
});

test("Go: whole packages, but not through another package's tests", async () => {
  const { select } = selecting({
    "go.mod": "module shop\n",
    "tax/rate.go": "package tax\nconst Rate = 1\n",
    "tax/other.go": "package tax\nfunc init() {}\n",
    "tax/rate_test.go": 'package tax\nimport _ "shop/fake"\nfunc TestRate() {}\n',
    "fake/fake.go": "package fake\n",
    "cart/cart.go": 'package cart\nimport "shop/tax"\nvar total = tax.Rate\n',
    "cart/cart_test.go": "package cart\nfunc TestCart() {}\n",
  });
  expect(await select("tax/other.go")).toEqual(["cart/cart_test.go", "tax/rate_test.go"]);
  expect(await select("fake/fake.go")).toEqual(["tax/rate_test.go"]);
  expect(await select("tax/other.go", { mode: "direct" })).toEqual(["tax/rate_test.go"]);
});

const goTest = (name) => `package ${name}\nfunc TestIt() {}\n`;
const TAX = {
  "go.mod": "module shop\n",
  "tax/rate.go": `package tax
func Rate() int {
  return 1
}
type Table int
func (Table) String() string {
  Rate(); return ""
}
func Each(yield func() bool) { Rate() }
func Generic[T any]() {}
func Other() {}
type Outer struct{ Table }
type Second = Table
const Flat Free = 1
type Free int
`,
  "tax/rate_test.go": goTest("tax"),
  "idle/use.go": 'package idle\nimport "shop/tax"\nfunc Use() { tax.Other(); _ = tax.Flat }\n',
  "idle/use_test.go": goTest("idle"),
};
const goUser = (name, code) => ({
  [`${name}/use.go`]: `package ${name}\nimport "shop/tax"\n${code}\n`,
  [`${name}/use_test.go`]: goTest(name),
});

test("Go: an edit in a body selects the importers that name the function or its type, in any way", async () => {
  const ways = [
    "tax.Rate()",
    "defer (tax.Rate)()",
    "f := tax.Rate; f()",
    "keep(any(tax.Rate))",
    "keep(map[int]func() int{1: tax.Rate})",
    "panic(tax.Rate)",
    "ch <- tax.Rate",
    "for range tax.Each {}",
    "keep(func() { tax.Rate() })",
    "keep(tax.Table(1))",
    "keep((*tax.Table)(nil))",
    "keep(new(tax.Table))",
    "keep(make([]tax.Table, 1))",
    "keep([]tax.Table(nil))",
    "var t tax.Table; keep(t)",
    "const t tax.Table = 1; keep(t)",
    "keep(tax.Outer{})",
    "keep(tax.Second(1))",
    "keep(struct{ tax.Table }{})",
    "type own struct{ tax.Table }; keep(own{})",
    "keep(tax.Table.String)",
    "keep((*tax.Table).String)",
    "tax.Generic[tax.Table]()",
    "keep(tax.Generic[tax.Table])",
    "keep(tax.Generic[*tax.Table])",
    "keep(tax.Generic[[]tax.Table])",
    "switch v := ch.(type) { case tax.Table: keep(v) }",
    "v, _ := ch.(tax.Table); keep(v)",
  ];
  const users = ways.map((way, i) => goUser(`way${i}`, `func keep(any) {}\nfunc Use() { ${way} }`));
  const { select, answer } = selecting(Object.assign({}, TAX, ...users));
  const selected = await select("tax/rate.go:3");
  expect(ways.filter((_, i) => !selected.includes(`way${i}/use_test.go`))).toEqual([]);
  expect(selected).toContain("tax/rate_test.go");
  expect(selected).not.toContain("idle/use_test.go");
  expect((await answer("tax/rate.go:3")).data.spared).toBe(1);
  for (const unknown of ["tax/rate.go", "tax/rate.go:2", "tax/rate.go:5"]) {
    expect(await select(unknown)).toContain("idle/use_test.go");
  }
});

test.each([
  ["init", { "tax/more.go": "package tax\nfunc init() { Rate() }\n" }],
  ["a variable", { "tax/more.go": "package tax\nvar rates = []func() int{Rate}\n" }],
  ["a function in a variable", { "tax/more.go": "package tax\nvar hook = func() { Rate() }\n" }],
  ["a constant's method", { "tax/more.go": "package tax\nfunc (Free) M() { Rate() }\n" }],
  ["a method of an alias", { "tax/more.go": "package tax\ntype f = Free\nfunc (f) M() { Rate() }\n" }],
  ["linkname", { "tax/more.go": 'package tax\nimport _ "unsafe"\n//go:linkname r\nfunc r() { Rate() }\n' }],
  ["cgo", { "tax/more.go": 'package tax\nimport "C"\n//export r\nfunc r() { Rate() }\n' }],
  ["a file that is read in part", { "tax/more.go": "package tax\nfunc r( { ) }\n" }],
  ["another platform", { "tax/more_plan9.go": "package tax\nfunc Other() { Rate() }\n" }],
  ["a package with no tests", { "tax/rate_test.go": null }],
])("Go: an importer that names nothing of an edit is kept for %s", async (_, more) => {
  const files = Object.entries({ ...TAX, ...more }).filter(([, text]) => text !== null);
  expect(await selecting(Object.fromEntries(files)).select("tax/rate.go:3")).toContain("idle/use_test.go");
});

test("references from tests are seen for a very busy symbol, and a repeated reason is told once", async () => {
  const calls = `package shop\nfunc TestIt() {\n${"Log()\n".repeat(2100)}}\n`;
  const { call } = selecting({
    "go.mod": "module shop\n",
    "logging.go": "package shop\nfunc Log() {}\n",
    "a_test.go": calls,
    "b_test.go": calls.replace("TestIt", "TestMore"),
    "c_test.go": "package shop\nfunc TestNothing() {}\n",
  });
  const { data, summary } = await call("suggest_tests", { elementId: "Log" });
  expect(summary).toContain("references lead to it from at least 2");
  expect(data).toMatchObject({ reachedBy: 2, complete: false });
  expect(data.reasons).toEqual([
    "shares a package with logging.go; 1 reference from the change",
    "as #1; 1 reference from the change",
    "as #1",
  ]);
});

test("what is kept between edits gives the answers of a new index", async () => {
  const files = { ...LIBRARY };
  const { project, answer } = selecting(files);
  const changes = ["src/add.ts", "src/cut.ts"];
  for (const edit of [
    { "src/add.ts": `\n${LIBRARY["src/add.ts"]}` },
    { "test/cut.test.ts": using("add", "../src/add") },
    { "test/load.test.ts": 'test("it", () => import("../src/" + name));\n' },
    { "test/load.test.ts": 'test("it", () => 1);\n' },
    { "src/twice.ts": null, "src/half.ts": "export const half = 1;\n" },
  ]) {
    await answer(changes);
    for (const [path, text] of Object.entries(edit)) {
      if (text === null) {
        delete files[path];
        rmSync(project.path(path));
      } else {
        files[path] = text;
        project.write({ [path]: text });
      }
    }
    const fresh = selecting(files);
    for (const file of changes) expect((await answer(file)).data).toEqual((await fresh.answer(file)).data);
  }
});

test("a Go test that starts a process may build any program", async () => {
  const { select } = selecting({
    "go.mod": "module shop\n",
    "tax/rate.go": "package tax\nfunc Rate() {}\n",
    "cmd/bill/bill.go": 'package main\nimport "shop/tax"\nfunc bill() { tax.Rate() }\n',
    "cmd/bill/main.go": "package main\nfunc main() { bill() }\n",
    "suite/run_test.go":
      'package suite\nimport "os/exec"\nfunc TestRun() { exec.Command("go", "run", "../cmd/bill") }\n',
    "other/other_test.go": "package other\nfunc TestOther() {}\n",
  });
  expect(await select("tax/rate.go")).toEqual(["suite/run_test.go"]);
});

test("JUnit: the same package, implementations, and whole applications", async () => {
  const { select } = selecting({
    "src/main/java/tax/Rates.java": "package tax; class Rates { static final int VAT = 1; }",
    "src/main/java/api/Store.java": "package api; public interface Store { void save(); }",
    "src/main/java/disk/Disk.java":
      "package disk; import api.Store; class Disk implements Store { public void save() {} }",
    "src/test/java/tax/RatesTest.java": "package tax; class RatesTest { @Test void vat() { int a = Rates.VAT; } }",
    "src/test/java/use/Saving.java":
      "package use; import api.Store; class Saving { Store s; @Test void it() { s.save(); } }",
    "src/test/java/app/AppIT.java": "package app; @SpringBootTest class AppIT { @Test void starts() {} }",
  });
  expect(await select("src/main/java/tax/Rates.java")).toEqual([
    "src/test/java/app/AppIT.java",
    "src/test/java/tax/RatesTest.java",
  ]);
  expect(await select("src/main/java/disk/Disk.java")).toEqual([
    "src/test/java/app/AppIT.java",
    "src/test/java/use/Saving.java",
  ]);
});

test("cargo: inline tests, and the crates that use a crate", async () => {
  const inline = "#[cfg(test)]\nmod tests {\n  #[test]\n  fn works() {}\n}\n";
  const { select } = selecting({
    "Cargo.toml": '[workspace]\nmembers = ["tax", "cart"]\n',
    "tax/Cargo.toml": '[package]\nname = "tax"\n',
    "tax/src/lib.rs": `mod impls;\npub fn rate() {}\n${inline}`,
    "tax/src/impls.rs": "fn hidden() {}\n",
    "cart/Cargo.toml": '[package]\nname = "cart"\n[dependencies]\ntax = { path = "../tax" }\n',
    "cart/src/lib.rs": "pub fn total() { tax::rate(); }\n",
    "cart/tests/total.rs": "#[test]\nfn totals() { cart::total(); }\n",
  });
  expect(await select("tax/src/impls.rs")).toEqual(["cart/tests/total.rs", "tax/src/lib.rs"]);
  expect(await select("cart/src/lib.rs")).toEqual(["cart/tests/total.rs"]);
});

test("RSpec: autoloaded classes and constants, helpers, and request specs", async () => {
  const { select } = selecting({
    "app/models/cart.rb": "class Cart\n  def total\n    Tax.new.rate + Limits::MOST\n  end\nend\n",
    "app/models/tax.rb": "class Tax\n  def rate\n  end\nend\n",
    "app/models/limits.rb": "module Limits\n  MOST = 1\nend\n",
    "app/models/user.rb": "class User\nend\n",
    "spec/support/login.rb": "module Login\nend\n",
    "spec/models/cart_spec.rb": "RSpec.describe Cart do\n  it { subject.total }\nend\n",
    "spec/models/user_spec.rb": "RSpec.describe User do\nend\n",
    "spec/requests/home_spec.rb": 'RSpec.describe "home" do\nend\n',
  });
  for (const file of ["app/models/tax.rb", "app/models/limits.rb"]) {
    expect(await select(file)).toEqual(["spec/models/cart_spec.rb", "spec/requests/home_spec.rb"]);
  }
  expect(await select("spec/support/login.rb")).toHaveLength(3);
});

test("a test depends on the handler of a route that it requests", async () => {
  const { select } = selecting({
    "server/app.py": 'from flask import Flask\napp = Flask(__name__)\n@app.get("/api/carts")\ndef carts(): pass\n',
    "web/api.ts": 'export function load() { return fetch("/api/carts"); }\n',
    "web/other.ts": "export function other() {}\n",
    "web/api.test.ts": using("load", "./api"),
    "web/other.test.ts": using("other", "./other"),
  });
  expect(await select("server/app.py")).toEqual(["web/api.test.ts"]);
});

test("imports keep each statement's line and manner", async () => {
  const { project } = toolsOn({
    "a.ts": 'import type { B } from "./b";\nexport { b } from "./b";\nexport const later = () => import("./b");\n',
    "b.ts": "export interface B {}\nexport const b = 1;\n",
  });
  const rows = await project.open().read(({ graph }) => fileImports(graph).to("b.ts"));
  expect(rows).toMatchObject([
    { from: "a.ts", line: 1, typeOnly: true, reexport: false, dynamic: false },
    { from: "a.ts", line: 2, typeOnly: false, reexport: true, dynamic: false },
    { from: "a.ts", line: 3, typeOnly: false, reexport: false, dynamic: true },
  ]);
});
