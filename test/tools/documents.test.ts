import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { documentKindOf } from "../../src/engines/docs/documents.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { toolsOn } from "./shop.ts";

const FILES = {
  "src/cart.ts": "export class Cart {\n  total() { return 1; }\n  save() {}\n}",
  "src/disk.ts": "export class Disk {\n  save() {}\n}",
  "src/main.ts": 'import { Cart } from "./cart";\nexport function checkOut() {\n  return new Cart().total();\n}',
  "README.md": `Start in \`src/main.ts\`.

# Shop

Make one with \`new Cart()\`, or \`useState\`.

## Prices

\`Cart.total()\` adds up discounts.

## Storage

Call \`save\` often. A \`cart\` is small.

\`\`\`
\`Disk\`
\`\`\`
`,
  "docs/adr/0001-disks.md": "# Keep baskets on disks\n\nWe chose `Disk#save` for durability.\n",
};

test("a symbol finds the sections that name it, and namesakes are never settled in silence", async () => {
  const { call } = toolsOn(FILES);
  const naming = async (symbol) =>
    (await call("search_docs", { symbol })).data.results.map(({ heading, link }) => `${heading}: ${link}`);
  expect(await naming("Cart")).toEqual(["Shop: symbol", "Prices: member"]);
  expect(await naming("Disk.save")).toEqual(["Keep baskets on disks: symbol", "Storage: ambiguous"]);
  expect(await naming("Disk")).toEqual(["Keep baskets on disks: member"]);
  expect(await naming("src/main.ts")).toEqual(["README.md: symbol"]);
  expect(await naming("useState")).toEqual(["Shop: name"]);
  const shared = await call("search_docs", { symbol: "save", query: "discounts" });
  expect(shared.summary).toBe('"save" fits 2 symbols; 2 sections may name any of them.');
  expect(shared.data.results[1]).toMatchObject({ heading: "Storage", ambiguous: ["save"] });
  expect(shared.data.results[1].symbols).toBeUndefined();
  expect((await call("search_docs")).errorCode).toBe("MISSING_PARAM");
});

test("sections and links follow edits of documents and of code, with no index_docs", async () => {
  const { call, project } = toolsOn(FILES);
  const best = async (query) => (await call("search_docs", { query })).data.results[0];
  expect(await best("discount")).toMatchObject({
    heading: "Prices",
    doc: "README.md",
    kind: "readme",
    startLine: 7,
    excerpt: "`Cart.total()` adds up discounts.",
    symbols: ["src/cart.ts::Cart#total()"],
  });
  project.remove("src/disk.ts");
  expect((await best("storage")).symbols).toEqual(["src/cart.ts::Cart#save()"]);
  project.write({ "README.md": "# Rebates\n\nSee `checkOut`.\n" });
  expect(await best("discount")).toBeUndefined();
  expect((await best("rebates")).symbols).toEqual(["src/main.ts::checkOut()"]);
});

test("index_docs and graph_rebuild read only what changed, unless told otherwise", async () => {
  const { call, project } = toolsOn(FILES);
  const index = async (input) => (await call("index_docs", input)).data;
  expect((await call("graph_rebuild", { indexDocs: false })).data.docsIndexed).toBeUndefined();
  expect(await index()).toMatchObject({ ok: true, indexed: 2, skipped: 0, sections: 4, links: 4, ambiguous: 1 });
  project.write({ "a.md": "# A" });
  expect((await call("graph_rebuild")).data.docsIndexed).toBe(1);
  expect(await index({ paths: ["docs/adr/0001-disks.md"] })).toMatchObject({ indexed: 0, skipped: 3 });
  expect(await index({ incremental: false })).toMatchObject({ indexed: 3, skipped: 0 });
  expect((await index({ withEmbeddings: true })).embeddings.note).toContain("Embeddings are off.");
  expect((await call("index_docs", { paths: ["nowhere"] })).errorCode).toBe("WORKSPACE_NOT_FOUND");
});

test.each([
  ["docs/adr/README.md", "readme"],
  ["docs/decisions/0001-x.md", "adr"],
  ["CHANGELOG.md", "changelog"],
  ["docs/system-architecture.md", "architecture"],
  ["docs/install.md", "guide"],
  ["CONTRIBUTING.md", "guide"],
  ["exchanges.md", "other"],
])("%s is of kind %s", (path, kind) => expect(documentKindOf(path)).toBe(kind));

test("ref_query answers in each mode from another repository, and follows its edits", async () => {
  const other = createProject(FILES);
  const { call } = toolsOn({ "own.ts": "export class Cart {}" });
  const ask = async (input) => (await call("ref_query", { repoPath: other.root, profile: "debug", ...input })).data;
  const types = ({ findings }) => [...new Set(findings.map(({ type }) => type))].sort();

  expect(await ask({ symbol: "Cart" })).toMatchObject({
    mode: "code",
    resultCount: 1,
    findings: [{ type: "code", file: "src/cart.ts", line: 1, excerpt: FILES["src/cart.ts"] }],
  });
  expect((await ask({ symbol: "src/disk.ts" })).findings[0].excerpt).toBe("export class Disk\nsave()");
  expect((await ask({ symbol: "total", mode: "patterns" })).findings).toMatchObject([
    { symbol: "Cart.total" },
    { file: "src/main.ts", line: 3, uses: "src/cart.ts::Cart#total()" },
  ]);
  expect((await ask({ query: "discounts", mode: "docs" })).findings[0]).toMatchObject({ heading: "Prices", line: 7 });
  const architecture = await ask({ query: "architecture of durability" });
  expect(architecture).toMatchObject({ mode: "architecture" });
  expect(architecture.findings[0].file).toBe("docs/adr/0001-disks.md");
  expect(types(await ask({ query: "cart total" }))).toEqual(["code", "doc", "structure"]);
  expect((await ask({ query: "cart", limit: 1 })).findings).toHaveLength(1);
  other.write({ "src/new.ts": "" });
  expect((await ask({})).findings[0].tree.children[0]).toEqual({
    name: "src",
    files: 4,
    children: ["cart.ts", "disk.ts", "main.ts", "new.ts"].map((name) => ({ name })),
  });
  for (const repoPath of ["nowhere", "own.ts"]) {
    expect((await call("ref_query", { repoPath })).errorCode).toBe("REF_REPO_NOT_FOUND");
  }
});

test("in a server, ref_query leaves no project, thread or file behind", async () => {
  const other = createProject(FILES);
  const project = createProject({ "own.ts": "export class Own {}" });
  const { call, pid } = await connectMcp(project);
  const threads = () => (process.platform === "linux" ? readdirSync(`/proc/${pid}/task`).length : 0);
  await call("code_search_symbol", { query: "Own" });
  const ask = () => call("ref_query", { repoPath: other.root, query: "discounts" });
  expect((await ask()).data.findings[0].heading).toBe("Prices");
  const before = threads();
  await call("ref_query", { repoPath: other.path("src") });
  expect(threads()).toBeLessThanOrEqual(before);
  expect((await call("code_list_projects")).data.map(({ root }) => root)).toEqual([project.root]);
  expect((await call("graph_health")).data.workspaceRoot).toBe(project.root);
  expect(readdirSync(other.root).sort()).toEqual(["README.md", "docs", "src"]);
});
