import fc from "fast-check";
import { expect, test } from "vitest";
import { languageOf } from "../../src/languages/index.ts";
import { extractFile } from "../../src/languages/typescript/extractor.ts";
import { FactsBuilder } from "../../src/model/facts-builder.ts";
import { encodeFacts } from "../../src/model/facts-encoder.ts";
import { check } from "../support/graph.ts";

async function extract(path, text) {
  const builder = new FactsBuilder(path, languageOf(path).id);
  await extractFile(text, builder);
  const facts = builder.finish();
  const names = facts.nodes.toSorted((a, b) => a.line - b.line).map((node) => `${node.qualifiedName}:${node.line}`);
  return { facts, names, problems: facts.problems };
}

test("an unfinished line costs only that line", async () => {
  const { names, problems } = await extract("a.ts", "class A {\n  m() {\n    this.\n  }\n  n() {}\n}\n");
  expect(names).toEqual(["A:1", "A.m:2", "A.n:5"]);
  expect(problems).toEqual([{ line: 4, message: expect.stringContaining("read without the broken lines") }]);
});

test.each(["if (a) {", "run(a, () => {", "const b = [1, (", "for (const b of", "const b = {\n      c: 1,"])(
  "the methods after an open `%s` are kept",
  async (unfinished) => {
    const text = `export class A {\n  m() {\n    ${unfinished}\n  }\n  n() {}\n  get o() {}\n}\nfunction p() {}\n`;
    const { facts, problems } = await extract("a.ts", text);
    expect(facts.nodes.map((node) => node.qualifiedName).sort()).toEqual(["A", "A.m", "A.n", "A.o", "p"]);
    expect(problems).toHaveLength(1);
  },
);

test("a member that no parser can read leaves the rest of its class", async () => {
  const text =
    "export class A {\n  m() {}\n  static x: { ...typeof => } = = class function;\n  /** Next. */\n  @tag\n  n() {}\n}\nrun(function p() {});\n";
  const { facts, names } = await extract("a.ts", text);
  expect(names).toEqual(["A:1", "A.m:2", "A.n:6", "p:8"]);
  expect(facts.nodes.find(({ name }) => name === "n")).toMatchObject({ doc: "Next.", decorators: ["tag"] });
  expect(facts.nodes.find(({ name }) => name === "A")).toMatchObject({ endLine: 7 });
});

test("a Flow result type does not swallow the body after it", async () => {
  const { names } = await extract("a.js", "// @flow\nfunction f(): A => ?B {\n  function g() {}\n}\nfunction h() {}\n");
  expect(names).toEqual(["f:2", "f.g:3", "h:5"]);
});

test("both sides of a merge conflict are read", async () => {
  const text = "<<<<<<< HEAD\nfunction a() {}\n||||||| base\nfunction b() {}\n=======\nfunction c() {}\n>>>>>>> x\n";
  const { names, problems } = await extract("a.ts", text);
  expect(names).toEqual(["a:2", "c:6"]);
  expect(problems).toEqual([{ line: 1, message: "unresolved merge conflict; read with both sides" }]);
});

test("Flow is read, and reported", async () => {
  const text =
    "// @flow\nopaque type Id: string = string; type P = {| +a: ?string, ...Q, b: Id => void |};\nexport function f<T: P>(p: T) {\n  return (p: any);\n}\nclass C { m(x: ?P) {} }\n";
  const { names, problems } = await extract("a.js", text);
  expect(names.sort()).toEqual(["C.m:6", "C:6", "Id:2", "P:2", "f:3"]);
  expect(problems).toEqual([{ line: 1, message: "Flow types are only partly understood; read as TypeScript" }]);
});

test("top-level return and await are no problem", async () => {
  expect((await extract("a.js", "if (a) return;")).problems).toEqual([]);
  expect((await extract("a.js", "for await (const a of b) await a;")).problems).toEqual([]);
});

test("a file with open braces and stray tokens keeps its imports, exports and calls", () =>
  check(`
//- lib.ts
export class Store { save() {} }
export class Cache { save() {} }
export function help() {}
//- broken.ts
import { Store, help } from "./lib"; // @imports lib.ts
export function open(store: Store) {
  if (store) {
    store.save(); // @calls Store.save
}
export class Editor {
  first(store: Store) { const = ; store.save(); } // @calls Store.save
  second() { help(); } // @calls help
}
export const last = () => help(); // @calls help
//- main.ts
import { Editor, last, open } from "./broken";
open(); // @calls open
new Editor().second(); // @calls Editor Editor.second
last(); // @calls last
`));

const SAMPLE = `import a, { b as c } from "./a";
export * as d from "./d";
export default class K<T> extends a implements c {
  static x: T[] = [];
  constructor(private y: K<T>) { super(); }
  async m({ p, q: [r] = [] }, ...s) { for (const t of await s) this.y.m(<b c={t}>{r}</b>); }
}
export const f = (g) => ({ h() { return new K(g)?.m(\`\${g}\`); }, i: import("./i"), g });
namespace N { export enum E { A } interface I { j(): void } type U = I | E; }
module.exports.k = function () { try { var l = require("l"); } catch (e) { switch (e) { case 1: l(); } } };
export function last() {}
`;

test("no damage makes extraction throw, or loses a sound declaration after it", () => {
  const damaged = SAMPLE.lastIndexOf("\nexport function last");
  const damage = fc.tuple(
    fc.nat(damaged - 30),
    fc.nat(30),
    fc.constantFrom("", "{", "}", "(", ")", " = ", ".", '"', "<"),
  );
  return fc.assert(
    fc.asyncProperty(damage, fc.constantFrom("a.tsx", "a.ts", "a.js"), async ([at, length, insert], path) => {
      const { facts } = await extract(path, SAMPLE.slice(0, at) + insert + SAMPLE.slice(at + length));
      encodeFacts(facts, "typescript");
      expect(facts.nodes.map(({ name }) => name)).toContain("last");
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("tables of data do not grow the facts", async () => {
  const sizeOf = async (rows) => {
    const entries = Array.from({ length: rows }, (_, i) => `k${i}: { id: ${i}, tags: ["t${i}"] }`);
    const { facts } = await extract("a.js", `export const table = { ${entries} }, list = [{${entries.join("}, {")}}];`);
    const { surface, body } = encodeFacts(facts, "typescript");
    return surface.length + body.length;
  };
  expect(await sizeOf(2000)).toBe(await sizeOf(100));
});
