// npm run bench:search -- [CORPUS|FOLDER] [--home FOLDER]
// Times graph_query on sentences made from the project's own names. --home reuses an index and its vectors.
import path from "node:path";
import { parseArgs } from "node:util";
import { copyOf } from "./support/corpora.mjs";
import { emptyHome, startServer } from "./support/lodegraph.mjs";
import { median, megabytesOf, millisecondsOf, percentile } from "./support/measure.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { home: { type: "string" } } });
if (values.home && !positionals[0]) throw new Error("--home needs the folder that was indexed into it.");
const root = values.home ? path.resolve(positionals[0]) : copyOf(positionals[0] ?? "three");
const env = values.home ? { ...process.env, LODEGRAPH_HOME: path.resolve(values.home) } : emptyHome();
const server = await startServer(root, { ...env, LXDIG_SYNC_REBUILD_THRESHOLD_MS: "3600000" });
const ask = (query) => server.call("graph_query", { query });

// Many different words, because the scores of a word that recurs are remembered.
const WORDS = `read parse set error get write name value size type open close find check list node path file load key
  buffer count index string state`.split(/\s+/);
const STATES = "empty missing invalid null large closed unknown negative nested shared".split(" ");
const topics = [];
for (const word of WORDS) {
  const rows = await server.call("code_search_symbol", { query: word, limit: 100, profile: "debug" });
  topics.push(...rows.map(({ name }) => name.replace(/([a-z])([A-Z])|_/g, "$1 $2").toLowerCase()));
}
const topic = (i) => topics[i % topics.length];
const sentences = Array.from(
  { length: 100 },
  (_, i) => `fix ${topic(i * 37)} when the ${topic(i * 53 + 71)} is ${STATES[i % STATES.length]}`,
);

const fill = await millisecondsOf(async () => {
  while ((await ask("first search")).notes?.some((note) => /still to read|in time/.test(note)));
});
const times = [];
const answers = [];
for (const sentence of sentences) times.push(await millisecondsOf(async () => answers.push(await ask(sentence))));
const withVectors = answers.filter(({ signals }) => signals.includes("vector")).length;
const megabytes = Math.round(megabytesOf(server.pid));
await server.close();

console.log(`first search, which fills a new passage store and loads the vectors: ${(fill / 1000).toFixed(1)} s`);
console.log(
  `warm, ${withVectors} of ${answers.length} with vectors: median ${median(times).toFixed(1)} ms, 90th percentile ${percentile(times, 0.9).toFixed(1)} ms`,
);
for (const note of answers.at(-1).notes ?? []) console.log(note);
console.log(`megabytes of the server and its children: ${megabytes}`);
