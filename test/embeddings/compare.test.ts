import { expect, test } from "vitest";
import { vectorsOf } from "../../src/engines/vectors/project-vectors.ts";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { withModel } from "../support/model.ts";
import { createProject } from "../support/project.ts";
import { SHOP } from "./shop.ts";

function open(files, settings = {}) {
  const project = createProject(files);
  const session = new Session({ workspaces: project.workspaces({ settings }), start: { root: project.root } });
  return { workspace: session.active, call: (name, input) => callTool(name, input, { session }) };
}

const namesIn = ({ data }) => data.similar.map(({ name }) => name);

test("without vectors, a renamed copy is found by its tokens, and the threshold holds", async () => {
  const { call } = open(SHOP);
  const found = await call("find_similar_code", { elementId: "orderTotal", threshold: 0.9 });
  expect(found.summary).toContain("Compared by tokens alone. Embeddings are off.");
  expect(found.data).toEqual({
    elementId: "src/order.ts::orderTotal()",
    threshold: 0.9,
    count: 1,
    mode: "tokens",
    similar: [
      {
        id: "src/basket.ts::sumBasket()",
        name: "sumBasket",
        type: "function",
        path: "src/basket.ts",
        line: 2,
        similarity: 1,
        by: "tokens",
      },
    ],
  });
  const looser = await call("find_similar_code", { elementId: "orderTotal", threshold: 0.5 });
  expect(namesIn(looser)).toEqual(["sumBasket", "auditedTotal"]);
  const none = await call("find_similar_code", { elementId: "removeFolder" });
  expect([namesIn(none), none.hint]).toEqual([[], expect.stringContaining("The nearest is")]);
  expect((await call("find_similar_code", { elementId: "src" })).summary).toBe("src is a folder.");
});

test("a copy that shares no name is found by its shape", async () => {
  const code = (name, a, b) =>
    `def ${name}(${a}, ${b}):\n    while ${b} > 0:\n        ${a}, ${b} = ${b}, ${a} % ${b}\n    return ${a}\n`;
  const decoys = Array.from({ length: 80 }, (_, i) => `def d${i}(larger, smaller):\n    return gcd(larger, smaller)\n`);
  const { call } = open({
    "a.py": code("gcd", "larger", "smaller"),
    "b.py": code("f", "x", "y"),
    "c.py": decoys.join(""),
  });
  expect(namesIn(await call("find_similar_code", { elementId: "gcd" }))).toEqual(["f"]);
});

test("vectors add the same job in other words", async () => {
  const { call, workspace } = open(SHOP, await withModel());
  const diff = await call("semantic_diff", { elementId1: "removeFolder", elementId2: "deleteDirectory" });
  const far = await call("semantic_diff", { elementId1: "removeFolder", elementId2: "orderTotal" });
  expect(diff.data).toMatchObject({ mode: "vectors+tokens", similarity: diff.data.vectorSimilarity });
  expect(diff.data.vectorSimilarity).toBeGreaterThan(far.data.vectorSimilarity + 0.2);
  expect((await vectorsOf(workspace).status()).generated, "a command embeds only what it needs").toBe(3);

  await vectorsOf(workspace).fill();
  const { data } = await call("find_similar_code", { elementId: "removeFolder", threshold: 0.4, limit: 1 });
  expect(data).toMatchObject({ mode: "vectors+tokens", similar: [{ name: "deleteDirectory", by: "vectors" }] });
  expect(namesIn(await call("find_similar_code", { elementId: "orderTotal" }))[0]).toBe("sumBasket");
});

test("semantic_diff compares signature, body and calls", async () => {
  const { call } = open({ ...SHOP, "one.ts": "function a() { return 1; }\nfunction b() { return 1; }\n" });
  const { data } = await call("semantic_diff", { elementId1: "orderTotal", elementId2: "auditedTotal" });
  expect(data).toMatchObject({
    left: "src/order.ts::orderTotal()",
    rightType: "function",
    changedKeys: ["name", "signature", "LOC", "body", "calls"],
    mode: "tokens",
    vectorSimilarity: null,
    signature: { changed: true, left: expect.stringContaining("taxRate") },
    body: {
      changed: true,
      removed: [{ line: 9, text: "return round(total * (1 + taxRate));" }],
      added: [
        { line: 17, text: "audit(total);" },
        { line: 18, text: "return total;" },
      ],
    },
    calls: { shared: [], leftOnly: ["src/order.ts::round()"], rightOnly: ["src/order.ts::audit()"] },
  });
  const renamed = await call("semantic_diff", { elementId1: "a", elementId2: "b" });
  expect(renamed.data).toMatchObject({ changedKeys: ["name", "signature"], similarity: 1, body: { changed: false } });
  const leaf = await call("semantic_diff", { elementId1: "sumBasket", elementId2: "a" });
  expect(leaf.data).toMatchObject({ leftOnlyKeys: ["returnType", "calls"], rightOnlyKeys: [] });
});
