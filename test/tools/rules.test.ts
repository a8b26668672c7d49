import { expect, test } from "vitest";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { toolsOn } from "./shop.ts";

const CONFIG = ".lxdig/config.json";
const settings = (layers, rules = []) => ({ [CONFIG]: JSON.stringify({ architecture: { layers, rules } }, null, 2) });
const LAYERS = [
  { id: "core", paths: ["src/core/**"], canImport: [] },
  { id: "data", paths: ["src/data/**"], canImport: ["core"] },
  { id: "ui", paths: ["src/ui/**"], canImport: ["*"] },
];
const CLEAN = {
  "src/core/money.ts": "export const cents = 1;\nexport type Money = number;\n",
  "src/data/db.ts": 'import { cents } from "../core/money";\nexport const db = cents;\nexport type Row = 1;\n',
  "src/ui/page.ts": '// The page.\nimport { db } from "../data/db";\nexport const page = db;\n',
};
const UPWARD = { "src/core/tax é.ts": '\n\nimport type { Row } from "../data/db";\nexport type Tax = Row;\n' };
const CYCLE = {
  "src/ui/a.ts": 'import "./b";\n',
  "src/ui/b.ts": '\nimport "./a";\n',
};
const brief = ({ type, severity, file, lineNumber }) => `${severity} ${type} ${file}:${lineNumber}`;
const validated = async (call, input = {}) => (await call("arch_validate", { profile: "debug", ...input })).data;
const cyclesIn = async (files) => {
  const { data } = await toolsOn(files).call("find_pattern", { pattern: "*", type: "circular" });
  return data.matches.map(({ status, packages, steps }) => status ?? (packages ?? steps).join(" "));
};

test("layers, rules, cycles and files in no layer are found by file and line", async () => {
  const rules = [{ id: "no-db-in-ui", severity: "warn", pattern: "ui imports from (data|core)" }];
  const { call } = toolsOn({
    ...CLEAN,
    ...UPWARD,
    ...CYCLE,
    ...settings(LAYERS, rules),
    "src/stray.ts": "export {};\n",
    "test/stray.test.ts": "export {};\n",
    "src/core/README.md": "[page](../ui/page.ts)\n",
  });
  const all = await validated(call);
  expect(all.violations.map(brief)).toEqual([
    "error layer-violation src/core/tax é.ts:3",
    "warn rule-violation src/ui/page.ts:2",
    "warn circular src/ui/a.ts:1",
    "warn layer-violation src/stray.ts:1",
  ]);
  expect(all).toMatchObject({ success: false, severity: "error", layerSource: "configured" });
  expect(all.statistics).toEqual({ totalViolations: 4, errorCount: 1, warningCount: 3, filesChecked: 8 });
  expect((await call("find_pattern", { pattern: "src/core", type: "violation" })).data.matches).toEqual([
    all.violations[0],
  ]);

  const some = await validated(call, { files: ["./src/ui/b.ts", "gone.ts"] });
  expect(some.violations).toMatchObject([{ file: "src/ui/b.ts", steps: ["src/ui/b.ts:2", "src/ui/a.ts:1"] }]);
  expect(some).toMatchObject({ success: true, notes: [expect.stringContaining("gone.ts")] });
  expect(await validated(call, { files: ["src/ui"], strict: true })).toMatchObject({
    success: false,
    statistics: { errorCount: 2, warningCount: 0 },
  });
  expect((await call("arch_validate", { files: ["../outside.ts"] })).errorCode).toBe("FILE_NOT_FOUND");
});

test("a rule sets the severity of cycles, and may accept those inside a layer", async () => {
  const { call, project } = toolsOn({
    ...CLEAN,
    ...CYCLE,
    ...settings(LAYERS, [{ id: "r", pattern: "cycles outside core" }]),
  });
  expect((await validated(call)).violations).toMatchObject([{ type: "circular", severity: "error", rule: "r" }]);
  project.write(settings(LAYERS, [{ id: "r", pattern: "cycles outside core, ui" }]));
  expect(await validated(call)).toMatchObject({ violations: [], notes: ["The rules accept 1 cycle inside a layer."] });
});

