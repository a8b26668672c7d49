import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ensureInstalled } from "./install.mjs";

const sha256 = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");

/** Copies each grammar of `grammars/pinned.json` and its licence into `dist/grammars`, checking its hash. */
export function copyGrammars(root) {
  const source = path.join(root, "grammars");
  const target = path.join(root, "dist", "grammars");
  const pinned = JSON.parse(readFileSync(path.join(source, "pinned.json"), "utf8"));
  const missing = Object.entries(pinned).filter(([name, grammar]) => {
    const copy = path.join(target, `${name}.wasm`);
    return !existsSync(copy) || sha256(copy) !== grammar.sha256;
  });
  if (missing.length === 0) return;

  ensureInstalled(source);
  mkdirSync(target, { recursive: true });
  for (const [name, grammar] of missing) {
    const wasm = path.join(source, grammar.wasm);
    const found = sha256(wasm);
    if (found !== grammar.sha256) {
      throw new Error(`${grammar.wasm} has SHA-256 ${found}, but grammars/pinned.json expects ${grammar.sha256}.`);
    }
    copyFileSync(path.join(source, grammar.licence), path.join(target, `${name}.LICENSE`));
    copyFileSync(wasm, path.join(target, `${name}.wasm`));
  }
}
