import { expect, test } from "vitest";
import { CALLER_EDGES, separateStepsOf } from "../../src/engines/links.ts";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { createProject } from "../support/project.ts";

function tracer(files) {
  const project = createProject(files);
  const start = { root: project.root };
  const session = new Session({ workspaces: project.workspaces(), start, rebuildWaitMs: undefined });
  return async (from, to, more = {}) => {
    const reply = await callTool(
      "code_trace_path",
      { function_name: from, to, profile: "debug", ...more },
      { session },
    );
    const chains = reply.data?.paths.map(({ steps }) => steps.map((it) => it.qualified_name ?? it.name).join(" "));
    return { ...reply, chains };
  };
}

test("paths cross interfaces and inherited constructors, with each site", async () => {
  const trace = tracer({
    "disk.ts": `export function flush() {}
export interface Store { save(): void }
export class Disk implements Store { save() { flush(); } }
export class Base { constructor() { flush(); } }
export class Heir extends Base {}`,
    "main.ts": `import { Heir, type Store } from "./disk";
export function quit(store: Store) {
  store.save();
  new Heir();
}`,
    "decoy.ts": "export function save() {}",
  });
  const { chains, data } = await trace("quit", "flush");
  expect(chains).toEqual(["quit Base.constructor flush", "quit Disk.save flush"]);
  expect(data).toMatchObject({ to: "disk.ts::flush()", complete: true, more_paths: false, total_results: 2 });
  expect(data.paths[1].steps.slice(1)).toMatchObject([
    { id: "disk.ts::Disk#save()", call_file: "main.ts", call_line: 3, through: "Store.save", confidence: "0.99" },
    { id: "disk.ts::flush()", call_file: "disk.ts", call_line: 3 },
  ]);
  expect((await trace("flush", "quit", { direction: "inbound" })).chains).toEqual(chains);
  expect(await trace("flush", "quit")).toMatchObject({ chains: [], hint: expect.stringContaining("other way") });
  expect((await trace("quit", "nowhere")).errorCode).toBe("ELEMENT_NOT_FOUND");
});

test("the two ends of a search see the same steps", async () => {
  const workspace = createProject({
    "a.py": `class Base:
    def __init__(self): self.run()
    def run(self): pass
class Middle(Base):
    def run(self): super().run()
class Leaf(Middle):
    def run(self): Base.run(self)
def main(base: Base):
    base.run()
    Leaf()
    Base()
`,
  }).open();
  const [outbound, inbound] = await workspace.read(({ graph }) => {
    const nodes = graph.nodesIn(graph.inventory.file("a.py"));
    return (["outbound", "inbound"] as const).map((direction) =>
      separateStepsOf(graph, nodes, direction, CALLER_EDGES).map(({ near, farKey, line }) => {
        const ends = [near.qualifiedName, graph.node(farKey).qualifiedName];
        return `${(direction === "outbound" ? ends : ends.reverse()).join(" ")} ${line}`;
      }),
    );
  });
  expect(new Set(inbound)).toEqual(new Set(outbound));
  expect(inbound).toEqual(expect.arrayContaining(["main Leaf.run 9", "main Base.__init__ 10"]));
  expect(inbound).not.toContain("Middle.run Leaf.run 5");
});

test("a path crosses a route and a bridge", async () => {
  const trace = tracer({
    "page.ts": 'export function load() { return fetch("/items"); }',
    "app.py": `import ctypes
from flask import Flask
app = Flask(__name__)
lib = ctypes.CDLL("libcount.so")
@app.get("/items")
def items():
    return lib.count_items()
`,
    "count.c": "int count_items(void) { return 1; }",
  });
  const { data } = await trace("load", "count_items");
  expect(data.paths[0].steps.map(({ kind }) => kind)).toEqual([undefined, "http_calls", "handles", "ffi_ctypes"]);
});

test("a search that stops at its bound says so", async () => {
  const chain = Array.from({ length: 20 }, (_, i) => `export function f${i}() { f${i + 1}(); }`);
  const trace = tracer({ "a.ts": `${chain.join("\n")}\nexport function f20() {}` });
  expect((await trace("f0", "f16")).data.paths).toMatchObject([{ length: 16 }]);
  expect(await trace("f0", "f17")).toMatchObject({
    summary: expect.stringContaining("stopped at paths of 16 calls"),
    data: { paths: [], complete: false },
  });
});

test("on a seeded graph with cycles, the paths are those that plain enumeration finds", async () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const size = 14;
  const callees = Array.from({ length: size }, () => [
    ...new Set(Array.from({ length: random(4) }, () => random(size))),
  ]);
  const source = callees.map((called, i) => `export function f${i}() { ${called.map((j) => `f${j}();`).join(" ")} }`);
  const trace = tracer({ "a.ts": source.join("\n") });
  const enumerate = (path, to) =>
    callees[path.at(-1)].flatMap((next) =>
      next === to ? [[...path, to]] : path.includes(next) ? [] : enumerate([...path, next], to),
    );
  let several = 0;
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to += 2) {
      const all = enumerate([from], to);
      const shortest = Math.min(...all.map((path) => path.length));
      const expected = all.filter((path) => path.length <= shortest + 2).map((path) => `f${path.join(" f")}`);
      const { chains, data } = await trace(`f${from}`, `f${to}`, { limit: 50 });
      expect([chains.toSorted(), data.complete]).toEqual([expected.sort(), true]);
      if (expected.length < 2) continue;
      several++;
      const first = await trace(`f${from}`, `f${to}`, { limit: 1 });
      expect(first.data).toMatchObject({ paths: [{ length: shortest - 1 }], more_paths: true });
    }
  }
  expect(several).toBeGreaterThan(5);
});
