/** The built command, as a user runs it and as the official MCP client does. `project` comes from `createProject`. */
import { execFile } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { CLI } from "./project.ts";

/** Resolves with `code`, `stdout` and `stderr`, whatever the exit code. */
export function runCli(project, args, { cwd = project.root, env = {}, script = CLI } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...project.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [script, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** Starts `lodegraph mcp` in the project. `call` gives a tool's envelope. The server ends with the test. */
export async function connectMcp(project, { args = [], cwd = project.root, env = {}, clientOptions = {} } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, "mcp", ...args],
    cwd,
    env: { ...project.env, ...env },
    stderr: "ignore",
  });
  const client = new Client({ name: "test", version: "1.0.0" }, clientOptions);
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (name, input = {}, options = undefined) =>
    JSON.parse((await client.callTool({ name, arguments: input }, options)).content[0].text);
  return { client, call, pid: transport.pid };
}
