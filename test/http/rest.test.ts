import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { FAILURE } from "../../src/http/routes/failures.ts";
import { ROUTES } from "../../src/http/routes/index.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

const FILES = {
  "src/disk.ts": `/** Writes the pending bytes. */
export function flush(): number { return 1; }
export interface Store { save(): void }
export class Disk implements Store { save() { flush(); } }`,
  "src/main.ts": `import type { Store } from "./disk";
export function quit(store: Store) { store.save(); }`,
  "src/main.test.ts": `import { quit } from "./main";\nexport function check() { quit({ save() {} }); }`,
};

/** `ask("GET search?q=x")`. Every reply must fit its declared schema, and hold no field that the schema lacks. */
async function serve(project, options) {
  const server = await startServer(project, options);
  const answered = new Set();
  async function ask(line, body) {
    const [method, rest] = line.split(/ (.*)/);
    const url = rest.startsWith("/") ? rest : `/api/codegraph/${rest}`;
    const reply = await server.request(url, { method, body });
    const pattern = url.split("?")[0].replace(/^(\/api\/tools\/).*/, "$1:name");
    const route = ROUTES.find((it) => it.method === method && it.path === pattern);
    expect((reply.status === 200 ? route.response : FAILURE).parse(reply.body)).toEqual(reply.body);
    if (reply.status === 200) answered.add(route);
    return { ...reply, notice: (name) => JSON.parse(reply.headers.get(`lodegraph-${name}`)) };
  }
  async function get(line, body) {
    const reply = await ask(line, body);
    expect(reply).toMatchObject({ status: 200 });
    return reply.body;
  }
  return { ...server, ask, get, answered };
}

function folderBeside(project, name, files) {
  const root = path.join(project.scratch, name);
  mkdirSync(root);
  for (const [file, text] of Object.entries(files)) writeFileSync(path.join(root, file), text);
  return root;
}

const namesOf = (rows) => rows.map(({ name }) => name);

