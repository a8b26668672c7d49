// npm run bench -- [CORPUS|FOLDER ...] [--runs N] [--against "COMMAND {}"]
// Cold index time, peak memory and warm query times. `{}` stands for a fresh copy of the repository.
import path from "node:path";
import { parseArgs } from "node:util";
import { CORPORA, copyOf } from "./support/corpora.mjs";
import { commandLine, emptyHome, sampleCalls, startServer } from "./support/lodegraph.mjs";
import { measureCommand, median, millisecondsOf } from "./support/measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, against: { type: "string", multiple: true, default: [] } },
});

const QUERIES = {
  search: ({ name }) => ["code_search_symbol", { query: name }],
  callers: ({ id }) => ["code_trace_path", { function_name: id, direction: "inbound", max_depth: 1 }],
  impact: ({ id }) => ["code_analyze_impact", { symbol_name: id }],
  slice: ({ id }) => ["semantic_slice", { symbol: id }],
};

/** Splits at spaces outside quotes. No shell runs it. */
function otherIndexer(template, root) {
  const words = template.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  return words.includes("{}") ? words.map((word) => (word === "{}" ? root : word)) : [...words, root];
}

async function queryTimes(root, env) {
  const targets = (await sampleCalls(root, env, 200)).map((call) => call.to);
  const server = await startServer(root, env);
  await server.call("graph_health");
  const medians = {};
  for (const [name, query] of Object.entries(QUERIES)) {
    const times = [];
    for (const target of targets) times.push(await millisecondsOf(() => server.call(...query(target))));
    medians[`${name} ms`] = Number(median(times).toFixed(1));
  }
  await server.close();
  return medians;
}

const coldFigures = (runs) => ({
  "cold s": Number(median(runs.map((run) => run.seconds)).toFixed(2)),
  "peak MB": Math.round(Math.max(...runs.map((run) => run.peak))) || "n/a",
});

const table = {};
for (const corpus of positionals.length > 0 ? positionals : Object.keys(CORPORA)) {
  console.error(`Measuring ${corpus}`);
  const root = copyOf(corpus);
  const own = [];
  const others = values.against.map(() => []);
  let env;
  // The tools take turns, so that a busy moment slows them all.
  for (let round = 0; round < Number(values.runs); round++) {
    env = emptyHome();
    own.push(await measureCommand(commandLine("index", root), env));
    for (const [i, template] of values.against.entries()) {
      others[i].push(await measureCommand(otherIndexer(template, copyOf(corpus)), process.env));
    }
  }
  const name = path.basename(corpus);
  table[name] = { ...coldFigures(own), ...(await queryTimes(root, env)) };
  for (const [i, template] of values.against.entries()) table[`${name}: ${template}`] = coldFigures(others[i]);
}
console.table(table);
