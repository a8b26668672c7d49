// Bundles src/ and web/ into dist/. With --watch, does so again on each change.
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { pageBundler } from "./build-page.mjs";
import { copyGrammars } from "./grammars.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = path.join(root, "dist");

/** An index made by other extraction or linking code is rebuilt, so the code's own hash is its version. */
function indexVersion() {
  const hash = createHash("sha256").update(readFileSync(path.join(root, "grammars", "pinned.json")));
  for (const layer of ["model", "languages", "linker", "frameworks", "store", "indexer"]) {
    const folder = path.join(root, "src", layer);
    for (const name of existsSync(folder) ? readdirSync(folder, { recursive: true }).sort() : []) {
      if (statSync(path.join(folder, name)).isFile()) hash.update(readFileSync(path.join(folder, name)));
    }
  }
  return hash.digest("hex").slice(0, 16);
}

const stampVersion = {
  name: "index-version",
  setup(build) {
    build.onEnd(({ errors }) => {
      if (errors.length > 0) return;
      writeFileSync(path.join(dist, "index-version.txt"), indexVersion());
      chmodSync(path.join(dist, "cli.js"), 0o755);
    });
  },
};

copyGrammars(root);
copyFileSync(path.join(root, "docs", "agents.md"), path.join(dist, "agents.md"));
rmSync(path.join(dist, "chunks"), { recursive: true, force: true });
const bundler = await context({
  absWorkingDir: root,
  entryPoints: {
    cli: "src/cli/main.ts",
    "parser-process": "src/indexer/parser-process.ts",
    "model-process": "src/workspace/embedding/model-process.ts",
    "cypher-process": "src/engines/cypher/cypher-process.ts",
    "rows-thread": "src/engines/cypher/team/rows-thread.ts",
    "engine-thread": "src/engines/thread/engine-thread.ts",
    "past-thread": "src/workspace/past-thread.ts",
    "indexer-thread": "src/workspace/indexer-thread.ts",
  },
  outdir: dist,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  plugins: [stampVersion],
});
const bundlers = [bundler, await pageBundler(root)];
if (process.argv.includes("--watch")) {
  await Promise.all(bundlers.map((each) => each.watch()));
  console.error("Rebuilding dist/ on each change to src/ or web/. Press Ctrl+C to stop.");
} else {
  await Promise.all(bundlers.map((each) => each.rebuild()));
  await Promise.all(bundlers.map((each) => each.dispose()));
}
