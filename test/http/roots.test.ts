import { existsSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { startServer } from "../support/http.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const OUTSIDE = "WORKSPACE_OUTSIDE_ROOTS";
const source = (name) => `export function ${name}() {}\n`;

test("no tool or route reaches a folder or project outside the roots", async () => {
  const disk = createProject({
    "served/shop/a.ts": source("totalShop"),
    "served/blog/a.ts": source("totalBlog"),
    "served/swapped/a.ts": source("totalSwapped"),
    "served-not/a.ts": source("totalHidden"),
    "served-not/notes.md": "# totalHidden\n",
  });
  const hidden = disk.path("served-not");
  for (const folder of [hidden, disk.path("served/blog"), disk.path("served/swapped")]) {
    expect((await runCli(disk, ["index", folder])).code).toBe(0);
  }
  renameSync(disk.path("served/swapped"), disk.path("aside"));
  for (const link of ["served/swapped", "served/shop/link"]) symlinkSync(hidden, disk.path(link), "junction");
  symlinkSync(disk.path("served-not/a.ts"), disk.path("served/shop/b.ts"));
  const server = await startServer(disk, { args: ["served/shop", "--root", "served"] });
  const { call } = await server.connect();

  for (const folder of [hidden, "../../served-not", "./link", "./link/gone", "../swapped", disk.path("gone")]) {
    const calls = {
      graph_set_workspace: { workspaceRoot: folder },
      graph_rebuild: { workspaceRoot: folder },
      init_project_setup: { workspaceRoot: folder },
      code_index: { repo_path: folder },
      index_docs: { workspaceRoot: folder },
      ref_query: { repoPath: folder },
      setup_copilot_instructions: { targetPath: folder },
      code_search_symbol: { query: "total", workspace: folder },
    };
    for (const [tool, input] of Object.entries(calls)) {
      expect((await call(tool, input)).error?.code, `${tool} ${folder}`).toBe(OUTSIDE);
    }
    for (const route of ["/api/codegraph/index", "/api/projects"]) {
      expect(await server.request(route, { body: { rootPath: folder } })).toMatchObject({
        status: 403,
        body: { code: OUTSIDE },
      });
    }
  }
  for (const file of ["notes.md", "gone.md"]) {
    expect((await call("index_docs", { paths: [`${hidden}/${file}`] })).error.code).toBe(OUTSIDE);
  }
  expect((await call("graph_set_workspace", { sourceDir: "link" })).error.code).toBe("SOURCE_DIR_NOT_FOUND");
  const byUrl = await server.connect({ route: `/mcp?workspace=${encodeURIComponent(hidden)}` });
  expect((await byUrl.call("code_search_symbol", { query: "total" })).error.code).toBe(OUTSIDE);
  expect(existsSync(disk.path("served-not/.github"))).toBe(false);

  for (const project of ["served-not", hidden, "swapped"]) {
    expect((await call("code_search_symbol", { query: "total", project })).error.code).toBe("PROJECT_NOT_FOUND");
    const query = `?project=${encodeURIComponent(project)}`;
    const replies = [
      await server.request(`/api/tools/graph_health${query}`, { body: {} }),
      await server.request(`/api/codegraph/search${query}&q=total`),
      await server.request(`/api/codegraph/languages${query}`),
      await server.request(`/api/events${query}`),
    ];
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
  }
  const names = (rows) => rows.map(({ name }) => name).sort();
  expect(names((await call("code_list_projects")).data)).toEqual(["blog", "shop"]);
  expect(names((await server.request("/api/codegraph/projects")).body)).toEqual(["blog", "shop"]);
  for (const everywhere of [
    await call("code_search_symbol", { query: "total" }),
    await server.request("/api/codegraph/search-all?q=total"),
  ]) {
    expect([...new Set(JSON.stringify(everywhere).match(/total[A-Z]\w+/g))].sort()).toEqual(["totalBlog", "totalShop"]);
  }
  for (const file of ["b.ts", "link/a.ts", "../../served-not/a.ts"]) {
    expect(JSON.stringify(await call("semantic_slice", { file }))).not.toContain("totalHidden");
  }
  expect((await call("ref_query", { repoPath: "../blog" })).ok).toBe(true);
});

test("a git repository that reaches outside the roots is refused", async () => {
  const own = createProject({ "part/a.ts": source("total") });
  const other = createProject({ "part/a.ts": source("total"), "private.ts": source("hidden") });
  for (const repository of [own, other]) {
    repository.git("init", "-q");
    repository.git("add", ".");
    repository.git("commit", "-qm", "Start");
  }
  other.git("worktree", "add", "-q", own.path("foreign"));
  const server = await startServer(own, { args: ["--root", own.root, "--root", other.path("part")] });
  const { call } = await server.connect();
  const codeFor = async (workspaceRoot) => (await call("graph_set_workspace", { workspaceRoot })).error?.code;
  expect([await codeFor(other.path("part")), await codeFor(own.path("foreign"))]).toEqual([OUTSIDE, OUTSIDE]);
  expect(await codeFor(own.path("part"))).toBeUndefined();
});
