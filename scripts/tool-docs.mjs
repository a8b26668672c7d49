// Writes docs/tools.md from the tool registry. Run it with `node scripts/tool-docs.mjs` after changing a tool.
import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const fromRoot = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const bundle = fromRoot("dist/chunks/tool-reference.mjs");

await build({
  entryPoints: [fromRoot("src/tools/reference.ts")],
  outfile: bundle,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
const { toolReference } = await import(pathToFileURL(bundle));
writeFileSync(fromRoot("docs/tools.md"), toolReference());
