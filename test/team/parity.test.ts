import { describe, expect, test } from "vitest";
import { TOOLS } from "../../src/tools/registry.ts";
import { comparable, NEEDS_WORKING_TREE, NOT_COMPARED, questionsAbout } from "./support/parity.ts";
import { createCheckout, createReader } from "./support/published.ts";
import { BOLT_SERVERS } from "./support/servers.ts";

const FILES = {
  "package.json": '{"name": "shop", "main": "src/app.ts", "devDependencies": {"vitest": "1"}}',
  "package-lock.json": "{}",
  "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@core/*": ["src/core/*"]}}}',
  ".gitignore": "src/made.ts\n",
  ".lxdig/config.json": JSON.stringify({
    architecture: {
      layers: [
        { id: "core", paths: ["src/core/**"], canImport: [] },
        { id: "app", paths: ["src/*.ts"], canImport: ["core"] },
      ],
    },
    progress: { features: [{ id: "cart", name: "Cart" }] },
  }),
  "README.md": "# Shop\n\n## Prices\n\n`total` adds up the cart's prices.\n",
  "src/made.ts": "export const made = () => 1;\n",
  "src/core/cart.ts": `import { made } from "../made";
/** Adds up the prices of a cart. */
export function total(prices: number[]) {
  return prices.reduce((a, b) => a + b, made());
}
function forgotten() {}
`,
  "src/app.ts": 'import { total } from "@core/cart";\r\nexport function pay() {\r\n  return total([1]);\r\n}\r\n',
  "test/cart.test.ts":
    'import { test } from "vitest";\nimport { total } from "../src/core/cart";\ntest("adds", () => total([]));\n',
  "tools/café.py": Buffer.from("def caf\xe9():\n    pass\n", "latin1"),
};
const QUESTIONS = questionsAbout({ symbol: "total", other: "pay", file: "src/core/cart.ts", words: "cart prices" });

test("every read tool is compared, or has a reason not to be", () => {
  const readTools = TOOLS.filter((tool) => tool.readOnly).map((tool) => tool.name);
  expect([...Object.keys(QUESTIONS), ...Object.keys(NOT_COMPARED)].sort()).toEqual(readTools.sort());
});

describe.each(BOLT_SERVERS)("%s", (_name, url) => {
  test("a server with no checkout answers as the checkout does", async () => {
    const [checkout, reader] = [createCheckout(url, FILES), createReader(url)];
    await checkout.publish();
    expect(await reader.call("graph_set_workspace", { projectId: checkout.name })).toMatchObject({ ok: true });

    for (const [tool, inputs] of Object.entries(QUESTIONS)) {
      for (const input of inputs) {
        const asked = { ...input, profile: "debug" };
        const [here, there] = [await checkout.call(tool, asked), await reader.call(tool, asked)];
        const what = `${tool} ${JSON.stringify(input)}`;
        expect.soft(here.errorCode, what).toBeUndefined();
        expect.soft(JSON.stringify(there), what).not.toContain(reader.host.home);
        if (NEEDS_WORKING_TREE.includes(tool)) expect.soft(there.errorCode, what).toBe("NEEDS_WORKING_TREE");
        else {
          const shown = `published:${checkout.name}@main`;
          expect.soft(comparable(tool, there, shown), what).toEqual(comparable(tool, here, checkout.root));
        }
      }
    }
  }, 120_000);
});