test("a mistake in the settings is named by key and line", async () => {
  const { call, project } = toolsOn(CLEAN);
  const answerTo = (layers, rules = "") => {
    project.write({
      [CONFIG]: `{"architecture": {"layers": [\n{"id": "core", "paths": ["src/core"]},\n${layers}],\n"rules": [${rules}]}}`,
    });
    return call("arch_validate");
  };
  const reasonFor = async (...parts) => (await answerTo(...parts)).error.reason.replace(CONFIG, "");
  expect(await reasonFor('{"id": "core", "paths": []}')).toBe(':3: architecture.layers[1].id: "core" is used twice.');
  expect(await reasonFor('{"id": "ui", "paths": [], "canImport": ["cor"]}')).toBe(
    ':3: architecture.layers[1].canImport[0]: no layer has the id "cor" (the nearest is "core").',
  );
  expect(await reasonFor("", '{"id": "r", "pattern": "core uses ui"}')).toMatch(
    /^:4: architecture.rules\[0\].pattern: cannot read/,
  );
  expect(await reasonFor("", '{"id": "r", "pattern": "core imports from ui"}')).toMatch(
    /^:4: .*no layer has the id "ui"/,
  );
  expect((await answerTo('{"id": "ui", "paths": ["src/iu/**", "src/core/*.ts"]}')).contractWarnings).toEqual([
    `${CONFIG}:3: architecture.layers[1].paths[0]: "src/iu/**" matches no indexed file`,
    expect.stringMatching(/paths\[1\].*the earlier layer "core"/),
  ]);
});

test("type-only and lazy imports close no cycle", async () => {
  expect(
    await cyclesIn({
      "a.ts": 'import "./b";\nimport "./c";\nexport type A = 1;\n',
      "b.ts": 'import type { A } from "./a";\nexport type B = A;\n',
      "c.ts": 'export const load = () => import("./a");\n',
      "d.d.ts": 'import { E } from "./e";\nexport type D = E;\n',
      "e.d.ts": 'import { D } from "./d";\nexport type E = D[];\n',
      "x.py": "import y\nimport z\n",
      "y.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import x\n",
      "z.py": "def load():\n    import x\n",
    }),
  ).toEqual(["none-found"]);
  expect(await cyclesIn({ "x.py": "import y\n", "y.py": "\nimport x\n" })).toEqual(["x.py:1 y.py:2"]);
});

test("the files of one package or crate are no cycle, and packages can be", async () => {
  expect(
    await cyclesIn({
      "go.mod": "module m\n",
      "p/a.go": 'package p\nimport "m/q"\nfunc A() { B(); q.Q() }\n',
      "p/b.go": "package p\nfunc B() { A() }\n",
      "q/q.go": "package q\nfunc Q() {}\n",
      "q/q_test.go": 'package q_test\nimport "m/p"\nfunc use() { p.A() }\n',
      "j/a/One.java": "package j.a;\nimport j.a.Two;\nimport j.b.Three;\npublic class One { Two t; Three h; }\n",
      "j/a/Two.java": "package j.a;\nimport j.a.One;\npublic class Two { One o; }\n",
      "j/b/Three.java": "package j.b;\npublic class Three {}\n",
      "j/b/Four.java": "package j.b;\nimport j.a.Two;\npublic class Four { Two t; }\n",
      "Cargo.toml": '[package]\nname = "c"\n',
      "src/lib.rs": "mod inner;\nuse inner::f;\npub fn g() { f() }\n",
      "src/inner/mod.rs": "use crate::g;\npub fn f() { g() }\n",
    }),
  ).toEqual(["j/a j/b"]);
});

