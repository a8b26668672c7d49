/** Tests of the page, in a real Chromium that each test file starts once. */
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { findChromium, NO_CHROMIUM } from "./chromium.ts";

const WAIT_MS = 30_000;
const executablePath = findChromium();
let launched = null;
afterAll(async () => (await launched)?.close());

/** `test`, but skipped where there is no browser. In CI it runs, and fails. */
export const browserTest = test.skipIf(!executablePath && !process.env.CI);

/** `await eventually(() => page.title()).toBe(…)` */
export const eventually = (read) => expect.poll(read, { timeout: WAIT_MS });

/**
 * The test fails on an uncaught error, a breach of the content security policy, a request to another origin, or a
 * console error that no pattern in `expectedErrors` matches. `prepare` sees the page before it loads, and the other
 * options are those of Playwright's `newContext`.
 */
export async function openPage(url, { expectedErrors = [], prepare, ...options } = {}) {
  if (!executablePath) throw new Error(NO_CHROMIUM);
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const context = await (await launched).newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(WAIT_MS);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  // Chromium reports each breach of the policy as a console error.
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() !== "error" || expectedErrors.some((pattern) => pattern.test(text))) return;
    problems.push(`${text} (${message.location().url})`);
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) problems.push(`Asked for ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  await prepare?.(page);
  await page.goto(String(url));
  return page;
}
