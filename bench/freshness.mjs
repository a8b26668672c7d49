// npm run bench:freshness -- [CORPUS|FOLDER] [--edits N]
// Edits function bodies under a running server and asks about each at once. Fails on any stale answer.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { copyOf } from "./support/corpora.mjs";
import { emptyHome, exportHash, sampleCalls, startServer } from "./support/lodegraph.mjs";
import { median, megabytesOf, millisecondsOf, percentile } from "./support/measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { edits: { type: "string", default: "2000" } },
});
const root = copyOf(positionals[0] ?? "three");
const env = emptyHome();
const edits = Number(values.edits);

/** One call statement a file: writing it twice is a valid edit, and makes its function one line longer. */
const sites = new Map();
for (const { from, line } of await sampleCalls(root, env, 3000)) {
  const file = path.join(root, from.file);
  if (sites.has(file) || line <= from.line) continue;
  const lines = readFileSync(file, "utf8").split("\n");
  const isStatement = /^\s+[\w.]+\([^(){}]*\);?$/.test(lines[line - 1]) && /(^|[;{:)])\s*$/.test(lines[line - 2]);
  if (isStatement) sites.set(file, { id: from.id, file, line, lines, isDoubled: false });
}
const targets = [...sites.values()];

const server = await startServer(root, env);
const endLineOf = async ({ id }) => (await server.call("code_explain", { element: id, depth: 1 })).properties.endLine;
for (const target of targets) target.endLine = await endLineOf(target);

const idle = [];
for (let i = 0; i < 500; i++)
  idle.push(await millisecondsOf(() => server.call("code_search_symbol", { query: "qzxqzx" })));

const times = [];
const memory = [];
let stale = 0;
for (let i = 0; i < edits; i++) {
  const target = targets[i % targets.length];
  target.isDoubled = !target.isDoubled;
  const { lines, line, isDoubled } = target;
  times.push(
    await millisecondsOf(async () => {
      writeFileSync(target.file, (isDoubled ? lines.toSpliced(line, 0, lines[line - 1]) : lines).join("\n"));
      if ((await endLineOf(target)) !== target.endLine + Number(isDoubled)) stale++;
    }),
  );
  if ((i + 1) % Math.ceil(edits / 8) === 0) memory.push(Math.round(megabytesOf(server.pid)));
}
await server.close();
const equalsCold = (await exportHash(root, env)) === (await exportHash(root, emptyHome()));

console.log(`${edits} edits in ${targets.length} files: ${stale} stale answers; equal to a cold index: ${equalsCold}`);
console.log(
  `edit to answer: median ${median(times).toFixed(1)} ms, 99th percentile ${percentile(times, 0.99).toFixed(1)} ms`,
);
console.log(`a whole call with nothing changed, barrier included: median ${median(idle).toFixed(2)} ms`);
console.log(`megabytes of the server and its parsers, after each eighth: ${memory.join(", ")}`);
process.exitCode = stale === 0 && equalsCold ? 0 : 1;
