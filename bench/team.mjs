// LODEGRAPH_BOLT_URL=… npm run bench:team -- [CORPUS|FOLDER] [--edits N]
// Publishes a copy, asks a server with no checkout about it, and edits it under a publishing server. Fails on a missed
// target. With LODEGRAPH_HOME set, it starts from a copy of the folder's index there.
import { execFileSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, cpSync, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import neo4j from "neo4j-driver";
import { copyOf, scratchFolder } from "./support/corpora.mjs";
import { connectOverHttp, spawnListening } from "./support/http.mjs";
import { commandLine, emptyHome, sampleCalls } from "./support/lodegraph.mjs";
import { median, millisecondsOf } from "./support/measure.mjs";

const TARGET = { nodes: 100_000, publishMs: 120_000, editMs: 2000 };
const GIVE_UP_MS = 600_000;
/** A new function, by the extension of the file that gets it. */
const FUNCTIONS = [
  [/\.[cm]?[jt]sx?$/, (name) => `export function ${name}() {}`],
  [/\.py$/, (name) => `def ${name}():\n    pass`],
  [/\.go$/, (name) => `func ${name}() {}`],
  [/\.rs$/, (name) => `fn ${name}() {}`],
  [/\.(?:c|cc|cpp)$/, (name) => `void ${name}(void) {}`],
  [/\.(?:java|cs|kt|swift|php)$/, (name) => `class ${name} {}`],
  [/\.rb$/, (name) => `def ${name}\nend`],
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { edits: { type: "string", default: "10" } },
});
if (!process.env.LODEGRAPH_BOLT_URL) throw new Error("Set LODEGRAPH_BOLT_URL.");
const given = positionals[0] ?? "three";
const root = realpathSync(copyOf(given));
const name = `bench-${randomUUID().slice(0, 8)}`;
const [writer, reader] = [{ ...emptyHome(), LXDIG_WORKSPACE_ROOT: root, LXDIG_PROJECT_ID: name }, emptyHome()];

const show = (label, figure) => console.log(`${label.padEnd(40)}${figure}`);
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

function lodegraph(...args) {
  const [node, ...rest] = commandLine(...args, root, "--json");
  return JSON.parse(execFileSync(node, rest, { env: writer, stdio: ["ignore", "pipe", "inherit"] }));
}

function reuseIndex(home) {
  const hashOf = (folder) => createHash("sha256").update(folder).digest("hex").slice(0, 16);
  const [indexes, old] = [path.join(home, "indexes"), hashOf(realpathSync(given))];
  const found = existsSync(indexes) && readdirSync(indexes).find((folder) => folder.endsWith(old));
  if (!found) return console.log(`${home} holds no index of ${given}, so one is built.`);
  const target = path.join(writer.LODEGRAPH_HOME, "indexes", found.replace(old, hashOf(root)));
  cpSync(path.join(indexes, found), target, { recursive: true });
}

