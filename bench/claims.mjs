/**
 * 16 servers in two worktrees race for the same targets, each in its own spelling and order.
 * With LODEGRAPH_BOLT_URL they are on two hosts instead: each has its own data folder and clone, one of them shallow.
 * Usage: node bench/claims.mjs [rounds] [servers]
 */
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { scratchFolder } from "./support/corpora.mjs";
import { emptyHome, startServer } from "./support/lodegraph.mjs";
import { median, percentile } from "./support/measure.mjs";
import { FILES, race } from "./support/race.mjs";

const [rounds = 1000, count = 16] = process.argv.slice(2).map(Number);
const scratch = realpathSync(scratchFolder());
const roots = ["main", "branch"].map((name) => path.join(scratch, name));
for (const [file, text] of Object.entries(FILES)) {
  mkdirSync(path.dirname(path.join(roots[0], file)), { recursive: true });
  writeFileSync(path.join(roots[0], file), text);
}
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], { cwd: roots[0] });
git("init", "-q");
git("add", ".");
git("commit", "-qm", "Start");
const isTeam = Boolean(process.env.LODEGRAPH_BOLT_URL);
if (isTeam) {
  const name = `bench/${randomUUID()}`;
  git("commit", "-qm", "Later", "--allow-empty");
  git("clone", "-q", "--depth=1", pathToFileURL(roots[0]).href, roots[1]);
  git("remote", "add", "origin", `https://git.example.com/${name}`);
  git("-C", roots[1], "remote", "set-url", "origin", `git@git.example.com:${name}.git`);
} else git("worktree", "add", "-q", roots[1]);

const env = { ...emptyHome(), LXDIG_AGENT_ID: "", LXDIG_SYNC_REBUILD_THRESHOLD_MS: "300000" };
const envs = [env, isTeam ? { ...env, LODEGRAPH_HOME: scratchFolder() } : env];
const servers = [];
try {
  for (let at = 0; at < count; at++) servers.push(await startServer(roots[at % 2], envs[at % 2]));
  const { contests, faults, winners, times } = await race(servers, (at) => (isTeam ? [roots[at % 2]] : roots), rounds);
  console.log(`${count} servers, ${rounds} rounds, ${times.length} claims, ${winners.size} different winners`);
  console.log(`${contests - faults.length} of ${contests} targets had exactly one holder`);
  console.log(`A claim: ${median(times).toFixed(0)} ms at the median, ${percentile(times, 0.99).toFixed(0)} ms at p99`);
  for (const fault of faults.slice(0, 10)) console.log(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await Promise.all(servers.map((server) => server.close()));
}