test("find_pattern lists unused code, in the folder that its pattern names", async () => {
  const { call } = toolsOn({ "a/main.py": "def _forgotten():\n    pass\n", "b/main.py": "def _lost():\n    pass\n" });
  const names = async (pattern) =>
    (await call("find_pattern", { pattern, type: "unused" })).data.matches.map(({ name }) => name);
  expect((await names("dead code")).sort()).toEqual(["_forgotten", "_lost"]);
  expect(await names("b")).toEqual(["_lost"]);
});

test("new code goes where its like is, named as that is, in a layer that may import what it needs", async () => {
  const { call, project } = toolsOn({
    ...CLEAN,
    "src/ui/widgets/CartList.tsx": "export const CartList = () => null;\n",
    "src/ui/state/useCart.ts": "export const useCart = () => 1;\n",
    "src/data/order-line.service.ts": "export class OrderLineService {}\n",
    "jobs/steps/retry.py": "class RetryMiddleware: pass\n",
    "jobs/mail_helpers.py": "def send(): pass\n",
  });
  const suggested = async (name, type, dependencies = []) =>
    (await call("arch_suggest", { name, codeType: type, dependencies })).data;
  expect(await suggested("price tag", "component")).toMatchObject({
    suggestedPath: "src/ui/widgets/PriceTag.tsx",
    suggestedLayer: { id: "ui", canImport: ["data"] },
    layerSource: "inferred",
  });
  expect((await suggested("Session", "hook")).suggestedPath).toBe("src/ui/state/useSession.ts");
  expect((await suggested("GiftCardService", "service")).suggestedPath).toBe("src/data/gift-card.service.ts");
  expect((await suggested("RateMiddleware", "class")).suggestedPath).toBe("jobs/steps/rate_middleware.py");
  expect((await suggested("MailQueue", "class")).suggestedPath).toBe("jobs/mail_queue.py");

  project.write(
    settings([
      ...LAYERS.slice(0, 2),
      { id: "ui", paths: ["src/ui"], canImport: [] },
      { id: "engines", paths: ["src/engines/**"], canImport: [] },
    ]),
  );
  expect((await suggested("MoneyFormat", "class")).suggestedLayer.id).toBe("core");
  expect(await suggested("MoneyFormat", "class", ["OrderLineService", "react"])).toMatchObject({
    suggestedLayer: { id: "data" },
    ignoredDependencies: ["react"],
  });
  expect((await suggested("Tax", "engine")).suggestedPath).toMatch(/^src\/engines\/tax\.ts$/i);
  expect(await suggested("X", "class", ["ui", "src/data/db"])).toMatchObject({
    success: false,
    reason: "No layer may import all of ui, data.",
  });
  expect((await suggested("../../etc/x", "module")).suggestedPath).not.toContain("..");
});

test("check exits by what it finds, and prints text, JSON or SARIF", async () => {
  const project = createProject({ ...CLEAN, ...CYCLE, ...settings(LAYERS) });
  const check = (...flags) => runCli(project, ["check", ...flags]);
  expect(await check()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^src\/ui\/a.ts:1: warning: Cycle of 2 files/),
  });
  const strict = await check("--strict", "--json");
  expect([strict.code, JSON.parse(strict.stdout).statistics.errorCount]).toEqual([1, 1]);

  project.write({ ...UPWARD, ...settings([...LAYERS, { id: "later", paths: ["later"] }]) });
  const { code, stdout } = await check("--format", "sarif");
  const rows = JSON.parse(stdout).runs[0].results.map(
    ({ ruleId, level, locations: [{ physicalLocation: at }] }) =>
      `${level} ${ruleId} ${at.artifactLocation.uri}:${at.region.startLine}`,
  );
  expect([code, ...rows]).toEqual([
    1,
    "error layer-violation src/core/tax%20%C3%A9.ts:3",
    "warning circular src/ui/a.ts:1",
    `warning settings ${CONFIG}:32`,
  ]);

  project.write({ [CONFIG]: '{\n"architecture": {"layers": 3}}' });
  expect(await check()).toMatchObject({ code: 1, stderr: expect.stringContaining(`${CONFIG}:2: architecture.layers`) });
});
