/** The top bar, the URL, live updates, and the screens around the graph. */
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { distPath } from "../../src/model/dist.ts";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { browserTest, eventually, openPage } from "../support/browser.ts";
import { findChromium } from "../support/chromium.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

const SHOP = {
  "cart.ts": "export class Cart { total() { return 1; } }\nexport function cartTotal() { return new Cart().total(); }",
};
const FAILED_REQUEST = /Failed to load resource/;

const fieldOf = (page, name) => new URL(page.url()).searchParams.get(name);
const box = (page) => page.getByRole("combobox", { name: "Search symbols" });
const hits = (page) => page.locator("#hits:not([aria-busy=true]) .row-name").allTextContents();
const status = (page) => page.locator(".top-bar [role=status]").first().textContent();

function otherFolder(project) {
  const folder = path.join(project.scratch, "the dépôt");
  mkdirSync(folder);
  writeFileSync(path.join(folder, "stock.py"), "def cart_stock():\n    return 1\n");
  return folder;
}

browserTest("search filters, crosses repositories and works by keyboard, and the back button undoes it", async () => {
  const project = createProject(SHOP);
  const server = await startServer(project);
  await server.request("/api/codegraph/index", { body: { rootPath: otherFolder(project), projectName: "depot" } });
  const page = await openPage(server.url);
  await box(page).waitFor();
  expect(fieldOf(page, "project")).toBe("project");

  await page.keyboard.type("/cart");
  await eventually(() => hits(page)).toEqual(expect.arrayContaining(["Cart", "cartTotal", "cart.ts"]));
  expect(await hits(page)).not.toContain("cart_stock");
  const second = (await hits(page))[1];
  await page.keyboard.press("ArrowDown");
  await eventually(() => page.locator("#hits [aria-selected=true] .row-name").textContent()).toBe(second);
  await page.locator(".search").getByRole("button", { name: "Function" }).click();
  await eventually(() => hits(page)).toEqual(["cartTotal"]);
  await page.getByRole("switch", { name: "All repositories" }).click();
  await eventually(async () => (await hits(page)).sort()).toEqual(["cartTotal", "cart_stock"]);

  // Enter comes before the rows do.
  await page.keyboard.type("_stock\n");
  await eventually(() => fieldOf(page, "node")).toBe("stock.py::cart_stock()");
  expect(fieldOf(page, "project")).toBe("depot");
  await page.goBack();
  await eventually(() => hits(page)).toContain("cart_stock");
  expect([fieldOf(page, "project"), await box(page).inputValue()]).toEqual(["project", "cart_stock"]);
  await page.goForward();
  await page.reload();
  await eventually(() => page.title()).toBe("cart_stock() · depot · Lodegraph");
});

browserTest("the empty state indexes a folder, and the selector switches and re-indexes", async () => {
  const project = createProject();
  const server = await startServer(project);
  const page = await openPage(server.url, { expectedErrors: [/status of 40[04]/] });
  await page.getByText("It found no source files").waitFor();
  await page.getByLabel("Folder on the server's machine").fill(project.path("missing"));
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").textContent()).toContain(project.path("missing"));
  await page.getByLabel("Folder on the server's machine").fill(otherFolder(project));
  await page.getByRole("button", { name: "Index", exact: true }).click();
  await page.getByRole("tablist", { name: "Panels" }).waitFor();
  expect(fieldOf(page, "project")).toBe("the dépôt");

  const indexedAt = async () => (await server.request("/api/codegraph/projects")).body[0].indexed_at;
  const before = await indexedAt();
  await page.getByRole("button", { name: "Project: the dépôt" }).click();
  await page.getByRole("menuitem", { name: "Re-index the dépôt" }).click();
  await eventually(indexedAt).not.toBe(before);
  await eventually(() => status(page)).toBe("Live");

  await page.keyboard.press("p");
  await page.getByRole("menu").waitFor();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await eventually(() => fieldOf(page, "project")).toBe("project");
  await page.goto(`${server.url}/?project=nowhere`);
  await page.getByRole("heading", { name: "No project is named “nowhere”" }).waitFor();
});

