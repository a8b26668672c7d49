import { expect, onTestFinished, test, vi } from "vitest";
import { CHANGE, listen } from "../../src/http/routes/change-feed.ts";
import { MAX_LISTENERS } from "../../src/http/routes/events.ts";
import { startServer } from "../support/http.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const FILES = { "a.ts": "export function first() {}" };

async function* changesIn(response) {
  let text = "";
  for await (const part of response.body.pipeThrough(new TextDecoderStream())) {
    const messages = (text + part).split("\n\n");
    text = messages.pop();
    for (const [, event, data] of messages.flatMap((it) => [...it.matchAll(/^event: (.*)\ndata: (.*)$/g)])) {
      yield CHANGE.parse({ event, data: JSON.parse(data) });
    }
  }
}

async function connect({ url }) {
  const controller = new AbortController();
  const close = () => controller.abort();
  onTestFinished(close);
  const response = await fetch(`${url}/api/events?project=project`, { signal: controller.signal });
  const changes = changesIn(response);
  const heard = [];
  async function until(event, fits = () => true) {
    const find = () => heard.find((it) => it.event === event && fits(it.data));
    while (!find()) heard.push((await changes.next()).value);
    return find().data;
  }
  return { response, until, close };
}

test.each(["true", "false"])("edits and another process's memory are pushed, with the watcher %s", async (watches) => {
  const project = createProject(FILES);
  const server = await startServer(project, { env: { LXDIG_ENABLE_WATCHER: watches } });
  const { response, until } = await connect(server);
  expect(response.headers.get("content-type")).toBe("text/event-stream");
  const { txId } = await until("index");
  project.write({ "b.ts": "export function second() {}" });
  expect(await until("index", (it) => it.txId > txId)).toEqual({ txId: txId + 1 });

  expect(await until("memory")).toEqual({ revision: 0 });
  await runCli(project, ["call", "task_create", '{"name": "Mend the disk"}']);
  expect(await until("memory", (it) => it.revision > 0)).toEqual({ revision: 1 });
  expect(await server.stop()).toBe(0);
});

test("a listener keeps its project open, and no longer than it listens", async () => {
  const project = createProject(FILES);
  const server = await startServer(project, { env: { LODEGRAPH_PROJECT_IDLE_MS: "1" } });
  const openProjects = async () => (await server.request("/info")).body.openProjects;
  const { until, close } = await connect(server);
  const { txId } = await until("index");
  // Once this other project has been released, so would the first have been.
  project.write({ "../other/a.ts": "" });
  expect((await server.request("/api/codegraph/index", { body: { rootPath: "../other" } })).status).toBe(200);
  await expect.poll(openProjects, { timeout: 20_000 }).toBe(1);
  project.write({ "b.ts": "export function second() {}" });
  await until("index", (it) => it.txId > txId);
  close();
  await expect.poll(openProjects, { timeout: 20_000 }).toBe(0);
});

test("listeners are bounded, and one that leaves frees its place", async () => {
  const server = await startServer(createProject(FILES));
  expect((await fetch(`${server.url}/api/events`, { method: "HEAD" })).status).toBe(200);
  const open = await Promise.all(Array.from({ length: MAX_LISTENERS }, () => connect(server)));
  expect(open.map(({ response }) => response.status)).toEqual(Array(MAX_LISTENERS).fill(200));
  expect(await server.request("/api/events")).toMatchObject({ status: 503, body: { code: "TOO_MANY_LISTENERS" } });
  open[0].close();
  await expect.poll(async () => (await connect(server)).response.status, { timeout: 20_000 }).toBe(200);
});

test("a first build shows its progress, and a project's listeners share one timer that ends with the last", async () => {
  const workspace = createProject(FILES).open({ serving: true });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const phases = [];
  const stops = [listen(workspace, ({ data }) => data.phase && phases.push(data.phase)), listen(workspace, () => {})];
  await workspace.update();
  await vi.advanceTimersToNextTimerAsync();
  expect([phases, vi.getTimerCount()]).toEqual([["discovering", "idle"], 1]);
  for (const stop of stops) stop();
  vi.advanceTimersToNextTimer();
  expect(vi.getTimerCount()).toBe(0);
});
