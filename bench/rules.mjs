/**
 * Compares cycles and layer violations with dependency-cruiser's.
 * Usage: node bench/rules.mjs REPOSITORY TOOLS TSCONFIG FOLDER...
 * TOOLS is a folder in which dependency-cruiser and typescript are installed. REPOSITORY needs a .lxdig/config.json
 * whose layers have plain folders as paths, and no rules.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const [repository, tools, tsconfig, ...folders] = process.argv.slice(2);
const scratch = mkdtempSync(path.join(tmpdir(), "lodegraph-rules-"));
const { layers } = JSON.parse(readFileSync(path.join(repository, ".lxdig/config.json"), "utf8")).architecture;
const under = (paths) => `^(?:${paths.map((it) => it.replaceAll(".", "\\.")).join("|")})(?:/|$)`;
const layerOf = (file) => layers.find(({ paths }) => new RegExp(under(paths)).test(file))?.id;
const isCompared = (file) => new RegExp(under(folders)).test(file);

function jsonFrom(script, args) {
  const env = { ...process.env, LODEGRAPH_HOME: scratch, LODEGRAPH_EMBEDDINGS: "off" };
  const options = { cwd: repository, env, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { stdout, stderr } = spawnSync(process.execPath, [script, ...args], options);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

function cruise(forbidden, tsPreCompilationDeps) {
  const extensions = [".ts", ".tsx", ".d.ts", ".js", ".mjs", ".cjs", ".json"];
  const options = { tsPreCompilationDeps, tsConfig: { fileName: tsconfig }, enhancedResolveOptions: { extensions } };
  const config = path.join(scratch, "cruise.json");
  writeFileSync(config, JSON.stringify({ forbidden, options }));
  const script = path.resolve(tools, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  return jsonFrom(script, ["--config", config, "--output-type", "json", ...folders]);
}

function compare(title, ourList, theirList) {
  const [ours, theirs] = [new Set(ourList), new Set(theirList)];
  console.log(
    `${title}: ${[...ours].filter((it) => theirs.has(it)).length} in both, of ${ours.size} ours and ${theirs.size} theirs`,
  );
  for (const it of ours) if (!theirs.has(it)) console.log(`  only ours: ${it}`);
  for (const it of theirs) if (!ours.has(it)) console.log(`  only theirs: ${it}`);
}

// The first layer that matches takes a file, so each rule leaves out the paths of earlier ones.
const placeOf = (position) => ({
  path: under(layers[position].paths),
  ...(position > 0 && { pathNot: under(layers.slice(0, position).flatMap(({ paths }) => paths)) }),
});
const layerRules = layers.flatMap(({ id, canImport }, from) =>
  layers.flatMap((other, to) =>
    from === to || canImport.includes(other.id) || canImport.includes("*")
      ? []
      : { name: `layer-${id}-${other.id}`, from: placeOf(from), to: placeOf(to) },
  ),
);
const AT_LOAD = { dependencyTypesNot: ["type-only", "type-import", "dynamic-import"] };
const cycleRule = { name: "cycle", from: {}, to: { circular: true, ...AT_LOAD, viaOnly: AT_LOAD } };
const filesOnCycles = ({ summary }) =>
  summary.violations.flatMap(({ rule, cycle }) => (rule.name === "cycle" ? cycle.map(({ name }) => name) : []));

const cli = path.join(import.meta.dirname, "../dist/cli.js");
const found = jsonFrom(cli, ["check", "--json"]).violations.filter(
  ({ file, imported }) => imported && isCompared(file),
);
const cycles = found.flatMap(({ steps }) => (steps ? [steps.map((step) => step.replace(/:\d+$/, ""))] : []));
const written = cruise([...layerRules, cycleRule], true);
const compiled = cruise([cycleRule], false);

compare(
  "Imports that break a layer",
  found.flatMap(({ type, file, imported }) =>
    type === "layer-violation" ? `${file} → ${imported} (${layerOf(imported)})` : [],
  ),
  written.summary.violations.flatMap(({ rule, from, to }) =>
    rule.name === "cycle" ? [] : `${from} → ${to} (${layerOf(to)})`,
  ),
);
compare("Files on a cycle, by the imports as written", cycles.flat(), filesOnCycles(written));
compare("Files on a cycle, after compiling", cycles.flat(), filesOnCycles(compiled));
const isAtLoad = ({ dependencyTypes }) => !dependencyTypes.some((type) => AT_LOAD.dependencyTypesNot.includes(type));
const edges = new Set(
  written.modules.flatMap(({ source, dependencies }) =>
    dependencies.filter(isAtLoad).map(({ resolved }) => `${source} ${resolved}`),
  ),
);
const real = cycles.filter((files) =>
  files.every((file, step) => edges.has(`${file} ${files[(step + 1) % files.length]}`)),
);
console.log(
  `Our cycles whose every step they have too, as neither type-only nor lazy: ${real.length} of ${cycles.length}`,
);
rmSync(scratch, { recursive: true });
