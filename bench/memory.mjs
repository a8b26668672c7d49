// npm run bench:memory -- [CORPUS_OR_FOLDER] [--episodes N]
// Times recall and writes through the built server. Each episode is two sentences from the corpus's comments, pinned to
// one of its functions. The vectors are synthetic, from an endpoint in this process: no model's time is included.
import { once } from "node:events";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, writeSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { copyOf } from "./support/corpora.mjs";
import { emptyHome, startServer } from "./support/lodegraph.mjs";
import { median, megabytesOf, millisecondsOf, percentile, randomFrom } from "./support/measure.mjs";

const [WIDTH, CALLS] = [384, 40];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { episodes: { type: "string", default: "100000" } },
});
const random = randomFrom(1);
const pick = (list) => list[Math.floor(random() * list.length)];

/** The sum of a random vector for each of the first words, so that texts which share words are near. */
const wordVectors = new Map();
function vectorOf(text) {
  const sum = new Int8Array(WIDTH);
  for (const word of (text.toLowerCase().match(/[a-z]{5,}/g) ?? ["empty"]).slice(0, 8)) {
    if (!wordVectors.has(word))
      wordVectors.set(
        word,
        sum.map(() => Math.floor(random() * 31) - 15),
      );
    const vector = wordVectors.get(word);
    for (let i = 0; i < WIDTH; i++) sum[i] += vector[i];
  }
  return sum;
}
const endpoint = createServer(async (request, response) => {
  const { input } = await json(request);
  response.end(JSON.stringify({ data: input.map((text) => ({ embedding: [...vectorOf(text)] })) }));
}).listen(0, "127.0.0.1");
await once(endpoint, "listening");
const host = `127.0.0.1:${endpoint.address().port}`;

const bundle = new URL("../dist/chunks/seed-memory.mjs", import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL("support/seed-memory.ts", import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
const [root, env, count] = [copyOf(positionals[0] ?? "django"), emptyHome(), Number(values.episodes)];
const { seed } = await import(bundle);
const { sentences, ids } = await seed({ root, env, count, model: `synthetic at ${host}`, pick, vectorOf });
console.log(`${count} episodes on ${ids.length} functions, from ${sentences.length} sentences`);

/** Of a process's main thread, which a busy machine inflates less than wall time. NaN where there is no /proc. */
function cpuMillisecondsOf(pid) {
  const file = `/proc/${pid}/schedstat`;
  return existsSync(file) ? Number.parseInt(readFileSync(file, "utf8"), 10) / 1e6 : Number.NaN;
}

async function report(label, once, pid) {
  const [times, cpuBefore] = [[], cpuMillisecondsOf(pid)];
  for (let i = 0; i < CALLS; i++) times.push(await once());
  const cpu = (cpuMillisecondsOf(pid) - cpuBefore) / CALLS;
  const wall = `median ${median(times).toFixed(1)} ms, 95% ${percentile(times, 0.95).toFixed(1)} ms`;
  console.log(`${label}: ${wall}${cpu ? `, server CPU ${cpu.toFixed(1)} ms a round` : ""}`);
}

const question = () => pick(sentences).split(/\s+/).slice(0, 8).join(" ");
const note = () => ({ type: "OBSERVATION", content: `${pick(sentences)} ${pick(sentences)}`, entities: [pick(ids)] });
const CASES = {
  "no filter": () => ({}),
  "only common words": () => ({ query: "to the of a is" }),
  "by type and agent": () => ({ types: ["DECISION"], agentId: pick(["agent-1", "agent-2", "agent-3"]) }),
  "by task": () => ({ taskId: `task-${Math.floor((random() * count) / 100)}` }),
  "since a time": () => ({ since: Math.round(Date.now() - random() * 3e10) }),
  "near a function": () => ({ entities: [pick(ids)] }),
  "near a file": () => ({ entities: [pick(ids).split("::")[0]] }),
};
const withVectors = {
  LODEGRAPH_EMBEDDINGS: "on",
  LODEGRAPH_EMBEDDINGS_URL: `http://${host}`,
  LODEGRAPH_EMBEDDINGS_MODEL: "synthetic",
};
for (const [mode, settings] of [
  ["hybrid", withVectors],
  ["lexical", {}],
]) {
  const server = await startServer(root, { ...env, ...settings });
  const ask = (more) => server.call("episode_recall", { query: question(), ...more });
  const warmUp = await millisecondsOf(async () => {
    for (let tries = 0; (await ask()).mode !== mode; tries++)
      if (tries > 20) throw new Error(`Recall is never ${mode}`);
  });
  console.log(`${mode}, first answer: ${warmUp.toFixed(0)} ms`);
  const timed = (more) =>
    millisecondsOf(async () => {
      const answer = await ask(more);
      if (answer.mode !== mode || (answer.count === 0 && !more.taskId && !more.since && !more.types)) {
        throw new Error(`Unexpected answer: ${JSON.stringify(answer)}`);
      }
    });
  for (const [label, more] of Object.entries(CASES)) await report(`${mode}, ${label}`, () => timed(more()), server.pid);
  await report(`${mode}, after a write`, () => server.call("episode_add", note()).then(() => timed({})), server.pid);
  await report(
    `${mode}, a write with one pin`,
    () => millisecondsOf(() => server.call("episode_add", note())),
    server.pid,
  );
  console.log(`${mode}, memory: ${megabytesOf(server.pid).toFixed(0)} MB`);
  await server.close();
}
endpoint.close();

const probe = openSync(path.join(env.LODEGRAPH_HOME, "sync-probe"), "w");
await report("the disk's sync, which a write includes", () => {
  writeSync(probe, Buffer.alloc(65_536));
  return millisecondsOf(() => fsyncSync(probe));
});
closeSync(probe);
