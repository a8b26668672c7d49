/** Drives the built product from outside, as its users do. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { scratchFolder } from "./corpora.mjs";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export const commandLine = (...args) => [process.execPath, CLI, ...args];
export const emptyHome = () => ({ ...process.env, LODEGRAPH_EMBEDDINGS: "off", LODEGRAPH_HOME: scratchFolder() });

/** Each line that `export` prints. It brings the index up to date first. */
export async function* exportedLines(root, env) {
  const child = spawn(process.execPath, [CLI, "export", root, "--format", "jsonl"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  yield* createInterface({ input: child.stdout });
  const [status] = await closed;
  if (status !== 0) throw new Error(`lodegraph export ${root} ended with status ${status}`);
}

export async function exportHash(root, env) {
  const hash = createHash("sha256");
  for await (const line of exportedLines(root, env)) hash.update(`${line}\n`);
  return hash.digest("hex");
}

/** Calls made by functions and methods, spread evenly over the project. */
export async function sampleCalls(root, env, count) {
  const calls = [];
  for await (const line of exportedLines(root, env)) {
    const row = line.includes('"type":"CALLS"') && JSON.parse(line);
    if (row && row.from.label !== "CodeFile") calls.push({ from: row.from, to: row.to, line: row.line });
  }
  const step = Math.max(1, Math.floor(calls.length / count));
  return calls.filter((_, i) => i % step === 0).slice(0, count);
}

export async function startServer(root, env) {
  const transport = new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], cwd: root, env });
  const client = new Client({ name: "lodegraph-bench", version: "0" });
  await client.connect(transport);
  return {
    pid: transport.pid,
    close: () => client.close(),
    async call(name, args = {}) {
      const envelope = JSON.parse(
        (await client.callTool({ name, arguments: args }, { timeout: 600_000 })).content[0].text,
      );
      if (!envelope.ok) throw new Error(`${name} ${JSON.stringify(args)}: ${envelope.summary}`);
      return envelope.data;
    },
  };
}