test("all 16 routes answer, each in its declared shape", async () => {
  const project = createProject(FILES);
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "Add the disk");
  const { ask, get, answered } = await serve(project);

  const many = Array.from({ length: 40 }, (_, i) => `def flush_${i}(): pass`).join("\n");
  const rootPath = folderBeside(project, "other", { "a.py": `import b\n${many}`, "b.py": "import a" });
  const indexed = await get("POST index", { rootPath, projectName: "größe" });
  expect(indexed).toMatchObject({ ok: true, project: "größe", fileCount: 2, errorCount: 0, errorSample: [] });

  const [hit] = await get("GET search?q=flush&project=project&language=");
  expect(hit).toMatchObject({
    match_field: "name",
    node: {
      qualified_name: "src/disk.ts:flush",
      line_start: 2,
      return_type: "number",
      is_exported: true,
      decorators: "[]",
    },
  });
  expect(await get("GET search?q=pending bytes")).toMatchObject([{ match_field: "doc", node: { id: hit.node.id } }]);
  expect(await get("GET search?q=flush&language=python")).toEqual([]);
  const cut = await ask("GET search?q=flush&project=größe");
  expect([cut.body.length, cut.notice("omitted")[0].count]).toEqual([20, 20]);
  const everywhere = await ask("GET search-all?q=flush");
  expect(everywhere.body.map((it) => it.projectName)).toEqual(["project", ...Array(29).fill("größe")]);
  expect([everywhere.notice("omitted")[0].count, everywhere.notice("stale")]).toEqual([11, "As last indexed: größe."]);

  const listed = (await get("GET projects")).find(({ name }) => name === "project");
  expect(listed).toMatchObject({
    id: hit.node.project_id,
    root_path: project.root,
    language_stats: '{"typescript":3}',
  });
  expect(await get("GET languages")).toEqual(["python", "typescript"]);
  expect(await get("GET languages?project=project")).toEqual(["typescript"]);

  const impact = await get("POST impact", { project: "project", symbol: "Disk.save" });
  expect(namesOf(impact.nodes)).toEqual(["quit", "flush"]);
  expect(impact.edges).toMatchObject([
    { source_id: impact.nodes[0].id, target_id: impact.subject.id, call_line: 2 },
    { source_id: impact.subject.id, target_id: hit.node.id, type: "CALLS" },
  ]);
  const ofFile = await get("POST impact", { project: "project", file: "src/disk.ts" });
  expect([namesOf(ofFile.nodes), namesOf(ofFile.members)]).toEqual([["quit"], ["save"]]);
  expect(ofFile.edges).toMatchObject([{ source_id: ofFile.nodes[0].id, target_id: ofFile.members[0].id }]);

  const trace = (more) => get("POST trace", { project: "project", from: "check", ...more });
  expect(await trace({ to: "flush" })).toMatchObject({ paths: [["check", "quit", "save", "flush"]], complete: true });
  expect((await trace({})).paths).toContainEqual(["check", "quit", "save", "flush"]);
  expect((await trace({ from: "flush", to: "check" })).paths).toEqual([]);

  const { nodes, edges, ...overview } = await get("GET architecture?project=project");
  expect(overview).toMatchObject({ languages: { typescript: 3 }, node_count: listed.node_count });
  expect(edges.length).toBeGreaterThan(0);
  expect(nodes.map(({ id }) => id)).toEqual(
    expect.arrayContaining(edges.flatMap((it) => [it.source_id, it.target_id])),
  );
  expect((await get("GET fitness?project=project")).rules.map(({ status }) => status)).toEqual([
    "pass",
    "pass",
    "pass",
  ]);
  const fitness = await get("GET fitness");
  expect([fitness.project, fitness.rules[0]]).toMatchObject(["all", { name: "max_cycle_depth", status: "warn" }]);

  expect((await get("GET ownership?file=src/disk.ts")).owners).toMatchObject([{ name: "Test", lines: 4 }]);
  expect((await get("GET history?file=src/disk.ts&limit=1")).commits).toMatchObject([{ message: "Add the disk" }]);
  expect(await get("GET history?file=a.py&project=größe")).toMatchObject({ status: "no-repository", commits: [] });

  const answer = await get("GET qa?q=what writes pending bytes");
  expect(answer.citations[0]).toMatchObject({ name: "flush", file: "src/disk.ts", line: 2, language: "typescript" });
  expect(answer.context).toContain("Writes the pending bytes.");
  expect(namesOf((await get("GET qa?q=who calls quit")).citations)).toEqual(["check"]);

  expect(await get("GET pilot-config")).toEqual({ pilotBudget: 16384, pruningMode: "semantic", includeTests: false });
  const packed = async (more) => (await get("POST pilot", more)).chunks.map(({ filePath }) => filePath).sort();
  expect(await packed({ excludePattern: "none, disk" })).toEqual(["src/main.ts"]);
  await get("PUT pilot-config", { includeTests: true });
  expect(await get("GET pilot-config")).toMatchObject({ pilotBudget: 16384, includeTests: true });
  expect(await packed({ filePattern: "main" })).toEqual(["src/main.test.ts", "src/main.ts"]);

  const sync = () => get("POST incremental-sync", { projectName: "project" });
  await sync();
  project.write({ "src/main.ts": `${FILES["src/main.ts"]}\nexport function late() {}` });
  // This takes the edit in before the sync can, as the watcher would.
  expect(await get("GET search?q=late")).toHaveLength(1);
  expect(await sync()).toMatchObject({ addedNodes: 1, addedEdges: 1, removedNodes: 0 });
  expect(await sync()).toMatchObject({ addedNodes: 0, addedEdges: 0 });
  expect((await get("GET search?q=flush"))[0].node.id).toBe(hit.node.id);

  expect(answered.size).toBe(16);
});

