/** One set of cases for both sources of catalogs. `share` makes a folder known, and `ask` calls a tool in one. */
import { randomUUID } from "node:crypto";
import path from "node:path";
import { expect, test } from "vitest";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { createProject } from "../support/project.ts";

export const LIBRARY = {
  "package.json": '{"name": "@acme/money", "main": "dist/index.js"}',
  "src/index.ts": 'export * from "./price.ts";\nexport { Till as Register, drawer } from "./till.ts";\n',
  "src/price.ts": `function round(n: number) { return n; }
export function price(n: number) { return round(n); }
export function label() { return ""; }
export const RATE = 2;`,
  "src/till.ts": `export interface Drawer { open(): void }
export class Till implements Drawer { open() {} close() {} }
export function drawer(): Drawer { return new Till(); }`,
  "py/pyproject.toml": '[project]\nname = "acme-ledger"\n',
  "py/src/ledger/__init__.py": "from .books import Book as Book, audit\n",
  "py/src/ledger/books.py": `def check(): pass
class Book:
    def __init__(self): check()
    def post(self): pass
def audit(): pass`,
  "go/go.mod": "module example.com/acme/tax/v2\n",
  "go/tax.go": "package tax\nfunc rate() int { return 1 }\nfunc Due() int { return rate() }\nfunc Free() {}\n",
  "rs/Cargo.toml": '[package]\nname = "acme-mint"\nedition = "2021"\n',
  "rs/src/lib.rs": "mod coin;\npub use coin::{strike, melt};\n",
  "rs/src/coin.rs": "pub fn strike() {}\npub fn melt() {}\n",
  "jv/src/main/java/com/acme/Vault.java": "package com.acme;\npublic class Vault { public void lock() {} }\n",
  "jv/src/main/java/com/acme/Key.java": "package com.acme;\npublic class Key {}\n",
  "server/app.js": `const app = require("express")();
function store() {}
function invoice() { store(); }
function health() { store(); }
function other() {}
app.get("/billing/invoices/:id", invoice);
app.get("/billing/invoices/drafts", other);
app.get("/refunds", invoice);
app.get("/health", health);
app.get("/", health);`,
};

export const CLIENT = {
  "web/cart.ts": 'import { price as cost } from "@acme/money";\nexport function total() {\n  return cost(1);\n}',
  "web/all.ts": 'import * as money from "@acme/money";\nmoney.price(2);',
  "web/label.ts": 'import { label } from "@acme/money";\nlabel();',
  "web/rival.ts": 'import { price } from "@acme/moneybox";\nprice(1);',
  "web/till.ts": 'import { Register } from "@acme/money";\nconst till = new Register();\ntill.open();',
  "web/drawer.ts": 'import { drawer } from "@acme/money";\ndrawer().open();',
  "web/calls.ts": `export const one = (id: string) => fetch(\`http://billing/billing/invoices/\${id}\`);`,
  "web/refunds.ts": 'fetch("http://user:secret@billing/refunds?token=secret");',
  "web/decoys.ts": `fetch("http://billing/health"); fetch("http://billing/");
fetch("http://billing/billing/invoices/drafts");
fetch("http://billing/billing/invoices/1", { method: "POST" });`,
  "books.py": "import ledger\ndef run():\n    ledger.Book()\n",
  "mine.py": "from ledger.books import Book\nclass Mine(Book):\n    def go(self):\n        self.post()\n",
  "typed.py": "from ledger import Book\ndef same(book: Book) -> Book: return book\nsame(None)\n",
  "made.py": "from mine import Mine\nMine()\n",
  "star.py": "from ledger import *\naudit()\n",
  "rival.py": "from ledgers import Book, audit\nBook().post()\n",
  "go.mod": "module example.com/shop\n",
  "due.go": 'package shop\nimport "example.com/acme/tax/v2"\nfunc A() { tax.Due() }\n',
  "free.go": 'package shop\nimport t "example.com/acme/tax/v2"\nfunc B() { t.Free() }\n',
  "rival.go": 'package shop\nimport "example.com/rival/tax"\nfunc C() { tax.Due() }\n',
  "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nmint = { package = "acme-mint" }\n',
  "src/lib.rs": "mod a;\nmod b;\nfn go() {\n    mint::strike();\n}\n",
  "src/a.rs": "use mint::strike;\nfn a() { strike(); }\n",
  "src/b.rs": "use mint::melt;\nuse forge::strike;\nfn b() { melt(); strike(); }\n",
  "j/Bank.java": "package j;\nimport com.acme.*;\nclass Bank {\n  void close(Vault v) { v.lock(); }\n}\n",
  "j/Door.java":
    "package j;\nimport com.acme.Key;\nimport org.rival.Vault;\nclass Door { void f(Key k, Vault v) { v.lock(); } }\n",
};

/** It has the library's route and package itself, so that nothing of it leads there. */
const SELF_SERVED = {
  "app.js": `const app = require("express")();
app.get("/billing/invoices/:id", () => {});
fetch("/billing/invoices/1");`,
  "ledger/__init__.py": "def audit(): pass\n",
  "main.py": "from ledger import audit\naudit()\n",
};

export function folders(files) {
  const project = createProject();
  const write = (name, more) =>
    project.write(Object.fromEntries(Object.entries(more).map(([file, text]) => [path.join(name, file), text])));
  for (const [name, more] of Object.entries(files)) write(name, more);
  return { project, write };
}

