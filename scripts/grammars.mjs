import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ensureInstalled } from "./install.mjs";

const sha256 = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");

/** Makes `dist/grammars` hold each grammar of `grammars/pinned.json` with its licence notice, and nothing else. */
export function copyGrammars(root) {
  const source = path.join(root, "grammars");
  const target = path.join(root, "dist", "grammars");
  const pinned = Object.entries(JSON.parse(readFileSync(path.join(source, "pinned.json"), "utf8")));
  mkdirSync(target, { recursive: true });

  const wanted = new Set(pinned.flatMap(([name]) => [`${name}.wasm`, `${name}.LICENSE`]));
  for (const file of readdirSync(target)) {
    if (!wanted.has(file)) rmSync(path.join(target, file), { recursive: true });
  }

  for (const [name, grammar] of pinned) {
    const wasm = path.join(target, `${name}.wasm`);
    const notice = path.join(target, `${name}.LICENSE`);
    const isCurrent = existsSync(wasm) && sha256(wasm) === grammar.sha256;
    // The packages are large, so they are installed only when a file has to come from them.
    if (!isCurrent || (grammar.licence && !existsSync(notice))) {
      ensureInstalled(source);
      checkHash(source, grammar);
      if (grammar.licence) copyFileSync(path.join(source, grammar.licence), notice);
    }
    if (!grammar.licence) writeFileSync(notice, noticeFor(source, name, grammar));
    if (!isCurrent) copyFileSync(path.join(source, grammar.wasm), wasm);
  }
}

function checkHash(source, grammar) {
  const found = sha256(path.join(source, grammar.wasm));
  if (found !== grammar.sha256) {
    throw new Error(`${grammar.wasm} has SHA-256 ${found}, but grammars/pinned.json expects ${grammar.sha256}.`);
  }
}

/** A bundle of grammars carries only its own licence, so each grammar's notice is made from the recorded facts. */
function noticeFor(source, name, { upstream, spdx, copyright }) {
  if (!upstream || !spdx || !copyright) {
    throw new Error(`In grammars/pinned.json, give "${name}" a "licence" file, or "upstream", "spdx" and "copyright".`);
  }
  const text = path.join(source, "licences", `${spdx}.txt`);
  if (!existsSync(text))
    throw new Error(`Add the text of ${spdx}, the licence of "${name}", as grammars/licences/${spdx}.txt.`);
  const header = `${name}.wasm is built from the source at ${upstream}\nSPDX-License-Identifier: ${spdx}`;
  return `${header}\n\n${copyright}\n\n${readFileSync(text, "utf8")}`;
}
