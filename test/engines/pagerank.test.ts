import { expect, test } from "vitest";
import { personalisedPageRank } from "../../src/engines/graph/pagerank.ts";
import { createProject } from "../support/project.ts";

/** Scores by name, from seeds of equal share. */
function scoresOf(files, seeds, precision) {
  return createProject(files)
    .open()
    .read(({ graph }) => {
      const shares = new Map(seeds.map((name) => [graph.nodesNamed(name)[0].key, 1 / seeds.length]));
      const scores = personalisedPageRank(graph, shares, precision);
      return Object.fromEntries([...scores].map(([key, score]) => [graph.node(key).name, score]));
    });
}

test("the scores are PageRank's with damping 0.85, and a dead end starts again", async () => {
  const files = { "a.py": "def alone():\n    pass\n", "empty.py": "" };
  // For one edge, p = 0.15 + 0.85 q and q = 0.85 p.
  const pair = await scoresOf(files, ["alone"], 1e-8);
  expect(pair).toEqual({ alone: expect.closeTo(1 / 1.85, 6), "a.py": expect.closeTo(0.85 / 1.85, 6) });
  // With a second seed that has no edge, e = 0.5 (0.15 + 0.85 e), and the pair shares the rest.
  const three = await scoresOf(files, ["alone", "empty.py"], 1e-8);
  const empty = 0.075 / 0.575;
  expect(three["empty.py"]).toBeCloseTo(empty, 6);
  expect(three.alone).toBeCloseTo((1 - empty) / 1.85, 6);
});

test("a callee outranks a hub and a named type, and a hub's other users are not reached", async () => {
  const users = Array.from({ length: 250 }, (_, i) => `func user${i}() { log() }`);
  // One Go package needs no imports, which would be other ways to the users.
  const scores = await scoresOf(
    {
      "start.go": "package p\nfunc start(shape Shape) { step(); log() }",
      "step.go": "package p\nfunc step() {}",
      "shape.go": "package p\ntype Shape struct{}",
      "log.go": "package p\nfunc log() {}",
      "users.go": `package p\n${users.join("\n")}`,
    },
    ["start"],
  );
  expect(scores.step).toBeGreaterThan(scores.Shape);
  expect(scores.Shape).toBeGreaterThan(scores.log);
  expect(scores.user0).toBeUndefined();
});