export function asker(workspaces, root) {
  const session = new Session({ workspaces, start: { root }, rebuildWaitMs: undefined });
  return async (name, input) => {
    const answer = await callTool(name, { ...input, profile: "debug" }, { session });
    expect(answer.ok, JSON.stringify(answer)).toBe(true);
    return answer;
  };
}

/** `setUp(project)` gives `share(folder)`, `nameOf(folder)` and `workspaces` of the one who asks. */
export function acrossCases(setUp) {
  async function start(files) {
    const { project, write } = folders(files);
    const { share, nameOf, workspaces } = await setUp(project);
    for (const name of Object.keys(files)) await share(name);
    const ask = asker(workspaces, project.path("library"));
    const rows = (list = [], folder = "client") =>
      list.flatMap((it) => (it.project === nameOf(folder) ? `${it.file}:${it.line}${it.possible ? "?" : ""}` : []));
    const impact = async (symbol_name) => (await ask("code_analyze_impact", { symbol_name })).data.other_projects;
    return { project, write, share, nameOf, ask, rows, impact };
  }

  test("impact crosses to the importers of a name, and to the callers of a route", async () => {
    const { ask, rows, impact, nameOf } = await start({ library: LIBRARY, client: CLIENT, own: SELF_SERVED });
    const expected = {
      round: ["web/all.ts:2", "web/cart.ts:3"],
      "Till.open": ["web/till.ts:3", "web/drawer.ts:2?"],
      check: ["books.py:3", "made.py:2"],
      "Book.post": ["mine.py:4", "books.py:3?", "made.py:2?", "typed.py:2?"],
      audit: ["star.py:2"],
      rate: ["due.go:3"],
      strike: ["src/a.rs:2", "src/lib.rs:4"],
      "Vault.lock": ["j/Bank.java:4"],
      store: ["web/calls.ts:1", "web/refunds.ts:1?"],
      health: [],
    };
    for (const [symbol, files] of Object.entries(expected)) {
      const found = await impact(symbol);
      expect.soft(rows(found), symbol).toEqual(files);
      expect.soft(rows(found, "own"), symbol).toEqual([]);
    }
    expect(await impact("round")).toContainEqual({
      project: nameOf("client"),
      file: "web/cart.ts",
      line: 3,
      in: "total",
      kind: "call",
      uses: "@acme/money.price()",
      path: "price → round",
      more: 1,
    });
    const { data, summary } = await ask("impact_analyze", { files: ["src/price.ts"] });
    expect(rows(data.analysis.otherProjects)).toEqual(["web/all.ts:2", "web/cart.ts:3", "web/label.ts:2"]);
    expect(summary).toMatch(/It reaches \d+ files in \d+ other projects?, as last (?:indexed|published)/);
  }, 120_000);

  test("an edit to the other project shows, and its worktree is not a third", async () => {
    // A team's server may hold the projects of an earlier run.
    const module = `example.com/${randomUUID()}/edited`;
    const library = { "go.mod": `module ${module}\n`, "a.go": "package edited\nfunc Due() {}\n" };
    const user = (call) => `package shop\nimport "${module}"\nfunc A() {\n${call}\n}\n`;
    const client = { "go.mod": "module shop\n", "a.go": user("edited.Due()"), "b.go": user("edited.Due()") };
    const { project, write, share, impact, rows } = await start({ library, client });
    expect(rows(await impact("Due"))).toEqual(["a.go:4", "b.go:4"]);

    write("client", { "a.go": user("\nedited.Due()") });
    project.remove("client/b.go");
    await share("client");
    expect(rows(await impact("Due"))).toEqual(["a.go:5"]);

    const git = (...args) => project.git("-C", project.path("library"), ...args);
    git("init", "-b", "main");
    git("add", ".");
    git("commit", "-m", project.root);
    git("worktree", "add", project.path("branch"));
    write("branch", { ...client, "go.mod": "module renamed\n" });
    const fresh = await setUp(project);
    await fresh.share("branch");
    const { data } = await asker(fresh.workspaces, project.path("library"))("code_analyze_impact", {
      symbol_name: "Due",
    });
    expect(data.other_projects.map((it) => it.project)).toEqual([fresh.nameOf("client")]);
  }, 120_000);

  test("a search with no project finds the names of the others", async () => {
    const client = { "a.py": "class ZebraHerd:\n    def count_stripes(self): pass\ndef zebra_crossing(): pass\n" };
    const { ask, nameOf } = await start({ library: { "a.py": "def horse(): pass\n" }, client });
    const search = async (query, more) =>
      (await ask("code_search_symbol", { query, ...more })).data.flatMap((it) =>
        it.project === nameOf("client") ? it.id : [],
      );
    const [method, herd] = ["a.py::ZebraHerd#count_stripes()", "a.py::ZebraHerd"];
    expect((await search("ZebraHerd"))[0]).toMatch(herd);
    for (const query of ["countStripes", "stripe", "ZebraHerd.count_stripes"])
      expect(await search(query)).toEqual([method]);
    expect(await search("zebra", { label: "CodeFunction" })).toEqual(["a.py::zebra_crossing()"]);
    expect(await search("zebra", { language: "go" })).toEqual([]);
    expect(await search("zebra quagga")).toEqual([]);
  }, 120_000);
}
