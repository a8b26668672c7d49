import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { passagesOf } from "../../src/engines/search/follow.ts";
import { nearestToText } from "../../src/engines/vectors/nearest.ts";
import { vectorsOf } from "../../src/engines/vectors/project-vectors.ts";
import { distPath } from "../../src/model/dist.ts";
import { connectMcp, runCli } from "../support/mcp.ts";
import { modelFolder, serve, withModel } from "../support/model.ts";
import { createProject } from "../support/project.ts";
import { SHOP, SHOP_PASSAGES } from "./shop.ts";

const PATIENTLY = { timeout: 100_000, interval: 200 };
const DIFF = JSON.stringify({ elementId1: "orderTotal", elementId2: "sumBasket" });

async function hub(project, bytesOf) {
  const requests = [];
  const address = await serve((request, response) => {
    requests.push(request.url);
    const bytes = bytesOf(path.basename(request.url));
    response.writeHead(bytes ? 200 : 404).end(bytes);
  });
  Object.assign(project.env, { LODEGRAPH_EMBEDDINGS: "on", LODEGRAPH_EMBEDDINGS_HUB: address });
  return requests;
}

test("vectors find code by meaning, follow edits, and are computed once for each text", async () => {
  const project = createProject(SHOP);
  const workspace = project.open({ settings: await withModel() });
  const embed = async () => {
    await workspace.update();
    return vectorsOf(workspace).fill();
  };
  const best = async (query) =>
    (await nearestToText(workspace, query, 1, { labels: ["CodeFunction"] })).hits.map(({ id }) => id);

  await workspace.update();
  await passagesOf(workspace).follow();
  expect(await nearestToText(workspace, "login", 5)).toEqual({
    hits: [],
    coverage: 0,
    note: "No vectors yet. `lodegraph index --embed` makes them.",
  });
  expect(await embed()).toBe(SHOP_PASSAGES);
  expect(await best("verify login credentials")).toEqual(["src/disk.ts::checkPassword()"]);

  project.write({ "src/disk.ts": `${SHOP["src/disk.ts"]}export function sendMail(to: string) { smtp.post(to); }\n` });
  expect(await embed()).toBe(1);
  expect(await best("deliver an email message")).toEqual(["src/disk.ts::sendMail()"]);

  project.remove("src/disk.ts");
  project.write({ "src/moved.ts": SHOP["src/disk.ts"] });
  expect(await embed(), "only the file's own passage is new").toBe(1);
  expect(await best("verify login credentials")).toEqual(["src/moved.ts::checkPassword()"]);
  const all = await nearestToText(workspace, "deliver an email message", 100);
  expect(all).toMatchObject({ coverage: 1, note: undefined, hits: { length: SHOP_PASSAGES } });
});

test("only --embed fetches the model, and only once", async () => {
  const [project, folder] = [createProject(SHOP), await modelFolder()];
  const requests = await hub(project, (name) => readFileSync(path.join(folder, name)));
  const similar = await runCli(project, ["call", "find_similar_code", '{"elementId": "orderTotal"}']);
  expect(JSON.parse(similar.stdout).data.mode).toBe("tokens");
  expect(requests).toEqual([]);

  const first = await runCli(project, ["index", "--embed"]);
  expect(first.stdout).toContain(`Xenova/all-MiniLM-L6-v2 has vectors for ${SHOP_PASSAGES} passages.`);
  const again = await runCli(project, ["index", "--embed", "--force", "--json"]);
  expect(JSON.parse(again.stdout).embeddings).toMatchObject({ generated: SHOP_PASSAGES, computed: SHOP_PASSAGES });
  expect(requests).toEqual([
    "/Xenova/all-MiniLM-L6-v2/resolve/main/tokenizer.json",
    "/Xenova/all-MiniLM-L6-v2/resolve/main/onnx/model_quantized.onnx",
  ]);
});

test("a file with another hash is not kept", async () => {
  const [project, folder] = [createProject(SHOP), await modelFolder()];
  await hub(project, (name) => readFileSync(path.join(folder, name)).fill(32, 0, 1));
  const { code, stderr } = await runCli(project, ["index", "--embed"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("tokenizer.json does not have the pinned SHA-256")]);
  expect(readdirSync(path.join(project.home, "models"), { recursive: true })).toHaveLength(1);
});

test("a server that cannot fetch the model says why, and answers without it", async () => {
  const project = createProject(SHOP);
  await hub(project, () => undefined);
  const { call } = await connectMcp(project);
  const health = async () => (await call("graph_health")).data;
  await expect.poll(health, PATIENTLY).toMatchObject({ qdrantConnected: false, embeddings: { ready: false } });
  expect((await health()).recommendations.join(" ")).toMatch(/could not be fetched .*HTTP 404.*Do not wait/);
  const { summary, data } = await call("find_similar_code", { elementId: "orderTotal" });
  expect([data.mode, data.similar[0].name]).toEqual(["tokens", "sumBasket"]);
  expect(summary).toContain("could not be fetched");
});

