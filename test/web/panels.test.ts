/** The side panels, against the real server. */
import { expect, test } from "vitest";
import { browserTest, eventually, openPage } from "../support/browser.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

const numbered = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

const PAY = `/** Takes the money. */
export function charge(amount: number) {
  return round(amount) + "<img src=x>";
}
export function round(amount: number) {
  return Math.round(amount);
}
`;
const SHOP = {
  "src/pay/charge.ts": PAY,
  "src/shop/cart.ts": `import { charge } from "../pay/charge";
export interface Payable {
  pay(): string;
}
export class Cart implements Payable {
  pay() {
    return charge(1);
  }
}
export function settle(it: Payable) {
  return it.pay();
}
export function load() {}
`,
  "src/shop/server.ts": `import express from "express";
import { Cart } from "./cart";
export function checkout() {
  return new Cart().pay();
}
export function load() {
  checkout();
}
const app = express();
app.post("/orders", checkout);
`,
  "test/pay.test.ts": 'import { charge } from "../src/pay/charge";\ntest("charges", () => charge(2));\n',
};

async function open(project, view, options) {
  const server = await startServer(project);
  const page = await openPage(`${server.url}/?${new URLSearchParams(view)}`, options);
  const panel = page.getByRole("tabpanel");
  const section = (name) => panel.getByRole("region", { name, exact: true });
  return {
    server,
    page,
    panel,
    section,
    names: (name) => eventually(() => section(name).locator(".row-name").allTextContents()),
    text: (name) => eventually(() => (name ? section(name) : panel).textContent()),
    go: (next) => page.goto(`${server.url}/?${new URLSearchParams(next)}`),
    markedLine: () => eventually(() => panel.locator(".source [aria-current]").getAttribute("data-line")),
    /** What the graph was last asked to mark. */
    drawn: watchHighlights(page),
  };
}

function watchHighlights(page) {
  let highlighted = [];
  page.on("request", (request) => {
    if (new URL(request.url()).pathname.endsWith("/map")) highlighted = request.postDataJSON().highlighted ?? [];
  });
  return () => eventually(() => highlighted);
}

browserTest("Details shows a symbol's source, calls, blast radius and tests, and follows edits", async () => {
  const project = createProject(SHOP);
  const { page, panel, section, names, text, markedLine, drawn } = await open(project, { node: "charge" });
  await eventually(() => section("Source").locator(".hljs-string").allTextContents()).toEqual(['"<img src=x>"']);
  expect(await panel.locator("img").count()).toBe(0);
  expect(await section("Source").locator("code").last().getAttribute("data-line")).toBe("4");
  await names("Callees").toEqual(["round"]);
  await text("Callers").toMatch(/Cart\.pay.*cart\.ts:7\d+%/);
  await names("Dependents that are certain").toEqual(expect.arrayContaining(["Cart.pay", "checkout", "load"]));
  await names("Dependents that are possible").toEqual(["settle"]);
  await names("Routes affected").toEqual(["POST /orders"]);
  await names("Test files to run").toEqual(["pay.test.ts"]);
  expect(await panel.getByRole("note").allTextContents()).toEqual([]);

  await drawn().toContain("src/shop/server.ts::checkout:4");
  await panel.getByRole("button", { name: "Show on graph" }).click();
  await drawn().toEqual([]);

  await section("Callers")
    .getByRole("link", { name: /Cart\.pay/ })
    .press("Enter");
  await markedLine().toBe("7");
  await page.goBack();
  project.write({ "src/pay/charge.ts": PAY.replace("round(amount) +", "fee() +").concat("function fee() {}\n") });
  await names("Callees").toEqual(["fee"]);
  await text("Source").toContain("fee() +");
});

browserTest("Details takes a folder, file, route or community, and an unclear or unknown name", async () => {
  const { panel, section, names, text, go } = await open(createProject(SHOP), { node: "src/shop" });
  await names("Contents").toEqual(["cart.ts", "server.ts"]);
  await section("Contents")
    .getByRole("link", { name: /cart\.ts/ })
    .click();
  await names("Members").toEqual(["Payable", "Cart", "settle", "load"]);

  await go({ node: "POST /orders" });
  await text("Source").toContain('app.post("/orders", checkout);');
  await names("Callees").toEqual(["checkout"]);

  await go({ node: "load" });
  await section("Which one?")
    .getByRole("link", { name: /server\.ts/ })
    .click();
  await names("Callees").toEqual(["checkout"]);

  await go({ node: "chrage" });
  await eventually(() => panel.getByRole("alert").textContent()).toMatch(/matches "chrage".*charge/);
});

browserTest("Details lists the files of a community that the graph names", async () => {
  const { server, names, go } = await open(createProject(SHOP), {});
  await names("Hotspots").toContain("charge");
  const { body } = await server.request("/api/tools/code_clusters", { body: { type: "file" } });
  const [{ label, sample }] = body.data.clusters;
  await go({ node: `//community/${label}`, grouping: "communities" });
  await names("Files").toEqual(sample.map((file) => file.split("/").at(-1)));
});

