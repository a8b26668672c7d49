import { expect } from "vitest";
import { browserTest, openPage } from "../support/browser.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

/** Would leave an element behind if anything read it as markup. */
const markup = (what) => `<img data-planted src=x onerror=alert('${what}')>`;

browserTest("names, code and commit messages that look like markup appear as text", async () => {
  const file = `${markup("file")}.ts`;
  const project = createProject({
    [file]: `export class Cart {\n  "${markup("name")}"() {\n    return "</code>${markup("code")}";\n  }\n}\n`,
    [`${markup("broken")}.py`]: "def (:\n",
  });
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", markup("commit"), "--author", "A &amp; B <a@example.com>");
  const server = await startServer(project, { env: { LXDIG_PROJECT_ID: markup("project") } });
  const page = await openPage(server.url, { expectedErrors: [/status of 404/] });
  const shows = async (where, text) => {
    await page.locator(where).filter({ hasText: text }).first().waitFor();
    expect(await page.locator("[data-planted]").count()).toBe(0);
  };

  await shows(".top-bar", markup("project"));
  await page.getByRole("combobox", { name: "Search symbols" }).fill(markup("name"));
  await shows("#hit-0", markup("name"));
  await shows("#hit-0", file);
  await page.keyboard.press("Enter");
  await shows("#panel", `"</code>${markup("code")}"`);
  await page.getByRole("tab", { name: "History" }).click();
  await shows("#panel", markup("commit"));
  await page.getByRole("tab", { name: "Ownership" }).click();
  await shows("#panel", "A &amp; B");
  await page.getByRole("button", { name: "Index status" }).click();
  await shows("dialog", markup("broken"));
  await page.goto(`${server.url}/?project=${encodeURIComponent(markup("link"))}`);
  await shows("main", markup("link"));
});