test("a folder without a working model is named", async () => {
  const project = createProject(SHOP);
  const env = { LODEGRAPH_EMBEDDINGS: "on", LODEGRAPH_EMBEDDINGS_MODEL: project.scratch };
  expect((await runCli(project, ["index", "--embed"], { env })).stderr).toContain("holds no model.onnx");
  cpSync(path.join(await modelFolder(), "tokenizer.json"), path.join(project.scratch, "tokenizer.json"));
  writeFileSync(path.join(project.scratch, "model.onnx"), "not a model");
  const { ok, summary } = JSON.parse((await runCli(project, ["call", "semantic_diff", DIFF], { env })).stdout);
  expect([ok, summary]).toEqual([true, expect.stringContaining("The embedding model did not run: ")]);
});

test("without the optional package, nothing is fetched and the answer says why", async () => {
  const project = createProject(SHOP);
  const requests = await hub(project, () => undefined);
  const [modules, copy] = [distPath("..", "node_modules"), path.join(project.scratch, "lodegraph")];
  mkdirSync(path.join(copy, "node_modules"), { recursive: true });
  for (const name of ["dist", "package.json"]) cpSync(distPath("..", name), path.join(copy, name), { recursive: true });
  for (const name of readdirSync(modules).filter((entry) => !/^(\.|onnxruntime)/.test(entry))) {
    symlinkSync(path.join(modules, name), path.join(copy, "node_modules", name), "junction");
  }
  const script = path.join(copy, "dist", "cli.js");
  const { summary } = JSON.parse((await runCli(project, ["call", "semantic_diff", DIFF], { script })).stdout);
  expect(summary).toContain("The optional package onnxruntime-node is not installed.");
  const health = JSON.parse((await runCli(project, ["call", "graph_health"], { script })).stdout);
  expect(health.data.recommendations.join(" ")).toContain("onnxruntime-node is not installed");
  expect(requests).toEqual([]);
});

function modelProcessesOf(parent) {
  const rows = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => row.some((word) => word.endsWith("model-process.js")))
    .flatMap(([pid, ppid]) => (parent === undefined || Number(ppid) === parent ? Number(pid) : []));
}

test.skipIf(process.platform === "win32")("a server fills once asked, and its model ends with it", async () => {
  const project = createProject(SHOP);
  const { call, pid } = await connectMcp(project, { env: await withModel() });
  const embeddings = async () => (await call("graph_health")).data.embeddings;
  expect((await call("code_search_symbol", { query: "orderTotal" })).ok).toBe(true);
  expect(modelProcessesOf(pid)).toEqual([]);
  expect(existsSync(path.join(project.home, "models"))).toBe(false);

  const whole = { ready: true, coverage: 1, driftDetected: false };
  await expect.poll(embeddings, PATIENTLY).toMatchObject({ ...whole, generated: SHOP_PASSAGES });
  project.write({ "src/mail.ts": "export function sendMail() {}\n" });
  expect(await embeddings()).not.toMatchObject({ ...whole, generated: SHOP_PASSAGES });
  await expect.poll(embeddings, PATIENTLY).toMatchObject({ ...whole, generated: SHOP_PASSAGES + 2 });

  const [model] = modelProcessesOf(pid);
  expect(getPriority(model)).toBeGreaterThanOrEqual(10);
  process.kill(pid, "SIGKILL");
  await expect.poll(() => modelProcessesOf(), PATIENTLY).not.toContain(model);
});

test.skipIf(process.platform === "win32")("an idle model ends, and starts again when needed", async () => {
  const settings = { ...(await withModel()), LODEGRAPH_EMBEDDINGS_IDLE_MS: "50" };
  const embedder = await createProject().open({ settings }).embedding.embedder();
  const [alone] = await embedder.embed(["open a file"], { urgent: true });
  await expect.poll(() => modelProcessesOf(process.pid), PATIENTLY).toEqual([]);
  const [, inCompany] = await embedder.embed(["close it", "open a file"], { urgent: false });
  expect(alone).toHaveLength(384);
  expect(inCompany).toEqual(alone);
});

test("--embed mends a damaged store", async () => {
  const [project, env] = [createProject(SHOP), await withModel()];
  await runCli(project, ["index", "--embed"], { env });
  const indexes = path.join(project.home, "indexes");
  const stores = readdirSync(indexes, { recursive: true }).filter((name) => name.includes("passages-"));
  for (const name of stores) writeFileSync(path.join(indexes, name), "no database".repeat(1000));
  const { stdout } = await runCli(project, ["index", "--embed", "--json"], { env });
  expect(JSON.parse(stdout).embeddings).toMatchObject({ generated: SHOP_PASSAGES, computed: SHOP_PASSAGES });
});