function bytesUnder(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((file) => statSync(path.join(folder, file)));
  return sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

/** The size of the values, as JSON. A server's own records and indexes come on top. */
async function storedBytes(branch) {
  const url = new URL(process.env.LODEGRAPH_BOLT_URL);
  const login = url.username ? neo4j.auth.basic(...[url.username, url.password].map(decodeURIComponent)) : undefined;
  const driver = neo4j.driver(`${url.protocol}//${url.host}`, login, { disableLosslessIntegers: true });
  const session = driver.session({ database: url.pathname.slice(1) || undefined });
  const key = JSON.stringify([name, branch]);
  async function sizeOf(match, parameters) {
    let [count, bytes] = [0, 0];
    for await (const record of session.run(`MATCH ${match} RETURN properties(x)`, parameters)) {
      count++;
      bytes += Buffer.byteLength(JSON.stringify(record.get(0)));
    }
    return `${megabytes(bytes)} in ${count}`;
  }
  try {
    show("Stored: texts", await sizeOf("(x:LgText {project: $key})", { key }));
    const { records } = await session.run("MATCH (g:LgGraph {key: $key}) RETURN g.space", { key });
    const space = records[0].get(0);
    show("Stored: nodes", await sizeOf(`(x:\`${space}\`)`));
    show("Stored: edges", await sizeOf(`(:\`${space}\`)-[x]->()`));
    show("Stored: slices", await sizeOf("(x:LgSlice {space: $space})", { space }));
    show("Stored: catalog entries", await sizeOf("(:LgCatalogFile {project: $key})-->(x)", { key }));
  } finally {
    await session.close();
    await driver.close();
  }
}

async function until(what, isDone) {
  for (const deadline = performance.now() + GIVE_UP_MS; !(await isDone()); await delay(25)) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}

const stops = [];
async function serve(env, args, query = "") {
  const server = await spawnListening(commandLine("serve", "--port", "0", ...args), { env, cwd: scratchFolder() });
  stops.push(server.stop);
  const { client, call } = await connectOverHttp(`${server.url}/mcp${query}`);
  stops.push(() => client.close());
  return async (tool, input) => {
    const envelope = await call(tool, input, { timeout: GIVE_UP_MS });
    if (envelope.ok || envelope.error?.code === "INDEX_NOT_READY") return envelope.data;
    throw new Error(`${tool}: ${envelope.summary}`);
  };
}

if (process.env.LODEGRAPH_HOME && existsSync(given)) reuseIndex(process.env.LODEGRAPH_HOME);
show("Index", seconds(await millisecondsOf(() => lodegraph("index"))));
const functionFor = (file) => FUNCTIONS.find(([extension]) => extension.test(file))?.[1];
const callers = (await sampleCalls(root, writer, Number(values.edits))).map(({ from }) => from);
const editable = callers.filter(({ file }) => functionFor(file));
if (editable.length === 0) throw new Error(`${given} has no file that this benchmark can edit.`);

const missed = [];
try {
  let report;
  const publishMs = await millisecondsOf(() => {
    report = lodegraph("publish", "--name", name);
  });
  const { files, nodes, edges } = report.totals;
  show("Publish", `${seconds(publishMs)} for ${files} files, ${nodes} nodes and ${edges} edges`);
  if (publishMs > TARGET.publishMs * Math.max(1, nodes / TARGET.nodes)) missed.push("publishing");
  if (nodes < TARGET.nodes) console.log(`  The target of two minutes is for ${TARGET.nodes} nodes.`);
  show("Publish with nothing changed", seconds(await millisecondsOf(() => lodegraph("publish", "--name", name))));
  await storedBytes(report.branch);

  const ask = await serve(reader, ["--no-folder"], `?workspace=${name}`);
  const finds = async (symbol) => (await ask("code_search_symbol", { query: symbol, limit: 1 }))?.[0]?.name === symbol;
  const firstMs = await millisecondsOf(() => until("a first answer", () => finds(editable[0].name)));
  show("First answer, not yet cached", seconds(firstMs));
  show("Cache on that server", megabytes(bytesUnder(reader.LODEGRAPH_HOME)));

  const askWriter = await serve(writer, [root]);
  async function isPublished() {
    const { state, reason } = (await askWriter("graph_health", { profile: "debug" }))?.publishing ?? {};
    if (state === "failed") throw new Error(reason);
    return state === "published";
  }
  const times = [];
  for (const [at, { file }] of editable.entries()) {
    await until("the publishing server", isPublished);
    const symbol = `zqprobe${at}x`;
    appendFileSync(path.join(root, file), `\n\n${functionFor(file)(symbol)}\n`);
    times.push(await millisecondsOf(() => until(`the edit to ${file}`, () => finds(symbol))));
  }
  show("An edit shows on the second server", `${seconds(median(times))} (median of ${times.length})`);
  show("  each, from the first", times.map(seconds).join(", "));
  if (median(times) > TARGET.editMs) missed.push("the median edit");
} finally {
  for (const stop of stops.toReversed()) await stop();
  lodegraph("publish", "--remove", "--name", name);
}
if (missed.length > 0) {
  console.log(`Missed the target for ${missed.join(" and ")}.`);
  process.exitCode = 1;
}
