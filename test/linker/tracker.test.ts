import fc from "fast-check";
import { expect, test } from "vitest";
import { Tracker } from "../../src/linker/tracker.ts";

/** Each node's value is made of its successors' values, and which it visits depends on the values so far. */
function evaluator(successors) {
  const tracker = new Tracker();
  const memo = new Map();
  const evaluate = (node) =>
    tracker.remember(memo, node, 0, () => {
      tracker.record(node);
      return successors[node].reduce(
        (sum, next) => (sum % 3 === 2 ? sum : (sum * 7 + evaluate(next)) % 1009),
        node * 3,
      );
    });
  return (nodes) => {
    tracker.beginFile();
    const values = [];
    for (const node of nodes) if (!tracker.attempt(() => values.push(evaluate(node)))) values.push("too deep");
    return { values, lookups: [...tracker.collectLookups()].sort((a, b) => a - b) };
  };
}

test("in any graph, cycles included, a file's results and lookups do not depend on earlier files", () => {
  const nodes = fc.array(fc.nat(11), { maxLength: 3 });
  const property = fc.property(fc.array(nodes, { minLength: 12, maxLength: 12 }), fc.array(nodes), (graph, files) => {
    const shared = evaluator(graph);
    for (const file of files) expect(shared(file)).toEqual(evaluator(graph)(file));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the depth limit cuts the same work whether or not its lower part is remembered", () => {
  const chain = Array.from({ length: 400 }, (_, node) => (node ? [node - 1] : []));
  const shared = evaluator(chain);
  expect(shared([200]).values).not.toEqual(["too deep"]);
  expect(shared([399]).values).toEqual(["too deep"]);
  expect(evaluator(chain)([399]).values).toEqual(["too deep"]);
});