browserTest("an edit appears by itself, and the status follows the server away and back", async () => {
  const project = createProject(SHOP);
  const server = await startServer(project);
  const page = await openPage(`${server.url}/?query=refund`, {
    expectedErrors: [FAILED_REQUEST],
    // The 30-second sync cannot come to the rescue.
    prepare: (fresh) => fresh.route("**/incremental-sync", (route) => route.abort()),
  });
  await page.getByText("0 matches").waitFor();
  await eventually(() => status(page)).toBe("Live");
  project.write({ "a.ts": "export function refund() {}" });
  await eventually(() => hits(page)).toEqual(["refund"]);

  await server.stop();
  await eventually(() => status(page)).toBe("Offline");
  await page.getByText("What you see may be out of date").waitFor();
  project.write({ "b.ts": "export function refundAll() {}" });
  await startServer(project, { command: ["serve", "--port", new URL(server.url).port] });
  await eventually(() => status(page)).toBe("Live");
  await eventually(() => hits(page)).toEqual(["refund", "refundAll"]);
});

browserTest("a project whose folder is gone is not called live", async () => {
  const project = createProject(SHOP);
  const folder = otherFolder(project);
  await project.workspaces().open(folder, { name: "depot" }).update();
  rmSync(folder, { recursive: true });
  const server = await startServer(project);
  const page = await openPage(`${server.url}/?project=depot`, { expectedErrors: [FAILED_REQUEST] });
  await eventually(() => status(page)).toBe("Update failed");
  await page.getByRole("button", { name: "Index status" }).click();
  expect(await page.locator(".index-state").textContent()).toContain(folder);
});

browserTest("without events it syncs every 30 seconds, and only the project that is in view", async () => {
  const project = createProject(SHOP);
  const server = await startServer(project);
  await server.request("/api/codegraph/index", { body: { rootPath: otherFolder(project), projectName: "depot" } });
  const synced = [];
  const page = await openPage(`${server.url}/?project=project&query=refund`, {
    expectedErrors: [FAILED_REQUEST],
    async prepare(fresh) {
      await fresh.clock.install();
      await fresh.route("**/api/events*", (route) => route.abort());
      fresh.on("request", (sent) => sent.url().endsWith("-sync") && synced.push(sent.postDataJSON().projectName));
    },
  });
  await page.getByText("0 matches").waitFor();
  await eventually(() => status(page)).toBe("Every 30 s");
  project.write({ "a.ts": "export function refund() {}" });
  await page.clock.fastForward(30_000);
  await eventually(() => hits(page)).toEqual(["refund"]);
  expect(synced).toContain("project");

  await page.getByRole("button", { name: "Project: project" }).click();
  await page.getByRole("menuitem", { name: /^depot/ }).click();
  synced.length = 0;
  await page.clock.fastForward(30_000);
  await eventually(() => synced).toEqual(["depot"]);

  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await page.clock.fastForward(90_000);
  await Promise.all([page.waitForRequest("**/api/events*"), setHidden(false)]);
  expect(synced).toEqual(["depot"]);
});

browserTest("indexing shows its progress, and then the files that it could not take, with reasons", async () => {
  const project = createProject({ ...SHOP, "broken.py": "def (:\n", "huge.py": "x = 1\n".repeat(400) });
  // Holding the index's lock keeps the first build in view for as long as the test needs.
  const release = await new IndexFolder(project.home, project.root).lock(() => {});
  const server = await startServer(project, { env: { LODEGRAPH_MAX_FILE_BYTES: "2000" } });
  const page = await openPage(server.url);
  await page.getByRole("heading", { name: "Indexing project" }).waitFor();
  await page.getByRole("main").getByText("Waiting for another process").waitFor();
  expect(await status(page)).toBe("Indexing");
  release();

  await page.getByRole("button", { name: /Index status.*1 read in part/ }).click();
  expect(await page.getByRole("region", { name: "Read in part" }).textContent()).toMatch(/broken\.py:1.*syntax/i);
  expect(await page.getByRole("region", { name: "Skipped" }).textContent()).toMatch(
    /huge\.py.*LODEGRAPH_MAX_FILE_BYTES/,
  );
});

