import { expect, test } from "vitest";
import { unusedIn } from "../../src/engines/dead-code.ts";
import { createProject } from "../support/project.ts";

async function found(files) {
  const { unused } = await unusedIn(createProject(files).open());
  return unused.map(({ kind, name }) => `${kind} ${name}`).sort();
}

test("an application's dead code is found, and each kind of hidden use is respected", async () => {
  expect(
    await found({
      "package.json": '{"private": true, "scripts": {"seed": "tsx tools/fill.ts"}}',
      "tools/fill.ts": "export function fillAll() {}",
      "src/main.ts": `import { Cart, Stream } from "./cart";
import * as steps from "./steps";
import express from "express";
express().get("/", function home() {});
new Cart().total(Object.values(steps));
new Stream();
export function later(x) { x.settle(); }`,
      "src/steps.ts": "export function firstStep() {}",
      "src/cart.ts": `import { Readable } from "node:stream";
export class Cart {
  total(all) { return all.map(asCallback); }
  settle() {}
  toJSON() {}
  forgotten() {}
}
export class Stream extends Readable { _destroy() {} }
function asCallback() {}
/** loop calls itself. */
function loop() { loop(); }
export function inTemplate() {}
export function myFilter() {}
export interface Leftover {}`,
      "views/page.njk": "{{ inTemplate() }} <my-filter />",
      "src/orphan.ts": "export function alone() {}",
      "src/pages/about.ts": "export function getStaticProps() {}",
      "src/made.ts": "// @generated\nexport function machineMade() {}",
    }),
  ).toEqual(["file orphan.ts", "function loop", "method Cart.forgotten", "type Leftover"]);
});

test("a library's API is followed from its manifest through barrels", async () => {
  expect(
    await found({
      "package.json": '{"name": "lib", "exports": {".": "./dist/index.js", "./extra": "./dist/extra.js"}}',
      "src/index.ts": 'export * from "./outer";\nexport { named } from "./inner";',
      "src/outer.ts": 'export * from "./deep";',
      "src/deep.ts": "export class Offered { method() {} private hidden() {} }\nnew Offered();",
      "src/inner.ts": "export function named() {}\nexport function internalOnly() {}",
      "src/extra.ts": "export function bySubpath() {}",
    }),
  ).toEqual(["function internalOnly", "method Offered.hidden"]);
});

const PYTHON = {
  "shop/__main__.py": `import ast, flask
from shop import actions
from shop.walk import Walker, Printer
app = flask.Flask("x")
@app.before_request
def guard(): pass
getattr(actions, input())
getattr(Printer(), "show_" + input())
Walker()`,
  "shop/actions.py": "def refund(): pass",
  "shop/walk.py": `import ast
class Walker(ast.NodeVisitor):
    def visit_Name(self, node): pass
class Printer:
    def __len__(self): return 0
    def show_table(self): pass
    def stale(self): pass
class Middleware:
    def process_request(self): pass
def public(): pass
def _private(): pass`,
  "app.ini": "middleware = shop.walk.Middleware",
};

test("Python: decorators, outside bases, protocols and reflection", async () => {
  expect(await found(PYTHON)).toEqual(["function _private", "function public", "method Printer.stale"]);
  expect(await found({ ...PYTHON, "pyproject.toml": "[build-system]\n" })).toEqual(["function _private"]);
});

test("Go, Rust and Java", async () => {
  expect(
    await found({
      "go.mod": "module example.com/m\n",
      "api/api.go": "package api\nfunc Offered() {}\n// spare is not called.\nfunc spare() {}\nfunc init() {}\n",
      "internal/a/a.go": `package a
func Stranded() {}
type T struct{}
func (T) MarshalText() {}
//export fromC
func fromC() {}
`,
      "Cargo.toml": '[package]\nname = "m"\n',
      "src/lib.rs": `pub struct S;
impl Drop for S { fn drop(&mut self) {} }
impl S { fn idle(&self) {} }
pub fn open() {}
#[cfg(test)]
mod tests { fn helper() {} }`,
      "A.java": "public class A {\n public void api() {}\n private void dead() {}\n private void readObject() {}\n}",
    }),
  ).toEqual(["function Stranded", "function spare", "method A.dead", "method S.idle"]);
});

test("a new template counts at once, and what is not judged or searched is said", async () => {
  const project = createProject({ "a.py": "def render_row(): pass\nprint(1)", "b.lua": "local function f() end" });
  const workspace = project.open({ settings: { LODEGRAPH_MAX_FILE_BYTES: "2000" } });
  expect((await unusedIn(workspace)).unused).toMatchObject([{ id: "a.py::render_row()", path: "a.py", line: 1 }]);
  project.write({ "row.jinja": "{{ render_row() }}", "huge.txt": "x".repeat(3000) });
  expect(await unusedIn(workspace)).toMatchObject({
    unused: [],
    warnings: [expect.stringContaining("lua"), expect.stringContaining("huge.txt")],
  });
});
