import { expect, test } from "vitest";
import { SHOP } from "../embeddings/shop.ts";
import { connectMcp, runCli } from "../support/mcp.ts";
import { withModel } from "../support/model.ts";
import { createProject } from "../support/project.ts";

const FILES = {
  ...SHOP,
  "src/a.ts": "export function checkColour(wall: Wall, paint: string) { return wall.shade === mix(paint); }\n",
};
const PASSWORD = "src/disk.ts::checkPassword()";
const PARAPHRASE = "verify login credentials";

async function searchWith(project, env) {
  const { call } = await connectMcp(project, { env });
  const ask = async (query) => (await call("graph_query", { query, profile: "debug" })).data;
  return { call, ask };
}

test("graph_query fuses the real model's vectors with text, and says when it has none", async () => {
  const [project, env] = [createProject(FILES), await withModel()];
  expect((await runCli(project, ["index", "--embed"], { env })).code).toBe(0);
  const [plain, fused] = await Promise.all([searchWith(project, {}), searchWith(project, env)]);
  // A server answers without vectors while its model starts.
  await expect.poll(async () => (await fused.ask(PARAPHRASE)).signals, { timeout: 60_000 }).toContain("vector");

  expect(await plain.ask(PARAPHRASE)).toMatchObject({
    signals: ["bm25", "graph"],
    notes: [expect.stringContaining("Embeddings are off")],
    results: [],
  });
  const byMeaning = await fused.ask(PARAPHRASE);
  expect(byMeaning).toMatchObject({ signals: ["bm25", "vector", "graph"], weak: true });
  expect(byMeaning.results[0]).toMatchObject({ nodeId: PASSWORD, scores: { bm25: 0 } });
  expect(byMeaning.results[0].scores.vector).toBeGreaterThan(0.2);
  expect((await fused.call("semantic_search", { query: PARAPHRASE })).data.results[0].id).toBe(PASSWORD);

  // Both functions hold "check", and only meaning tells them apart.
  expect((await plain.ask("check login credentials")).results[0].name).toBe("checkColour");
  expect((await fused.ask("check login credentials")).results[0].nodeId).toBe(PASSWORD);

  expect((await fused.ask("sumBasket")).results[0].nodeId).toBe("src/basket.ts::sumBasket()");
  expect(await fused.ask("?!*")).toMatchObject({ count: 0, notes: ["The query has no words."] });
});

test("search_docs finds a section by meaning, even if much code is nearer", async () => {
  const code = Array.from({ length: 220 }, (_, i) => `def verify_login_credentials_${i}(): pass\n`).join("");
  const guide = "# Passwords\nHow users sign in to an account.\n# Colours\nHow walls are painted.\n";
  const [project, env] = [createProject({ "auth.py": code, "guide.md": guide }), await withModel()];
  await runCli(project, ["index", "--embed"], { env });
  const { stdout } = await runCli(project, ["call", "search_docs", JSON.stringify({ query: PARAPHRASE })], { env });
  expect(JSON.parse(stdout).data.results[0].heading).toBe("Passwords");
});
