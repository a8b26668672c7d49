/** Panels link rows that have no id. Each link must lead to the row's own node. */
import { expect, test } from "vitest";
import { locate } from "../../src/engines/locate.ts";
import { namesOf } from "../../src/tools/symbols.ts";
import { atLine, referenceTo } from "../../web/panels/shared/references.ts";
import { createProject } from "../support/project.ts";

test("a reference leads to its node, whatever the name holds", async () => {
  const project = createProject({
    "a.ts": "export class A { #hidden() {} m() { function inner() {} } }\nexport function m() {}\n",
    "a.R": "as.thing <- function(x) x\nthing <- function(x) x\n",
    "a.cs": "namespace N.M { class A {\n A() {}\n void F(int a) {}\n void F(string s) {}\n} }",
    "a.cpp": "struct A { ~A() {}\n int operator+(int) { return 1; } };",
    "a.css": "input.danger { color: red }",
    "a.py": 'from flask import Flask\napp = Flask("a")\n@app.route("/x", methods=["GET", "POST"])\ndef x(): pass\n',
  });
  await (await project.open()).read(({ graph }) => {
    const nodes = graph.inventory.files().flatMap((file) => graph.nodesIn(file));
    expect(nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(["as.thing", "~A", "GET /x", "POST /x"]));
    for (const node of nodes) {
      const { id, file, line } = node;
      for (const reference of [referenceTo({ ...namesOf(node), file, line }), atLine(id, line)]) {
        expect(locate(graph, reference, { root: project.root }).node?.id, reference).toBe(id);
      }
    }
  });
});
