// npm run bench:context -- FOLDER [QUERIES.json] [--profile P]
// Times context_pack on a warm server, and how long other calls wait while it clusters. It uses the index in
// LODEGRAPH_HOME, and builds one only if that has none.
// QUERIES.json holds {queries: [{query, files}]}; with it, this also counts how often a pack quotes one of a query's
// files. Without it, each task is made of the names of two functions of one community.
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startServer } from "./support/lodegraph.mjs";
import { median, millisecondsOf, percentile } from "./support/measure.mjs";

const TASKS = 60;
const PAUSE_MS = 50;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { profile: { type: "string", default: "balanced" } },
});
const [folder, queryFile] = positionals;
if (!folder) throw new Error("Name a folder: npm run bench:context -- FOLDER [QUERIES.json]");
const server = await startServer(path.resolve(folder), process.env);

/** Spread evenly over the members of all communities. */
async function tasksFromNames() {
  const { clusters } = await server.call("code_clusters", { type: "function", count: 1_000_000, profile: "debug" });
  const inWords = (id) => id.replace(/^.*(?:::|#)|\(.*$/g, "").replace(/([a-z\d])([A-Z])|_/g, "$1 $2");
  const pairs = clusters.flatMap(({ sample }) => sample.slice(1).map((id, i) => [sample[i], id]));
  const step = Math.max(1, Math.floor(pairs.length / TASKS));
  const chosen = pairs.filter((_, i) => i % step === 0).slice(0, TASKS);
  return chosen.map((pair) => ({ query: pair.map(inWords).join(" ").toLowerCase() }));
}

async function timeClustering(type) {
  let isDone = false;
  const total = millisecondsOf(() => server.call("code_clusters", { type })).finally(() => (isDone = true));
  const waits = [];
  while (!isDone) {
    waits.push(await millisecondsOf(() => server.call("code_search_symbol", { query: "lodegraph" })));
    await sleep(PAUSE_MS);
  }
  return `clustering by ${type}: ${(await total).toFixed(0)} ms; slowest other call ${Math.max(...waits).toFixed(0)} ms`;
}

const isIndexing = async () => (await server.call("graph_health")).status !== "ok";
const isFilling = async () =>
  (await server.call("graph_query", { query: "a" })).notes?.join().includes("still to read");
while ((await isIndexing()) || (await isFilling())) await sleep(PAUSE_MS);
await server.call("code_search_symbol", { query: "lodegraph" });
const clusterings = [await timeClustering("file"), await timeClustering("function")];

const queries = queryFile ? JSON.parse(readFileSync(queryFile, "utf8")).queries : await tasksFromNames();
const packOf = (task) => server.call("context_pack", { task, profile: values.profile });
const first = await millisecondsOf(() => packOf(queries[0].query));
const packs = [];
const times = [];
for (const { query } of queries) times.push(await millisecondsOf(async () => packs.push(await packOf(query))));
const { embeddings } = await server.call("graph_health");
await server.close();

const tokens = packs.map((pack) => pack.tokenEstimate);
console.log(`${queries.length} ${values.profile} packs, ${embeddings.ready ? "with" : "without"} vectors`);
if (queryFile) {
  const hits = packs.filter((pack, i) => pack.coreSymbols.some(({ file }) => queries[i].files.includes(file)));
  console.log(`code from an answer file: ${(hits.length / queries.length).toFixed(3)}`);
}
console.log(`symbols: median ${median(packs.map((pack) => pack.coreSymbols.length))}`);
console.log(`tokens: median ${median(tokens)}, most ${Math.max(...tokens)}`);
console.log(
  `warm call: median ${median(times).toFixed(0)} ms, 95th percentile ${percentile(times, 0.95).toFixed(0)} ms`,
);
console.log([`first call: ${first.toFixed(0)} ms`, ...clusterings].join("\n"));
