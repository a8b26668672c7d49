// npm run bench:web -- FOLDER
// Times the page's first view in Chromium, on a fresh server and on a warm one, and finds the longest task of the page's
// main thread while panning, zooming and expanding. It uses the index in LODEGRAPH_HOME, and builds one if that has none.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { spawnListening } from "./support/http.mjs";
import { commandLine } from "./support/lodegraph.mjs";
import { millisecondsOf } from "./support/measure.mjs";

const LIMITS = { firstView: 1500, task: 200 };
const EXPANSIONS = 6;

if (!process.argv[2]) throw new Error("Name a folder: npm run bench:web -- FOLDER");
const root = path.resolve(process.argv[2]);
const env = { ...process.env, LODEGRAPH_EMBEDDINGS: "off" };
const [node, ...indexing] = commandLine("index", root);
console.log(execFileSync(node, indexing, { env, encoding: "utf8" }).split("\n")[0]);

function report(name, milliseconds, limit = Number.POSITIVE_INFINITY) {
  console.log(`${name}: ${Math.round(milliseconds)} ms${milliseconds > limit ? `, OVER the limit of ${limit}` : ""}`);
  if (milliseconds > limit) process.exitCode = 1;
}

/** Runs in the page, before its own script. */
function observe() {
  window.tasks = [];
  const note = (list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...args) {
    window.firstLabelAt ??= performance.now();
    return fillText.apply(this, args);
  };
}

const settled = (page) => page.waitForSelector('.graph[aria-busy="false"]', { timeout: 120_000 });

/** From the start of navigation to the frame that draws nodes with their labels. */
async function firstView(browser, url, name) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(observe);
  await page.goto(url);
  await settled(page);
  report(name, await page.evaluate(() => window.firstLabelAt ?? Number.POSITIVE_INFINITY), LIMITS.firstView);
  return page;
}

async function longestTask(page, name, work) {
  await page.evaluate(() => window.tasks.splice(0));
  await work();
  await settled(page);
  const longest = Math.max(0, ...(await page.evaluate(() => window.tasks)));
  if (longest > 0) report(`Longest task while ${name}`, longest, LIMITS.task);
  else console.log(`Longest task while ${name}: under 50 ms`);
}

async function panAndZoom(page) {
  const { x, y, height } = await page.locator(".graph canvas").boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 300, y + height / 3, { steps: 20 });
  await page.mouse.up();
  for (const delta of [-200, -200, 200, 200, 200]) await page.mouse.wheel(0, delta);
}

/** Goes down into the first member each time, and then on to the next group. */
async function expand(page) {
  const times = [];
  for (let count = 0; count < EXPANSIONS; count++) {
    const before = await page.locator(".graph-entry").count();
    const began = performance.now();
    await page
      .getByRole("button", { name: /^Expand / })
      .first()
      .click();
    await page.locator(".graph-entry").nth(before).waitFor();
    times.push(performance.now() - began);
    await settled(page);
  }
  report(
    `Slowest of ${EXPANSIONS} expansions, to ${await page.locator(".graph-entry").count()} nodes`,
    Math.max(...times),
  );
}

const executablePath = process.env.LODEGRAPH_CHROMIUM ?? "/usr/bin/chromium";
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
await (await browser.newPage()).close();
const server = await spawnListening(commandLine("serve", root, "--port", "0"), { env });
try {
  const url = `${server.url}/?project=${encodeURIComponent(path.basename(root))}`;
  let [isOpen, longestWait] = [false, 0];
  const opening = firstView(browser, url, "First view, the moment the server listens").finally(() => {
    isOpen = true;
  });
  while (!isOpen) {
    longestWait = Math.max(longestWait, await millisecondsOf(async () => (await fetch(`${server.url}/health`)).text()));
    await sleep(50);
  }
  await (await opening).close();
  report("Longest wait of another request meanwhile", longestWait);

  const page = await firstView(browser, url, "First view, on a running server");
  await longestTask(page, "panning", () => panAndZoom(page));
  await page.getByRole("button", { name: "List", exact: true }).click();
  await longestTask(page, "expanding", () => expand(page));
  await longestTask(page, "panning the expanded graph", () => panAndZoom(page));
} finally {
  await browser.close();
  await server.stop();
}
