import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { LiveIndex } from "../../src/workspace/live-index.ts";
import { readSettings } from "../../src/workspace/settings.ts";
import { Watcher } from "../../src/workspace/watcher.ts";
import { createProject } from "../support/project.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, watch: vi.fn(real.watch), statfsSync: vi.fn(real.statfsSync) };
});
const mocked = await import("node:fs");

function startLiveIndex(project) {
  const workspaces = project.workspaces();
  const info = workspaces.open(project.root).project;
  const states = [];
  const index = new LiveIndex(
    { project: info, settings: readSettings(project.env), env: project.env },
    { onState: (state) => states.push(state), onNotice: expect.unreachable, isClosing: () => false },
  );
  onTestFinished(() => index.close());
  const files = async () => {
    await index.barrier();
    return workspaces.peek(info, (graph) => graph.inventory.files().map((file) => file.path));
  };
  return { files, states };
}

describe.runIf(process.platform === "linux")("on Linux", () => {
  test("an edit looks at one file, and a question with no edit at none", async () => {
    const project = createProject({ "a.py": "", "b/c.py": "" });
    const { files, states } = startLiveIndex(project);
    await files();
    await files();
    expect(states.at(-1)).toMatchObject({ watcherState: "watching", progress: undefined });
    states.length = 0;
    mocked.watch.mockClear();
    await files();
    expect(states).toEqual([]);
    project.write({ "b/d.py": "" });
    expect(await files()).toEqual(["a.py", "b/c.py", "b/d.py"]);
    expect(mocked.watch).not.toHaveBeenCalled();
  });

  test("a write is seen though the kernel's queue overflowed before it", async () => {
    const project = createProject({ "a.py": "", "x.log": "", "y.log": "" });
    const { files } = startLiveIndex(project);
    await files();
    const queueLength = Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    // The kernel merges an event with an equal one before it, so two files take turns.
    for (let i = 0; i <= queueLength; i++) fs.utimesSync(project.path(i % 2 ? "x.log" : "y.log"), i, i);
    project.write({ "late.py": "" });
    expect(await files()).toEqual(["a.py", "late.py"]);
  });

  test.each([
    [
      "limit on watches",
      () =>
        mocked.watch.mockImplementationOnce(() => {
          throw Object.assign(new Error("no space"), { code: "ENOSPC" });
        }),
    ],
    ["NFS", () => mocked.statfsSync.mockReturnValueOnce({ type: 0x6969 })],
  ])("it scans, and says why, once it meets: %s", async (reason, arrange) => {
    const project = createProject({ "a.py": "" });
    const { files, states } = startLiveIndex(project);
    await files();
    arrange();
    project.write({ "new/b.py": "" });
    await files();
    project.write({ "new/c.py": "" });
    expect(await files()).toEqual(["a.py", "new/b.py", "new/c.py"]);
    expect(states.at(-1)).toMatchObject({ watcherState: "scanning", watcherDetail: expect.stringContaining(reason) });
  });
});

test("elsewhere one recursive watch gathers paths, without vouching for them", async () => {
  const project = createProject({ "a/b/c.py": "" });
  const watcher = new Watcher(project.root, () => {}, "darwin");
  onTestFinished(() => watcher.stop("done"));
  watcher.entering("");
  await vi.waitUntil(async () => {
    project.write({ "a/b/c.py": "\n" });
    return (await watcher.drain()).has("a/b/c.py");
  }, 60_000);
  expect(watcher.doubt).toContain("does not promise");
});