browserTest("a long list or file says what it leaves out, and shows the rest", async () => {
  const callers = numbered(700, (i) => `export function caller${i}() { return hub("${"x".repeat(80)}"); }`);
  const project = createProject({ "hub.ts": `export function hub(text) {}\n${callers}\n` });
  const { section, text, go, markedLine } = await open(project, { node: "hub.ts::hub()" });
  await text("Callers").toContain("Show more6 of 700");
  for (let shown = 56; shown < 750; shown += 50) {
    await section("Callers").getByRole("button", { name: "Show more" }).press("Enter");
    await eventually(() => section("Callers").getByRole("link").count()).toBe(Math.min(shown, 700));
  }

  await go({ node: "hub.ts" });
  await section("Source")
    .getByRole("button", { name: /Show more.*lines below/ })
    .click();
  await eventually(() => section("Source").locator("code").count()).toBe(600);
  await go({ node: "hub.ts:650" });
  await markedLine().toBe("650");
});

browserTest("Path finds its ends by keyboard, draws the path, and says when there is none", async () => {
  const { page, panel, section, names, text, drawn, markedLine } = await open(createProject(SHOP), { tab: "path" });
  const [from, to] = ["From", "To"].map((name) => panel.getByRole("combobox", { name }));
  await to.fill("roun");
  await panel.getByRole("option", { name: /round/ }).waitFor();
  await to.press("ArrowDown");
  await to.press("Enter");
  expect(new URL(page.url()).searchParams.get("to")).toBe("src/pay/charge.ts::round()");
  await from.fill("load");
  await from.press("Enter");
  await section("Which one?")
    .getByRole("link", { name: /server\.ts/ })
    .click();
  await names("Path 1").toEqual(["load", "checkout", "Cart.pay", "charge", "round"]);
  await drawn().toHaveLength(5);

  await panel.getByRole("button", { name: "Swap the ends" }).click();
  await text().toMatch(/No known path.*There is a path the other way/);
  await drawn().toEqual([]);
  await page.goBack();
  await section("Path 1").getByRole("link", { name: "calls at line 4" }).click();
  await markedLine().toBe("4");
  await text("Source").toContain("function checkout");
});

browserTest("Architecture shows layers, violations, cycles, routes and bridges, each leading to its code", async () => {
  const layer = (id, canImport) => ({ id, name: id, paths: [`**/${id}/**`], canImport });
  const project = createProject({
    ...SHOP,
    "src/pay/charge.ts": `${PAY}import { load } from "../shop/cart";\nload();\n`,
    "package.json": '{"name": "shop", "bin": {"shop": "src/shop/server.ts"}}',
    ".lxdig/config.json": JSON.stringify({
      architecture: { layers: [layer("pay", []), layer("shop", ["pay"]), layer("native", [])] },
    }),
    "native/Sums.java": "class Sums { static native int total(); }",
    "native/sum.c": "int Java_Sums_total(void *env, void *type) { return 1; }",
  });
  const { page, section, names, text, markedLine } = await open(project, { tab: "architecture" });
  await text("Size and languages").toContain("typescript4 files");
  await text("Fitness").toContain("failLayer isolation");
  await text("Layers").toContain("shopmay use pay");
  await names("Hotspots").toContain("charge");
  await names("Entry points").toContain("shop");
  await names("Routes").toEqual(["POST /orders"]);
  await text("FFI bridges").toMatch(/Sums\.total\s+Java_Sums_totaljni/);
  await eventually(() => section("Violations and cycles").locator(".badge").allTextContents()).toEqual([
    "error",
    "cycle",
  ]);
  await section("Violations and cycles").getByRole("link", { name: "src/pay/charge.ts:8" }).first().click();
  await markedLine().toBe("8");
  await page.goBack();
  await section("Routes").getByRole("link").click();
  await markedLine().toBe("10");
  expect(await page.getByRole("tabpanel").getByRole("heading", { level: 2 }).textContent()).toBe("POST /orders");
});

browserTest("Ownership and History follow the selected symbol or file, and say why git has nothing", async () => {
  const project = createProject(SHOP);
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "Open the <b>shop</b>", "--author", "Ann <ann@example.com>");
  project.write({ "src/pay/charge.ts": PAY.replace("Math.round", "Math.ceil"), "src/new.ts": "export {};\n" });
  project.git("commit", "-am", "Round up", "--author", "Bo <bo@example.com>");
  const { page, panel, text, go } = await open(project, { tab: "ownership" });
  await panel.getByRole("combobox").fill("round");
  await panel.getByRole("option", { name: /round/ }).click();
  await text("Owners").toMatch(/Ann2 lines67%.*Bo1 line33%/);
  await panel.getByRole("link", { name: "Whole file" }).click();
  await text("Owners").toContain("Ann6 lines");

  const messages = () => eventually(() => panel.locator(".timeline .card-title").allTextContents());
  await page.getByRole("tab", { name: "History" }).click();
  await messages().toEqual(["Round up", "Open the <b>shop</b>"]);
  await go({ tab: "history", node: "Cart.pay" });
  await messages().toEqual(["Open the <b>shop</b>"]);
  await go({ tab: "history", node: "src/new.ts" });
  await text().toMatch(/No commits.*src\/new\.ts/);
  await go({ tab: "history", node: "src/shop" });
  await text().toContain("A folder or a group has no lines of its own.");
});

