// npm run bench:overview -- FOLDER
// Times the first and a repeated overview over MCP, and how long a cheap call waits meanwhile. It uses the index in
// LODEGRAPH_HOME, and builds one only if that has none.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./support/lodegraph.mjs";
import { millisecondsOf } from "./support/measure.mjs";

const PAUSE_MS = 20;

if (!process.argv[2]) throw new Error("Name a folder: npm run bench:overview -- FOLDER");
const server = await startServer(path.resolve(process.argv[2]), { ...process.env, LODEGRAPH_EMBEDDINGS: "off" });
while ((await server.call("graph_health")).status !== "ok") await sleep(PAUSE_MS);

for (const name of ["first", "repeated"]) {
  let [isDone, longestWait] = [false, 0];
  const timed = millisecondsOf(() => server.call("code_get_architecture")).finally(() => {
    isDone = true;
  });
  while (!isDone) {
    longestWait = Math.max(longestWait, await millisecondsOf(() => server.call("tools_list")));
    await sleep(PAUSE_MS);
  }
  console.log(`${name}: ${Math.round(await timed)} ms; another call waited at most ${Math.round(longestWait)} ms`);
}
await server.close();
