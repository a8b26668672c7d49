// npm run bench:history -- GIT_REPOSITORY [--commits N]
// Checks consecutive commits out, and compares the updated index with a cold one at each. Fails on any difference.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { scratchFolder } from "./support/corpora.mjs";
import { commandLine, emptyHome, exportHash } from "./support/lodegraph.mjs";
import { measureCommand, median } from "./support/measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "200" } },
});
if (!positionals[0]) throw new Error("Name a local git repository: npm run bench:history -- PATH");

const root = scratchFolder();
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim();
git("clone", "--quiet", "--shared", "--", path.resolve(positionals[0]), ".");
const commits = git(
  "rev-list",
  "--first-parent",
  "--reverse",
  `--max-count=${Number(values.commits) + 1}`,
  "HEAD",
).split("\n");

const env = emptyHome();
const seconds = [];
const graphs = new Set();
let differences = 0;
for (const commit of commits) {
  git("checkout", "--quiet", "--force", commit);
  seconds.push((await measureCommand(commandLine("index", root), env)).seconds);
  const coldEnv = emptyHome();
  const [updated, cold] = await Promise.all([exportHash(root, env), exportHash(root, coldEnv)]);
  rmSync(coldEnv.LODEGRAPH_HOME, { recursive: true });
  graphs.add(cold);
  if (updated !== cold) {
    differences++;
    console.log(`${commit}: the updated index differs from a cold one`);
  }
}
console.log(`${commits.length - 1} commits, ${graphs.size} distinct graphs, ${differences} differences`);
console.log(`one-shot update: median ${median(seconds.slice(1)).toFixed(2)} s`);
process.exitCode = differences === 0 ? 0 : 1;
