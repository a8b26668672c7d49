/** The graph servers of this run. Tests share them, so each names its projects uniquely. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { inject, onTestFinished } from "vitest";
import { Bolt } from "../../../src/store/team/bolt.ts";
import { readSettings } from "../../../src/workspace/settings.ts";

/** `[name, url]`, for `describe.each`. Memgraph is among them only if one is named. */
export const BOLT_SERVERS = Object.entries(inject("boltUrls"));

export function openBolt(url, env = {}) {
  const bolt = new Bolt(readSettings({ LODEGRAPH_BOLT_URL: url, ...env }).team.bolt);
  onTestFinished(() => bolt.close());
  return bolt;
}

/** A way to a server on loopback, whose `set` makes it "down", "hung" or "up" again. */
export async function faultyLink(url) {
  const target = new URL(url);
  const sockets = new Set();
  let state = "up";
  const server = createServer({ noDelay: true }, (near) => {
    if (state === "down") return near.destroy();
    const far = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => state === "up" && to.write(bytes));
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const set = (next) => {
    state = next;
    if (next === "down") for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    set("down");
    server.close();
  });
  const through = Object.assign(new URL(url), { host: `127.0.0.1:${server.address().port}` });
  return { url: through.href, set };
}
