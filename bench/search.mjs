// npm run bench:search -- [CORPUS|FOLDER] [--home FOLDER]
// Times graph_query on sentences made from the project's own names. --home reuses an index and its vectors.
import { parseArgs } from "node:util";
import { copyOf } from "./support/corpora.mjs";
import { emptyHome, startServer } from "./support/lodegraph.mjs";
import { median, megabytesOf, millisecondsOf, percentile } from "./support/measure.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { home: { type: "string" } } });
const root = values.home ? positionals[0] : copyOf(positionals[0] ?? "three");
const env = values.home ? { ...process.env, LODEGRAPH_HOME: values.home } : emptyHome();
const server = await startServer(root, { ...env, LXDIG_SYNC_REBUILD_THRESHOLD_MS: "3600000" });
const ask = (query) => server.call("graph_query", { query });

const topics = [];
for (const word of ["read", "parse", "set", "error", "get", "write", "name", "value", "size", "type"]) {
  const rows = await server.call("code_search_symbol", { query: word, limit: 100, profile: "debug" });
  topics.push(...rows.map(({ name }) => name.replace(/([a-z])([A-Z])|_/g, "$1 $2").toLowerCase()));
}
const topic = (i) => topics[i % topics.length];
const sentences = Array.from({ length: 100 }, (_, i) => `fix ${topic(i * 37)} when the ${topic(i * 53 + 71)} is empty`);

const fill = await millisecondsOf(async () => {
  while ((await ask("first search")).notes?.some((note) => note.includes("still to read")));
});
const times = [];
for (const sentence of sentences) times.push(await millisecondsOf(() => ask(sentence)));
const { signals } = await ask(sentences[0]);
const megabytes = Math.round(megabytesOf(server.pid));
await server.close();

console.log(`first search, which fills the passage store if it is new: ${(fill / 1000).toFixed(1)} s`);
console.log(
  `warm, by ${signals.join(", ")}: median ${median(times).toFixed(1)} ms, 90th percentile ${percentile(times, 0.9).toFixed(1)} ms`,
);
console.log(`megabytes of the server and its children: ${megabytes}`);
