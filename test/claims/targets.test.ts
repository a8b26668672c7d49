import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { createRepository, SHOP, statusesOf } from "./agents.ts";

async function expectPairs(first, second, status, pairs) {
  for (const [a, b] of pairs)
    expect([a, b, ...(await statusesOf(first, second, a, b))]).toEqual([a, b, status, status]);
}

test("every spelling gives one target, whatever the claim's type", async () => {
  const { agent, root, branch, scratch, git } = createRepository();
  git("worktree", "add", ".trees/inner");
  symlinkSync(root, `${scratch}/link`, "junction");
  const { claim } = agent({ settings: { LXDIG_IGNORE_PATTERNS: ".trees" } });
  const spellings = {
    ".": [".", "./", root, branch],
    "src/a": ["src/a/", "./src/a", "src\\a\\", "src/ab/../a", `${branch}/src/a`, "../branch/src/a"],
    "src/a/cart.ts": [
      "cart.ts",
      "shop:file:src/a/cart.ts",
      `${scratch}/link/src/a/cart.ts`,
      ".trees/inner/src/a/cart.ts",
    ],
    "src/a/cart.ts::Cart#total()": [
      ...["total", "Cart.total", "src/a/cart.ts:4", "shop:cart.ts:total:3", "shop:src/a/cart.ts:total:3"],
      ...["src\\a\\cart.ts::Cart#total()", `${branch}/src/a/cart.ts:Cart.total`],
    ],
    "src/new/x.ts": ["src/new/x.ts", "shop:file:src/new/x.ts", `${scratch}/link/src/new/x.ts`, "src/new/x.ts:3"],
    "src/a/cart.ts::Cart.refund": ["Cart.refund", "src/a/cart.ts::Cart#refund()"],
  };
  for (const [target, list] of Object.entries(spellings)) {
    const ids = new Set();
    for (const [at, text] of list.entries()) {
      const { data } = await claim(text, { claimType: ["task", "file", "function", "feature"][at % 4] });
      expect([text, data?.target]).toEqual([text, target]);
      ids.add(data.claimId);
    }
    expect(ids.size).toBe(1);
  }
});

test("a claim conflicts with what it holds and what holds it, and with nothing else", async () => {
  const { agent, branch } = createRepository({ ...SHOP, "logo.png": "\0" });
  const [first, second] = [agent(), agent({ root: branch })];
  await expectPairs(first, second, "CONFLICT", [
    [".", "logo.png"],
    ["src", "Cart.total"],
    ["src/a/cart.ts", "Cart"],
    ["Cart", "Cart.total"],
    ["Cart", "Cart.refund"],
    ["lib/", "lib/new.ts::draft()"],
    ["lib", "lib/new.ts"],
  ]);
  await expectPairs(first, second, "ok", [
    ["src/a", "src/ab"],
    ["Cart.total", "Cart.clear"],
    ["Cart.total", "Cart.refund"],
    [".", "write the release notes"],
  ]);
});

test("a type holds its methods in other files, and overloads are apart", async () => {
  const { agent } = createRepository({
    "go.mod": "module shop\n",
    "cart.go": "package shop\ntype Cart struct{}\n",
    "total.go": "package shop\nfunc (c *Cart) Total() int { return 1 }\nfunc Free() {}\n",
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/lib.rs": "mod ops;\npub struct Till;\n",
    "src/ops.rs": "use crate::Till;\nimpl Till {\n  pub fn open(&self) {}\n}\n",
    "Log.java": "class Log {\n  void put() {}\n  void put(int a) {}\n}\n",
  });
  await expectPairs(agent(), agent(), "CONFLICT", [
    ["Cart", "(*Cart).Total"],
    ["Cart", "total.go"],
    ["Cart", "total.go::Cart#Later()"],
    ["Cart.Later", "total.go::Cart#Later()"],
    ["Till", "Till::open"],
  ]);
  await expectPairs(agent(), agent(), "ok", [
    ["Cart", "Free"],
    ["Log.java:2", "Log.java:3"],
  ]);
});

test("a project in a subfolder shares claims with the whole checkout", async () => {
  const { agent, path } = createRepository();
  const [top, inner] = [agent(), agent({ root: path("src/a") })];
  expect((await inner.claim("Cart")).data.target).toBe("src/a/cart.ts::Cart#");
  expect((await top.claim("Cart.total")).data.status).toBe("CONFLICT");
  expect((await inner.claim(".")).data.target).toBe("src/a");
});

test("tasks and features are claimed by id, and code goes first", async () => {
  const features = ["F-1", "tax"].map((id) => ({ id, name: id }));
  const { agent } = createRepository({ ...SHOP, ".lxdig/config.json": JSON.stringify({ progress: { features } }) });
  const [first, second] = [agent(), agent()];
  expect((await first.claim("F-1")).contractWarnings).toBeUndefined();
  expect((await second.claim("feature:F-1", { claimType: "file" })).data.status).toBe("CONFLICT");
  expect(await first.claim("tax", { claimType: "feature" })).toMatchObject({
    data: { target: "src/ab/tax.ts::tax()" },
    contractWarnings: [expect.stringContaining("feature:tax")],
  });
  expect((await second.claim("feature:tax")).data.status).toBe("ok");
});

test("an ambiguous name and a path outside are refused, and an unknown name says so", async () => {
  const { claim, overview } = createRepository().agent();
  const { error } = await claim("load");
  expect(error.candidates.map(({ id }) => id).sort()).toEqual(["src/ab/tax.ts::load()", "src/other.ts::load()"]);
  expect((await claim("../elsewhere/a.ts")).errorCode).toBe("PATH_OUTSIDE_WORKSPACE");
  expect((await overview()).totalClaims).toBe(0);
  expect((await claim("totl", { claimType: "function" })).contractWarnings[0]).toMatch(/only that name.*total/);
});

test("a path is claimed while the first index is being built", async () => {
  const { agent, home, root } = createRepository();
  const unlock = await new IndexFolder(home, root).lock(() => {});
  const settings = { LXDIG_SYNC_REBUILD_THRESHOLD_MS: "0" };
  const [first, second] = [agent({ serving: true, settings }), agent({ serving: true, settings })];
  try {
    expect(await first.claim("src/a")).toMatchObject({
      data: { status: "ok" },
      contractWarnings: [expect.stringContaining("Indexing is still under way")],
    });
    expect((await second.claim("src/a/cart.ts::Cart#total()")).data.status).toBe("CONFLICT");
    expect((await second.claim("Cart")).errorCode).toBe("INDEX_NOT_READY");
  } finally {
    unlock();
  }
});
