/**
 * 50 sessions of one server ask about 5 projects, during edits.
 * Usage: node bench/http.mjs [--calls N] [--clients N] [--files N] [--sessionless]
 */
import { realpathSync } from "node:fs";
import { parseArgs } from "node:util";
import { scratchFolder } from "./support/corpora.mjs";
import { crowd, writeProjects } from "./support/crowd.mjs";
import { spawnListening } from "./support/http.mjs";
import { commandLine, emptyHome } from "./support/lodegraph.mjs";
import { median, megabytesOf, percentile } from "./support/measure.mjs";

const { values } = parseArgs({
  options: {
    calls: { type: "string", default: "20000" },
    clients: { type: "string", default: "50" },
    files: { type: "string", default: "500" },
    sessionless: { type: "boolean" },
  },
});
const [calls, clients, files] = [values.calls, values.clients, values.files].map(Number);
const revisions = values.sessionless ? ["2026-07-28"] : ["2025-06-18", "2025-11-25"];
const projects = writeProjects(realpathSync(scratchFolder()), 5, files);
const server = await spawnListening(commandLine("serve", projects[0].root, "--port", "0"), { env: emptyHome() });
try {
  const { errors, wrong, stale, times, edits, seconds } = await crowd(server.url, projects, {
    clients,
    calls,
    revisions,
  });
  console.log(`${clients} clients (${revisions.join(", ")}), 5 projects of ${files} files, ${edits} edits`);
  console.log(
    `${times.length} calls: ${errors.length} errors, ${wrong.length} from the wrong project, ${stale.length} stale`,
  );
  console.log(
    `${(times.length / seconds).toFixed(0)} calls a second; the server holds ${megabytesOf(server.pid).toFixed(0)} MB`,
  );
  console.log(`A call: ${median(times).toFixed(0)} ms at the median, ${percentile(times, 0.99).toFixed(0)} ms at p99`);
  const faults = [...errors, ...wrong, ...stale];
  for (const fault of faults.slice(0, 10)) console.log(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await server.stop();
}