browserTest("Q&A cites code, opens it at the line, and has more than the best few", async () => {
  const project = createProject({ ...SHOP, "src/tax.ts": numbered(12, (i) => `export function taxRate${i}() {}`) });
  const { page, panel, section, names, text, markedLine } = await open(project, { tab: "qa" });
  const ask = async (question) => {
    await panel.getByLabel("Question").fill(question);
    await page.keyboard.press("Enter");
  };
  await ask("who calls round?");
  await names("Citations").toEqual(["charge"]);
  await section("Citations").getByRole("link").click();
  await markedLine().toBe("2");
  await page.goBack();
  await eventually(() => panel.getByLabel("Question").inputValue()).toBe("who calls round?");

  await ask("tax rate");
  await section("Citations").getByRole("button", { name: "Show more" }).click();
  await names("Citations").toEqual(expect.arrayContaining(numbered(12, (i) => `taxRate${i}`).split("\n")));
  await ask("zzzqqq");
  await text("Answer").toMatch(/Nothing/);
});

browserTest("Pilot previews its settings, copies the prompt, and saves only when asked", async () => {
  const options = { permissions: ["clipboard-read", "clipboard-write"] };
  const { server, page, panel, names, text } = await open(createProject(SHOP), { tab: "pilot" }, options);
  const saved = async () => (await server.request("/api/codegraph/pilot-config")).body;
  await text("Budget used").toContain("of 16,384 tokens");
  await panel.getByLabel("Token budget").fill("12");
  await text().toContain("The budget is a whole number from 500 to 64,000.");
  await panel.getByLabel("Token budget").fill("900");
  await panel.getByLabel("Pruning").selectOption("full");
  await panel.getByLabel("Include tests").check();
  await panel.getByLabel("Paths").fill("pay");
  await page.reload();
  await text("Budget used").toContain("of 900 tokens");
  await names("Files packed").toEqual(["charge.ts", "pay.test.ts"]);
  await panel.getByRole("button", { name: "Copy prompt" }).click();
  await text("Budget used").toContain("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("return Math.round(amount);");

  expect((await saved()).pilotBudget).toBe(16_384);
  await panel.getByRole("button", { name: "Save as defaults" }).click();
  await eventually(saved).toEqual({ pilotBudget: 900, pruningMode: "full", includeTests: true });
});

const decide = (content, more) => ({
  type: "DECISION",
  content,
  outcome: "success",
  metadata: { rationale: "The bank insists." },
  ...more,
});

browserTest("Agents shows claims, blockers and decisions as they happen, and Details those on its code", async () => {
  const project = createProject(SHOP);
  const { server, panel, section, text } = await open(project, { tab: "agents" });
  await text().toMatch(/Nothing is claimed.*No tasks.*No features.*No decisions/);
  const { call } = await server.connect();
  await call("feature_create", { id: "refunds", name: "Refunds" });
  await call("task_create", { id: "api", name: "Add the API", featureId: "refunds" });
  await call("task_create", { id: "form", name: "Add the form", featureId: "refunds", blockedBy: ["api"] });
  await call("agent_claim", { targetId: "src/pay/charge.ts", intent: "Charge in cents", agentId: "ann" });
  await call("episode_add", decide("Round half up", { entities: ["round"] }));
  await call("episode_add", decide("Keep carts for a week"));
  await text("Tasks").toContain("Add the formblockedWaits on Add the API.");
  await text("Features").toContain("0 of 2 done, 1 blocked");
  await text("Decisions").toMatch(/Keep carts for a week.*Round half upThe bank insists/);
  await panel.getByLabel("Search decisions").fill("half");
  await text("Decisions").not.toContain("Keep carts");

  await section("Decisions").getByRole("link", { name: "round" }).click();
  await text("Claims").toContain("Charge in centsann");
  await text("Decisions").toContain("Round half up");
  expect(await panel.getByRole("note").allTextContents()).toEqual([]);
  await panel.page().goBack();
  await section("Claims").getByRole("link", { name: "src/pay/charge.ts" }).waitFor();
  project.write({ "src/pay/charge.ts": PAY.replace("Math.round", "Math.floor") });
  await text("Decisions").toContain("Round half uppossibly outdated");
  await text("Stale claims").toContain("Charge in centscode changed");
});

test("the query * lists the newest decisions, but no sensitive one", async () => {
  const { call } = await (await startServer(createProject(SHOP))).connect();
  for (const content of ["first", "second", "third"]) await call("episode_add", decide(content));
  await call("episode_add", decide("secret", { sensitive: true }));
  await call("episode_add", { type: "OBSERVATION", content: "no decision" });
  const { data } = await call("decision_query", { query: "*", limit: 2 });
  expect(data.decisions.map(({ content }) => content)).toEqual(["third", "second"]);
});
