// Writes docs/tools.md and docs/languages.md. Run it after changing a tool, a language or a framework.
import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const fromRoot = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const PAGES = [
  { page: "docs/tools.md", module: "reference", write: "toolReference" },
  { page: "docs/languages.md", module: "language-reference", write: "languageReference" },
];

for (const { page, module, write } of PAGES) {
  const bundle = fromRoot(`dist/chunks/${module}.mjs`);
  await build({
    entryPoints: [fromRoot(`src/tools/${module}.ts`)],
    outfile: bundle,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  writeFileSync(fromRoot(page), (await import(pathToFileURL(bundle)))[write]());
}