test("bad input is refused with its cause, and nothing leads out of the workspace", async () => {
  const project = createProject(FILES);
  const outside = folderBeside(project, "outside", { "private.ts": "export function hidden() {}" });
  symlinkSync(outside, project.path("link"), "junction");
  const { ask, get, url } = await serve(project);
  const refusal = async (line, body) => {
    const { status, body: failure } = await ask(line, body);
    return `${status} ${failure.error}`;
  };

  expect(await refusal("GET search?q=")).toBe("400 q is required.");
  expect(await refusal("GET history?file=a&limit=many")).toMatch(/^400 limit: /);
  expect(await refusal("POST impact", { project: "project" })).toBe("400 Give symbol or file.");
  expect(await refusal("POST trace", [])).toMatch(/^400 .*JSON object/);
  expect(await refusal("POST index", { rootPath: project.path("gone") })).toMatch(/^400 .*does not exist/);
  expect(await refusal("PUT pilot-config", { pilotBudget: 3 })).toMatch(/^400 pilotBudget/);
  expect(await refusal("PUT pilot-config", { budget: 900 })).toMatch(/^400 .*budget/);
  expect(await refusal("POST trace", { project: "project", from: "nothing" })).toMatch(/^404 Nothing/);
  const ambiguous = await ask("POST impact", { project: "project", symbol: "save" });
  expect([ambiguous.status, ambiguous.body.candidates.length > 1]).toEqual([400, true]);
  const headers = { "content-type": "application/json" };
  expect((await fetch(`${url}/api/codegraph/trace`, { method: "POST", headers, body: "{" })).status).toBe(400);

  for (const name of ["unknown", outside]) {
    const query = `project=${encodeURIComponent(name)}&q=a&file=a`;
    for (const route of [
      "search",
      "architecture",
      "languages",
      "ownership",
      "history",
      "qa",
      "fitness",
      "/api/events",
    ]) {
      expect(await refusal(`GET ${route}?${query}`)).toMatch(/^404 No project/);
    }
    for (const route of ["incremental-sync", "impact", "trace", "pilot"]) {
      const body = { project: name, projectName: name, symbol: "a", from: "a" };
      expect(await refusal(`POST ${route}`, body)).toMatch(/^404 No project/);
    }
  }
  for (const file of ["../outside/private.ts", path.join(outside, "private.ts"), "link/private.ts"]) {
    for (const route of ["ownership", "history"]) {
      expect(await refusal(`GET ${route}?file=${encodeURIComponent(file)}`)).toMatch(/^400 .*lies outside/);
    }
    expect(await refusal("POST impact", { project: "project", file })).toMatch(/^400 .*lies outside/);
  }
  expect(await get("GET search?q=hidden")).toEqual([]);
  expect((await get("POST pilot", { filePattern: "private" })).chunks).toEqual([]);

  // To git, these names would be an option and a pattern.
  project.write({ "--all": "option\n", "[a].txt": "pattern\n", "a.txt": "plain\n" });
  project.git("init");
  project.git("add", "--", "a.txt");
  project.git("commit", "-m", "Add the plain one");
  project.git("add", "--", "--all", ":(literal)[a].txt");
  project.git("commit", "-m", "Add the odd ones");
  for (const file of ["--all", "[a].txt"]) {
    expect((await get(`GET history?file=${file}`)).commits).toMatchObject([{ message: "Add the odd ones" }]);
    expect((await get(`GET ownership?file=${file}`)).owners).toMatchObject([{ lines: 1 }]);
  }
});

test("only tools that read are served, in the project that the URL names, and all is described", async () => {
  const project = createProject(FILES);
  const { ask, get } = await serve(project);
  await get("POST index", { rootPath: folderBeside(project, "other", { "a.py": "def elsewhere(): pass" }) });
  const explain = (query) => get(`POST /api/tools/code_explain${query}`, { element: "elsewhere" });
  const { ok, contractWarnings } = await explain("?project=other");
  expect([ok, contractWarnings]).toEqual([true, undefined]);
  expect((await ask("POST /api/tools/graph_health?project=./src", {})).status).toBe(404);
  expect(await explain("")).toMatchObject({ ok: false, errorCode: "ELEMENT_NOT_FOUND" });
  expect((await get("POST /api/tools/code_trace_path", {})).errorCode).toBe("CODE_TRACE_PATH_INVALID_INPUT");
  for (const name of ["test_run", "code_index", "episode_add", "ref_query"]) {
    expect((await ask(`POST /api/tools/${name}`, {})).status).toBe(403);
  }
  expect((await ask("POST /api/tools/nothing", {})).status).toBe(404);

  // The page's own routes are held to their schemas too.
  await get("POST /api/projects", { rootPath: project.root });
  await get("POST /api/map?project=project", { project: "project" });
  for (const route of ["projects/default", "diagnostics?project=project"]) await get(`GET /api/${route}`);

  const document = await get("GET /api/openapi.json");
  expect(Object.values(document.paths).flatMap(Object.keys)).toHaveLength(ROUTES.length);
  expect(document.paths["/api/codegraph/search"].get.parameters[0]).toMatchObject({
    name: "q",
    in: "query",
    required: true,
  });
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"#\/(.*?)"/g)].map(([, pointer]) => pointer);
  expect(references).toContain("components/schemas/Node");
  for (const pointer of new Set(references)) expect(document).toHaveProperty(pointer.split("/"));
});
