// Bundles web/ into dist/web, with the licences of the libraries that end up in it.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { context } from "esbuild";

function noticesFor(root, inputs) {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  return [...new Set(folders)].sort().map((relative) => {
    const folder = path.resolve(root, relative);
    const { name, version } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} is bundled into the page, but has no licence file to ship with it.`);
    return `${name} ${version}\n\n${readFileSync(path.join(folder, licence), "utf8").trim()}\n`;
  });
}

export function pageBundler(root) {
  const outdir = path.join(root, "dist", "web");
  rmSync(outdir, { recursive: true, force: true });
  const addStaticFiles = ({ errors, metafile }) => {
    if (errors.length > 0) return;
    for (const file of ["index.html", "icon.svg"]) copyFileSync(path.join(root, "web", file), path.join(outdir, file));
    writeFileSync(path.join(outdir, "licences.txt"), noticesFor(root, Object.keys(metafile.inputs)).join("\n\n"));
  };
  return context({
    absWorkingDir: root,
    entryPoints: {
      main: "web/main.tsx",
    },
    outdir,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    plugins: [{ name: "static-files", setup: (build) => build.onEnd(addStaticFiles) }],
  });
}
