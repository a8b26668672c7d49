// npm run bench:memory-kills -- [--kills N]
// Two servers write to one memory, and are killed at random moments. Fails unless it has each write that was acknowledged.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { scratchFolder } from "./support/corpora.mjs";
import { commandLine, emptyHome, startServer } from "./support/lodegraph.mjs";
import { randomFrom } from "./support/measure.mjs";

const SERVERS = 2;
const CALLS_AT_ONCE = 4;
const WARM_UP_WRITES = 6;
const LONGEST_LIFE_MS = 300;

const { values } = parseArgs({ options: { kills: { type: "string", default: "100" } } });
const [root, env, random] = [scratchFolder(), emptyHome(), randomFrom(1)];
writeFileSync(path.join(root, "cart.ts"), "export function total() {}\n");

/** Each gives the facts that the memory must hold from then on. */
const WRITES = [
  async (call, name) => {
    const { episodeId } = await call("episode_add", { type: "OBSERVATION", content: name, entities: ["total"] });
    return `episode ${episodeId} ${name}`;
  },
  async (call, name) => {
    await call("task_create", { id: name, name });
    return `task ${name} ${name}`;
  },
  async (call, name) => `claim ${(await call("agent_claim", { targetId: name, intent: name })).claimId} ${name}`,
];
const acknowledged = [];
let kills = 0;

async function liveAndDie(life) {
  const server = await startServer(root, env);
  let isKilled = false;
  let steps = 0;
  const write = async (step = steps++) =>
    acknowledged.push(await WRITES[step % WRITES.length](server.call, `write-${life}-${step}`));
  // Most kills should meet a warm server that does nothing but write, and some its start or its recovery.
  if (life % 4 !== 0) while (steps < WARM_UP_WRITES) await write();
  const keepWriting = async () => {
    try {
      for (;;) await write();
    } catch (error) {
      if (!isKilled || !/closed|not connected|EPIPE/i.test(error.message)) throw error;
    }
  };
  const writing = Promise.all(Array.from({ length: CALLS_AT_ONCE }, keepWriting));
  try {
    await Promise.race([writing, delay(random() * LONGEST_LIFE_MS)]);
  } finally {
    isKilled = true;
    process.kill(server.pid, "SIGKILL");
  }
  await writing;
  await server.close();
}

await Promise.all(
  Array.from({ length: SERVERS }, async () => {
    while (kills < Number(values.kills)) await liveAndDie(kills++);
  }),
);

const [command, ...args] = commandLine("memory", "export", "-C", root);
const lines = execFileSync(command, args, { env, encoding: "utf8", maxBuffer: 2 ** 28 })
  .trim()
  .split("\n");
const records = lines.map((line) => JSON.parse(line));
const held = new Set(
  records.map(({ kind, id, content, name, intent }) => `${kind} ${id} ${content ?? name ?? intent}`),
);
const lost = acknowledged.filter((fact) => !held.has(fact));
console.log([`${kills} kills, ${acknowledged.length} acknowledged writes, ${lost.length} lost`, ...lost].join("\n"));
process.exitCode = lost.length === 0 && acknowledged.length > 0 ? 0 : 1;
