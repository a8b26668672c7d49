// npm run bench:kills -- [CORPUS|FOLDER] [--kills N]
// Kills cold builds, forced rebuilds and updates at random moments. Fails unless each next start gives the whole graph.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { copyOf } from "./support/corpora.mjs";
import { commandLine, emptyHome, exportHash, sampleCalls } from "./support/lodegraph.mjs";
import { measureCommand, randomFrom } from "./support/measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: "string", default: "100" } },
});
const root = copyOf(positionals[0] ?? "rxjs");
const env = emptyHome();
const random = randomFrom(1);

const files = [...new Set((await sampleCalls(root, env, 60)).map(({ to }) => path.join(root, to.file)))];
const texts = files.map((file) => readFileSync(file, "utf8"));
let version = 0;
/** The tree has two versions: as it came, and with some much-used files emptied. */
function switchVersion() {
  version = 1 - version;
  for (const [i, file] of files.entries()) writeFileSync(file, version ? "" : texts[i]);
}
const expected = [await exportHash(root, env)];
switchVersion();
expected.push(await exportHash(root, emptyHome()));

const JOBS = [
  () => {
    rmSync(env.LODEGRAPH_HOME, { recursive: true, force: true });
    return commandLine("index", root);
  },
  () => commandLine("index", root, "--force"),
  () => {
    switchVersion();
    return commandLine("index", root);
  },
];
const seconds = [];
for (const job of JOBS) seconds.push((await measureCommand(job(), env)).seconds);

let [kills, badStarts] = [0, 0];
for (let round = 0; kills < Number(values.kills); round++) {
  const [command, ...args] = JOBS[round % JOBS.length]();
  const child = spawn(command, args, { env, stdio: "ignore" });
  const timer = setTimeout(() => child.kill("SIGKILL"), random() * seconds[round % JOBS.length] * 1000);
  const [, signal] = await once(child, "exit");
  clearTimeout(timer);
  if (!signal) continue;
  kills++;
  if ((await exportHash(root, env).catch((error) => error.message)) !== expected[version]) badStarts++;
}
console.log(`${kills} kills, ${badStarts} bad starts`);
process.exitCode = badStarts === 0 ? 0 : 1;
