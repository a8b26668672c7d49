import { expect, test } from "vitest";
import { joinFragments } from "../../src/frameworks/index.ts";
import { graphOf } from "../support/graph.ts";

const file = { path: "app.js", language: "javascript", id: 1 };
const mount = (parent, child, prefix) => ({ kind: "mount", line: 1, parent, child, prefix });
const route = (router) => ({ kind: "route", line: 1, router, method: "GET", path: "/x" });
const nodesOf = (fragments) => joinFragments([{ file, fragments }]).get(file.id).nodes;

test("prefixes that multiply are cut, and the routes say so", () => {
  const levels = Array.from({ length: 40 }, (_, i) =>
    ["/a", "/b"].map((prefix) => mount(`r${i}`, `r${i + 1}`, prefix)),
  );
  const nodes = nodesOf([...levels.flat(), route("r40")]);
  expect(nodes).toHaveLength(32);
  expect(nodes[0].doc).toContain("first 32");
});

test("a chain of mounts may be longer than the stack is deep", () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => mount(`r${i}`, `r${i + 1}`, i === 0 ? "/top" : ""));
  expect(nodesOf([...chain.toReversed(), route("r20000")]).map(({ name }) => name)).toEqual(["GET /top/x"]);
});

test("a route is a node of the file that declares it, with an id that names both", async () => {
  const { nodes, edges } = await graphOf(`
//- a.js
const app = require("express")();
app.get("/x", () => {});
app.get("/x", () => {});
//- b.js
require("express")().get("/x", () => {});
`);
  const routes = nodes.filter(({ label }) => label === "CodeRoute");
  expect(routes.map(({ id, line }) => [id, line])).toEqual([
    ["a.js::GET /x", 2],
    ["b.js::GET /x", 1],
  ]);
  expect(edges.filter(({ type }) => type === "DEFINES").map(({ from }) => from.id)).toEqual(["a.js", "b.js"]);
});
