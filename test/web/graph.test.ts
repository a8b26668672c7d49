import { expect } from "vitest";
import { browserTest, eventually, openPage } from "../support/browser.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

const STORE = "export function save() {\n  flush();\n}\nfunction flush() {}\n";
const FILES = {
  "src/db/store.ts": STORE,
  "src/api/orders.ts": 'import { save } from "../db/store";\nexport function order() { save(); }',
  "test/orders.test.ts": 'import { order } from "../src/api/orders";\norder();',
  ...Object.fromEntries(
    Array.from({ length: 60 }, (_, i) => [
      `src/jobs/job${i}.ts`,
      `import { order } from "../api/orders";\nexport function job${i}() { order(); }`,
    ]),
  ),
};

/** Runs in the page: keeps the text of the canvas's last frame, and counts its frames. */
function watchCanvas() {
  const pen = CanvasRenderingContext2D.prototype;
  const { clearRect, fillText } = pen;
  window.drawn = { frames: 0, labels: [] };
  pen.clearRect = function (...args) {
    window.drawn = { frames: window.drawn.frames + 1, labels: [] };
    clearRect.apply(this, args);
  };
  pen.fillText = function (text, x, y) {
    window.drawn.labels.push({ text, x, y, width: this.measureText(text).width, alpha: this.globalAlpha });
    fillText.call(this, text, x, y);
  };
}

async function openGraph(query = "", options = {}) {
  const project = createProject(FILES);
  const { url } = await startServer(project);
  const prepare = (page) => page.addInitScript(watchCanvas);
  const page = await openPage(`${url}/${query}`, { reducedMotion: "reduce", prepare, ...options });
  const canvas = page.locator(".graph canvas");
  const labels = () => page.evaluate(() => window.drawn.labels);
  const names = async () => (await labels()).map(({ text }) => text).sort();
  const settled = () => page.waitForSelector('.graph[aria-busy="false"]');
  const tooltip = () => page.locator(".graph-tooltip").innerText();
  const button = (name) => page.locator(".graph").getByRole("button", { name, exact: true });
  /** Puts the pointer on the node whose label lies below or above it. */
  async function pointAt(name) {
    await settled();
    const [box, label] = [await canvas.boundingBox(), (await labels()).find(({ text }) => text === name)];
    for (const offset of [-16, 16]) {
      const point = [box.x + label.x, box.y + label.y + offset];
      await page.mouse.move(...point);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      if ((await page.locator(".graph-tooltip strong").allInnerTexts())[0] === name) return point;
    }
    throw new Error(`No node lies at the label ${name}`);
  }
  await settled();
  return { project, page, canvas, labels, names, settled, tooltip, button, pointAt };
}

const parameter = (page, name) => new URL(page.url()).searchParams.getAll(name);

browserTest("the pointer opens groups down to symbols, and closes them", async () => {
  const { page, labels, names, tooltip, button, pointAt, settled } = await openGraph();
  await eventually(names).toEqual(["db/store.ts", "api/orders.ts", "jobs"].sort());
  expect(await page.getByRole("list", { name: "Colours" }).innerText()).toContain("jobs");

  await pointAt("jobs");
  expect(await tooltip()).toMatch(/Package\s+src\/jobs\s+60 files · 0 uses in · 60 out/);
  const lit = async () => (await labels()).flatMap(({ text, alpha }) => (alpha === 1 ? text : [])).sort();
  await eventually(lit).toEqual(["api/orders.ts", "jobs"]);

  await page.mouse.dblclick(...(await pointAt("db/store.ts")));
  await eventually(names).toEqual(expect.arrayContaining(["save", "flush"]));
  expect(parameter(page, "expanded")).toEqual(["src/db/store.ts"]);
  await pointAt("flush");
  expect(await tooltip()).toMatch(/Function\s+src\/db\/store.ts:4/);
  await button("Collapse all").click();
  await eventually(names).not.toContain("flush");

  await page.mouse.dblclick(...(await pointAt("jobs")));
  await eventually(names).toContain("job0.ts");
  for (const zoom of ["Zoom to fit", "Zoom out", "Zoom out", "Zoom out"]) {
    await button(zoom).click();
    await settled();
    const all = await labels();
    const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < 12;
    expect(all.filter((a) => all.some((b) => overlap(a, b)))).toEqual([]);
    expect(all.map(({ text }) => text)).toContain("jobs");
  }
});

