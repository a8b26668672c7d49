import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import pinned from "../grammars/pinned.json" with { type: "json" };
import { copyGrammars } from "../scripts/grammars.mjs";

const sha256 = createHash("sha256").update("code").digest("hex");
const OWN = { wasm: "a.wasm", licence: "LICENSE", sha256 };
const BUNDLED = { wasm: "a.wasm", upstream: "https://example.com/b", spdx: "MIT", copyright: "Copyright B", sha256 };

function project() {
  const root = mkdtempSync(path.join(tmpdir(), "lodegraph-grammars-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(path.join(root, "grammars", "licences"), { recursive: true });
  const write = (file, text) => writeFileSync(path.join(root, "grammars", file), text);
  write("package.json", "{}");
  write("a.wasm", "code");
  write("LICENSE", "own terms");
  write("licences/MIT.txt", "standard terms");
  const build = (grammars) => {
    write("pinned.json", JSON.stringify(grammars));
    copyGrammars(root);
  };
  return { build, built: (file = "") => path.join(root, "dist", "grammars", file) };
}

test("each grammar ships with its notice, also after the notice was deleted", () => {
  const { build, built } = project();
  build({ a: OWN, b: BUNDLED });
  for (const file of ["a.LICENSE", "b.LICENSE"]) rmSync(built(file));
  build({ a: OWN, b: BUNDLED });
  expect(readFileSync(built("a.LICENSE"), "utf8")).toBe("own terms");
  expect(readFileSync(built("b.LICENSE"), "utf8")).toMatch(/example\.com\/b\n.*MIT\n\nCopyright B\n\nstandard terms$/);
});

test("what is no longer pinned is deleted", () => {
  const { build, built } = project();
  build({ a: OWN, b: BUNDLED });
  build({ b: BUNDLED });
  expect(readdirSync(built()).sort()).toEqual(["b.LICENSE", "b.wasm"]);
});

test("a grammar with another hash or no known licence is not shipped", () => {
  const { build, built } = project();
  expect(() => build({ a: { ...OWN, sha256: "0" } })).toThrow("expects 0");
  expect(() => build({ b: { ...BUNDLED, copyright: undefined } })).toThrow('"copyright"');
  expect(() => build({ b: { ...BUNDLED, spdx: "ISC" } })).toThrow("grammars/licences/ISC.txt");
  expect(readdirSync(built())).toEqual([]);
});

test("no grammar ships under the licence of the bundle that it came in", () => {
  const bundled = Object.values(pinned).filter(({ wasm }) => wasm.includes("/tree-sitter-wasm/"));
  expect(bundled).not.toEqual([]);
  expect(bundled.filter((grammar) => "licence" in grammar)).toEqual([]);
});