browserTest("the theme follows the system until one is chosen, and keys open panels and the list of keys", async () => {
  const server = await startServer(createProject(SHOP));
  const page = await openPage(`${server.url}/?node=cart.ts::cartTotal()`, { colorScheme: "dark" });
  const background = () => page.locator(".top-bar").evaluate((bar) => getComputedStyle(bar).backgroundColor);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  await eventually(background).toBe("rgb(255, 255, 255)");
  await page.getByRole("button", { name: "Theme: system" }).click();
  await page.getByRole("button", { name: "Theme: light" }).click();
  await page.reload();
  await box(page).waitFor();
  expect(await background()).toBe(dark);
  expect(dark).not.toBe("rgb(255, 255, 255)");

  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(fieldOf(page, "node")).toBe("cart.ts::cartTotal()");
  await page.keyboard.press("Escape");
  expect(fieldOf(page, "node")).toBeNull();
  await page.keyboard.press("2");
  await eventually(() => page.locator(".rail-tab").nth(1).getAttribute("aria-selected")).toBe("true");
});

browserTest("a panel that fails leaves the rest of the page, and can be tried again", async () => {
  const server = await startServer(createProject(SHOP));
  const garble = (route) => route.fulfill({ json: { ok: true, data: 7 } });
  const page = await openPage(`${server.url}/?tab=architecture`, {
    expectedErrors: [/TypeError/],
    prepare: (fresh) => fresh.route("**/api/tools/code_get_architecture*", garble),
  });
  await page.getByRole("tabpanel").getByText("could not be shown").waitFor();
  await box(page).fill("cartTotal");
  await eventually(() => hits(page)).toContain("cartTotal");
  await page.keyboard.press("Escape");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("tabpanel").getByText("Hotspots").first().waitFor();
});

browserTest("the token comes from the link or from the user, and never stays in the address", async () => {
  const token = "s3cret+with/odd=signs-0123456789abcdef";
  const server = await startServer(createProject(SHOP), { token });
  const linked = await openPage(`${server.url}/#token=${encodeURIComponent(token)}`);
  await eventually(() => status(linked)).toBe("Live");
  expect(linked.url()).toBe(`${server.url}/?project=project`);
  await linked.reload();
  await eventually(() => status(linked)).toBe("Live");

  const asked = await openPage(server.url, { expectedErrors: [/status of 401/] });
  await asked.getByLabel("Token").fill("wrong");
  await asked.keyboard.press("Enter");
  await asked.getByText("The server refused that token.").waitFor();
  await asked.getByLabel("Token").fill(token);
  await asked.keyboard.press("Enter");
  await eventually(() => status(asked)).toBe("Live");
});

test("the first load is small, and carries the licences of what it bundles", () => {
  const seen = new Set(["main.js", "main.css"]);
  for (const file of seen) {
    const imports = readFileSync(distPath(`web/${file}`), "utf8").matchAll(/(?:from|import)"(\.[^"]+\.js)"/g);
    for (const [, target] of imports) seen.add(path.posix.join(path.posix.dirname(file), target));
  }
  expect([...seen].reduce((sum, file) => sum + statSync(distPath(`web/${file}`)).size, 0)).toBeLessThan(250_000);
  expect(readFileSync(distPath("web/licences.txt"), "utf8")).toMatch(/^preact \d.*\n\n.*MIT/m);
});

test("the browser is found on the PATH or by a setting", () => {
  const project = createProject({ "bin/chromium": "", mine: "" });
  expect(findChromium({ PATH: project.root })).toBeUndefined();
  expect(findChromium({ PATH: project.path("bin") })).toBe(project.path("bin/chromium"));
  expect(findChromium({ PATH: project.path("bin"), LODEGRAPH_CHROMIUM: project.path("mine") })).toBe(
    project.path("mine"),
  );
  expect(() => findChromium({ LODEGRAPH_CHROMIUM: project.path("gone") })).toThrow("does not exist");
});
