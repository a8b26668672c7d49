// Embeds one project from nothing, and prints the time and memory. Usage: node bench/embeddings.mjs PATH
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "./support/corpora.mjs";
import { commandLine, emptyHome } from "./support/lodegraph.mjs";
import { measureCommand } from "./support/measure.mjs";

const root = process.argv[2];
if (root === undefined) throw new Error("Usage: node bench/embeddings.mjs PATH");
const env = { ...emptyHome(), LODEGRAPH_EMBEDDINGS: "on" };

// Fetching the model and building the graph are not part of the figure.
const sample = scratchFolder();
writeFileSync(path.join(sample, "sample.py"), "def sample(): pass\n");
await measureCommand(commandLine("index", "--embed", sample), env);
await measureCommand(commandLine("index", root), env);

const { seconds, peak } = await measureCommand(commandLine("index", "--embed", root), env);
const [command, ...args] = commandLine("index", "--embed", "--json", root);
const { model, generated } = JSON.parse(execFileSync(command, args, { env, encoding: "utf8" })).embeddings;
const figures = { passages: generated, seconds, "passages a second": generated / seconds, "peak MB": peak };
console.table({
  [model]: Object.fromEntries(Object.entries(figures).map(([key, it]) => [key, Number(it.toFixed(1))])),
});
