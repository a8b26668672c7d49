// npm run bench:context -- FOLDER [QUERIES.json] [--profile P]
// Times context_pack on a warm server. QUERIES.json holds {queries: [{query, files}]}; with it, this also counts how
// often a pack quotes one of a query's files. Without it, the tasks are made of the names of functions that call each other.
import { readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { sampleCalls, startServer } from "./support/lodegraph.mjs";
import { median, millisecondsOf, percentile } from "./support/measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { profile: { type: "string", default: "balanced" } },
});
if (positionals.length === 0) throw new Error("Name a folder: npm run bench:context -- FOLDER [QUERIES.json]");
const root = path.resolve(positionals[0]);
const inWords = ({ name }) => name.replace(/([a-z\d])([A-Z])|_/g, "$1 $2").toLowerCase();
const queries = positionals[1]
  ? JSON.parse(readFileSync(positionals[1], "utf8")).queries
  : (await sampleCalls(root, process.env, 60)).map(({ from, to }) => ({ query: `${inWords(from)} ${inWords(to)}` }));

const server = await startServer(root, process.env);
const packOf = (task) => server.call("context_pack", { task, profile: values.profile });
const first = await millisecondsOf(() => packOf(queries[0].query));
// A large project's search index may still be filling.
const isFilling = async () =>
  (await server.call("graph_query", { query: queries[0].query })).notes?.join().includes("still to read");
while (await isFilling());
const packs = [];
const times = [];
for (const { query } of queries) times.push(await millisecondsOf(async () => packs.push(await packOf(query))));
const { embeddings } = await server.call("graph_health");
const clustering = await millisecondsOf(() => server.call("code_clusters", { type: "file" }));
await server.close();

const tokens = packs.map((pack) => pack.tokenEstimate);
console.log(`${queries.length} ${values.profile} packs, ${embeddings.ready ? "with" : "without"} vectors`);
if (positionals[1]) {
  const hits = packs.filter((pack, i) => pack.coreSymbols.some(({ file }) => queries[i].files.includes(file)));
  console.log(`code from an answer file: ${(hits.length / queries.length).toFixed(3)}`);
}
console.log(`symbols: median ${median(packs.map((pack) => pack.coreSymbols.length))}`);
console.log(`tokens: median ${median(tokens)}, most ${Math.max(...tokens)}`);
console.log(
  `warm call: median ${median(times).toFixed(0)} ms, 95th percentile ${percentile(times, 0.95).toFixed(0)} ms`,
);
console.log(`first call: ${first.toFixed(0)} ms; first clustering of files: ${clustering.toFixed(0)} ms`);
