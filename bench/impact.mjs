// npm run bench:impact -- FOLDER [--edit]
// Times impact, and the plain queries beside it, over MCP on a warm server. It uses the index in LODEGRAPH_HOME, and
// builds one only if that has none.
// With --edit, it also adds a line to a source file of FOLDER before each of some calls, and then puts the file back.
// So give it a copy.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { exportedLines, startServer } from "./support/lodegraph.mjs";
import { median, millisecondsOf, percentile } from "./support/measure.mjs";

const SAMPLE = 100;
const HOTTEST = 5;
const REPEATS = 9;
const PAUSE_MS = 100;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { edit: { type: "boolean" } } });
if (!positionals[0]) throw new Error("Name a folder: npm run bench:impact -- FOLDER [--edit]");
const root = path.resolve(positionals[0]);
const env = { ...process.env, LODEGRAPH_EMBEDDINGS: "off" };

/** By id, how many sites call each function or method. */
const sites = new Map();
for await (const line of exportedLines(root, env)) {
  const called = line.includes('"type":"CALLS"') && JSON.parse(line).to;
  if (called && /Function|Method/.test(called.label)) sites.set(called.id, (sites.get(called.id) ?? 0) + 1);
}
const fileOf = (id) => id.slice(0, id.indexOf("::"));
const spread = (items) => items.filter((_, i) => i % Math.ceil(items.length / SAMPLE) === 0);
const called = [...sites.keys()].sort();
const symbols = spread(called);
const files = spread([...new Set(called.map(fileOf))]);
const hottest = called.toSorted((a, b) => sites.get(b) - sites.get(a)).slice(0, HOTTEST);

const server = await startServer(root, env);
const isIndexing = async () => (await server.call("graph_health")).status !== "ok";
while (await isIndexing()) await sleep(PAUSE_MS);

const QUERIES = {
  symbol: (id) => server.call("code_search_symbol", { query: id.replace(/^.*(?:::|#)|\(.*$/g, "") || id }),
  callers: (id) => server.call("code_trace_path", { function_name: id, direction: "inbound", max_depth: 1 }),
  slice: (id) => server.call("semantic_slice", { symbol: id }),
  trace: (id) => server.call("code_trace_path", { function_name: id }),
  impact: (id) => server.call("code_analyze_impact", { symbol_name: id }),
  file: (file) => server.call("impact_analyze", { files: [file] }),
};

async function report(title, query, subjects, before = () => {}) {
  const times = [];
  for (const subject of subjects) {
    before();
    times.push(await millisecondsOf(() => query(subject)));
  }
  const figures = [median(times), percentile(times, 0.95)].map((ms) => ms.toFixed(1));
  console.log(`| ${title} | ${subjects.length} | ${figures.join(" | ")} |`);
}
const repeated = (subject) => Array.from({ length: REPEATS }, () => subject);

console.log("| Query | Calls | Median, ms | 95th percentile, ms |\n|---|---|---|---|");
await report("First impact of the server", QUERIES.impact, symbols.slice(0, 1));
await report("Symbol search", QUERIES.symbol, symbols);
await report("Direct callers", QUERIES.callers, symbols);
await report("Slice", QUERIES.slice, symbols);
await report("Impact of a symbol", QUERIES.impact, symbols);
await report("Impact of a file", QUERIES.file, files);
for (const id of hottest) await report(`Impact of ${id} (${sites.get(id)} sites)`, QUERIES.impact, repeated(id));
await report(`Trace of ${hottest[0]}`, QUERIES.trace, repeated(hottest[0]));
await report(`Impact of ${fileOf(hottest[0])}`, QUERIES.file, repeated(fileOf(hottest[0])));

if (values.edit) {
  const edited = path.join(root, files[files.length >> 1]);
  const original = readFileSync(edited);
  let edits = 0;
  const edit = () => writeFileSync(edited, Buffer.concat([original, Buffer.from("\n".repeat(++edits))]));
  try {
    // Each of these times holds the update of the index, which the first row shows alone.
    await report("Edit, then a slice", QUERIES.slice, symbols.slice(0, 2 * REPEATS), edit);
    await report("Edit, then impact of a symbol", QUERIES.impact, symbols.slice(0, 2 * REPEATS), edit);
    await report("Edit, then impact of a file", QUERIES.file, files.slice(0, 2 * REPEATS), edit);
    await report(`Edit, then impact of ${hottest[0]}`, QUERIES.impact, repeated(hottest[0]), edit);
  } finally {
    writeFileSync(edited, original);
  }
}
await server.close();
