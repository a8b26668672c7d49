/**
 * Times `test_select` through a running server, on a project that is indexed already or will be.
 *
 *   node bench/selection.mjs FOLDER [FILE…]
 *
 * It asks about the most-imported file and a spread of others, or about the FILEs, the first in place of the most-imported.
 * It edits one file of FOLDER and puts it back, so give it a scratch copy. LODEGRAPH_HOME may hold its index.
 * Exits with 1 if a median is 100 ms or more.
 */
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { emptyHome, exportedLines, startServer } from "./support/lodegraph.mjs";
import { median, millisecondsOf, percentile } from "./support/measure.mjs";

const GOAL_MS = 100;
const ROUNDS = 15;

if (!process.argv[2]) throw new Error("Give a folder");
const root = realpathSync(process.argv[2]);
const env = process.env.LODEGRAPH_HOME ? { ...process.env, LODEGRAPH_EMBEDDINGS: "off" } : emptyHome();

async function mostImportedFirst() {
  const importers = new Map();
  for await (const line of exportedLines(root, env)) {
    if (!line.includes('"type":"IMPORTS"')) continue;
    const { file } = JSON.parse(line).to;
    importers.set(file, (importers.get(file) ?? 0) + 1);
  }
  return [...importers.keys()].sort((a, b) => importers.get(b) - importers.get(a));
}

const files = process.argv.length > 3 ? process.argv.slice(3) : await mostImportedFirst();
const [busiest] = files;
const spread = Array.from({ length: ROUNDS }, (_, i) => files[Math.floor((i * files.length) / ROUNDS)]);

const server = await startServer(root, env);
const select = (file) => millisecondsOf(() => server.call("test_select", { changedFiles: [file] }));
/** Of the server and its git commands, in ticks of 10 ms. Unlike wall time it holds on a busy machine. Linux only. */
function cpuMilliseconds() {
  if (process.platform !== "linux") return undefined;
  const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
}

async function report(name, inputs, before = () => {}) {
  const times = [];
  const started = cpuMilliseconds();
  for (const [round, file] of inputs.entries()) {
    await before(round);
    times.push(await select(file));
  }
  console.log(
    `${name}: median ${median(times).toFixed(0)} ms, 90th percentile ${percentile(times, 0.9).toFixed(0)} ms`,
  );
  if (started !== undefined)
    console.log(`  the server's CPU: ${((cpuMilliseconds() - started) / times.length).toFixed(0)} ms a call`);
  if (median(times) >= GOAL_MS) process.exitCode = 1;
}

const text = readFileSync(path.join(root, busiest), "utf8");
const edit = (round) => writeFileSync(path.join(root, busiest), text + "\n".repeat(round + 1));
try {
  await server.call("graph_rebuild");
  console.log(`first call: ${(await select(busiest)).toFixed(0)} ms`);
  await report("files of every kind", spread);
  await report(busiest, Array(ROUNDS).fill(busiest));
  await report("the same just after an edit, with the index's update", Array(ROUNDS).fill(busiest), edit);
  await report("the same once another call has waited for the update", Array(ROUNDS).fill(busiest), (round) => {
    edit(ROUNDS + round);
    return server.call("code_search_symbol", { query: "main" });
  });
} finally {
  writeFileSync(path.join(root, busiest), text);
  await server.close();
}