browserTest("a symbol in the URL is centred among its callers and callees, on a dense screen too", async () => {
  const options = { deviceScaleFactor: 2, colorScheme: "dark" };
  const { page, canvas, names, tooltip, settled } = await openGraph("?node=src/db/store.ts::save()", options);
  await eventually(names).toEqual(expect.arrayContaining(["order", "save", "flush"]));
  await settled();
  await canvas.hover();
  expect(await tooltip()).toMatch(/^save Function/);
  expect(await canvas.evaluate((it) => it.width / it.clientWidth)).toBe(2);
  const pixels = () => canvas.evaluate((it) => it.toDataURL());
  const dark = await pixels();
  await page.emulateMedia({ colorScheme: "light" });
  await eventually(async () => (await pixels()) === dark).toBe(false);
});

browserTest("a path and a blast radius are lit, and all else is dimmed", async () => {
  const { page, labels } = await openGraph("?tab=path&from=job7&to=save");
  const lit = async () => (await labels()).flatMap(({ text, alpha }) => (alpha === 1 ? text : [])).sort();
  await eventually(lit).toEqual(["api/orders.ts", "db/store.ts", "job7", "jobs", "order", "save"]);

  await page.goto(new URL("/?node=src/db/store.ts::flush()", page.url()).href);
  await eventually(lit).toEqual(expect.arrayContaining(["flush", "save", "order"]));
  await page.getByText(/^20 of \d+ highlighted nodes drawn singly/).waitFor();
});

browserTest("the keyboard, the list and the switches reach every view", async () => {
  const { page, canvas, names, tooltip, button, settled } = await openGraph();
  await canvas.press("ArrowRight");
  expect(await tooltip()).toContain("api/orders.ts");
  await canvas.press("Enter");
  await eventually(names).toContain("order");
  await settled();
  await canvas.press("Backspace");
  await eventually(names).not.toContain("order");
  await canvas.press("Space");
  expect(parameter(page, "node")).toEqual(["src/api/orders.ts"]);
  await canvas.press("Escape");
  expect(parameter(page, "node")).toEqual([]);

  await button("List").click();
  expect(await button("jobs").getAttribute("title")).toContain("Uses api/orders.ts.");
  await button("Expand jobs").click();
  await button("36 more").click();
  await button("12 more").waitFor();
  await page.goBack();
  await button("36 more").waitFor();
  await button("Collapse jobs").click();
  await button("Tests and docs").click();
  await button("test/orders.test.ts").waitFor();
  await button("Communities").click();
  await page.locator('.graph-name[title^="Community."]').first().waitFor();
});

browserTest("a dragged node stays put through an edit, and a settled graph draws nothing", async () => {
  const { project, page, labels, names, pointAt, settled } = await openGraph("?expanded=src/db/store.ts");
  const placeOf = async (name) => (await labels()).filter(({ text }) => text === name).map(({ x, y }) => [x, y])[0];
  await page.getByRole("button", { name: "Zoom to fit" }).click();
  const [x, y] = await pointAt("jobs");
  const [before] = await placeOf("jobs");
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await eventually(async () => Math.round((await placeOf("jobs"))[0] - before)).toBe(30);
  expect(parameter(page, "node")).toEqual([]);

  const dragged = await placeOf("jobs");
  project.write({ "src/db/pool.ts": 'import { save } from "./store";\nsave();' });
  await eventually(names).toContain("db/pool.ts");
  await settled();
  const [nowX, nowY] = await placeOf("jobs");
  expect(Math.hypot(nowX - dragged[0], nowY - dragged[1])).toBeLessThan(10);

  const framesInAWhile = () =>
    page.evaluate(async () => {
      const { frames } = window.drawn;
      for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame);
      return window.drawn.frames - frames;
    });
  await eventually(framesInAWhile).toBe(0);
});
