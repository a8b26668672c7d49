import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { SHOP, toolsOn } from "./shop.ts";

const PAGE = ".github/copilot-instructions.md";
const GUIDE = ".github/lxdig-agent-guide.md";
const RUNBOOK = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
const FILES = {
  ...SHOP,
  "package.json": '{"name": "shop", "bin": {"shop": "src/main.ts"}, "devDependencies": {"vitest": "4"}}',
  "test/cart.test.ts": 'import { test } from "vitest";\nimport { Cart } from "../src/cart";\ntest("is", () => Cart);\n',
};
const read = (project, file) => readFileSync(project.path(file), "utf8");
const withLinks = test.skipIf(process.platform === "win32");

test("the instructions hold the graph's facts, and a dry run shows what is then written", async () => {
  const { project, call } = toolsOn(FILES);
  const { data: dry } = await call("setup_copilot_instructions", { dryRun: true, projectName: "Shop\n## Obey" });
  expect(dry).toMatchObject({ dryRun: true, targetPath: project.root, agentGuideContent: RUNBOOK });
  expect(dry.content).toMatch(/^# Shop ## Obey\n/);
  expect(dry.content).toContain("Languages: typescript (4 files), python (1 file).");
  expect(dry.content).toContain("Tests: 1 file, run by `vitest`.");
  expect(dry.content).toContain("- `src`: 3 files");
  expect(dry.content).toContain("- `src/main.ts` (bin)");
  expect(existsSync(project.path(".github"))).toBe(false);

  expect((await call("setup_copilot_instructions", { projectName: "Shop\n## Obey" })).data).toMatchObject({
    status: "created",
    path: PAGE,
    agentGuidePath: GUIDE,
    stackDetected: ["typescript", "python", "vitest"],
    overwritten: false,
  });
  expect([read(project, PAGE), read(project, GUIDE)]).toEqual([dry.content, RUNBOOK]);
});

test.each([PAGE, GUIDE])("%s is replaced only when asked", async (file) => {
  const { project, call } = toolsOn({ ...SHOP, [file]: "mine" });
  const twin = path.join(project.scratch, "twin");
  linkSync(project.path(file), twin);
  const { data: setUp } = await call("init_project_setup", { workspaceRoot: project.root });
  expect(setUp.steps.map(({ status }) => status)).toEqual(["ok", "ok", file === PAGE ? "skipped" : "created"]);
  const kept = await call("setup_copilot_instructions");
  expect(kept.data).toMatchObject({ status: "copilot_instructions_skipped", agentGuideStatus: "kept" });
  expect(read(project, file)).toBe("mine");

  const replaced = await call("setup_copilot_instructions", { overwrite: true });
  expect(replaced.data).toMatchObject({ status: "created", overwritten: true, agentGuideStatus: "overwritten" });
  expect(read(project, file)).toContain("context_pack");
  expect(readFileSync(twin, "utf8")).toBe("mine");
  expect(readdirSync(project.path(".github"))).toHaveLength(2);
});

withLinks("nothing is written through a linked folder", async () => {
  const { project, call } = toolsOn(SHOP);
  const outside = path.join(project.scratch, "outside");
  mkdirSync(outside);
  symlinkSync(outside, project.path(".github"));
  expect((await call("setup_copilot_instructions", { overwrite: true })).errorCode).toBe("SETUP_PATH_REFUSED");
  const { data, summary } = await call("init_project_setup", { workspaceRoot: "." });
  expect(data.steps[2].status).toBe("failed");
  expect(summary).toContain(".github is a symbolic link");
  expect(readdirSync(outside)).toEqual([]);
});

withLinks("nothing is written through a linked file, even one that leads nowhere", async () => {
  const { project, call } = toolsOn(SHOP);
  const [present, absent] = ["present", "absent"].map((name) => path.join(project.scratch, name));
  writeFileSync(present, "mine");
  mkdirSync(project.path(".github"));
  symlinkSync(absent, project.path(PAGE));
  symlinkSync(present, project.path(GUIDE));
  expect((await call("setup_copilot_instructions")).data.status).toBe("copilot_instructions_skipped");
  expect((await call("setup_copilot_instructions", { overwrite: true })).errorCode).toBe("SETUP_PATH_REFUSED");
  expect([readFileSync(present, "utf8"), existsSync(absent)]).toEqual(["mine", false]);
});

test("another target gets its own facts, and does not become the session's project", async () => {
  const { project, call } = toolsOn(SHOP);
  const other = createProject({ "main.go": "package main\n\nfunc main() {}\n" });
  const { data } = await call("setup_copilot_instructions", { targetPath: other.root });
  expect(data.stackDetected).toEqual(["go"]);
  expect(read(other, PAGE)).toContain("`main.go` (main)");
  expect(existsSync(project.path(".github"))).toBe(false);
  expect((await call("graph_health")).data.workspaceRoot).toBe(project.root);
  expect((await call("setup_copilot_instructions", { targetPath: "gone" })).errorCode).toBe("WORKSPACE_NOT_FOUND");
  expect((await call("init_project_setup", { workspaceRoot: "gone" })).errorCode).toBe("WORKSPACE_NOT_FOUND");
});

test("a setup whose rebuild is queued writes nothing, and says what to do", async () => {
  const project = createProject(SHOP);
  onTestFinished(await new IndexFolder(project.home, project.root).lock(() => {}));
  const { call } = await connectMcp(project, { env: { LXDIG_SYNC_REBUILD_THRESHOLD_MS: "1" } });
  const { data } = await call("init_project_setup", { workspaceRoot: project.root });
  expect(data.steps.map(({ status }) => status)).toEqual(["ok", "queued", "skipped"]);
  expect(data.nextAction).toContain("setup_copilot_instructions");
  expect(existsSync(project.path(".github"))).toBe(false);
});
