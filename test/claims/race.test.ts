import path from "node:path";
import { expect, test } from "vitest";
import { FILES, race } from "../../bench/support/race.mjs";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

test("servers that race for the same targets leave one holder of each", async () => {
  const project = createProject(FILES);
  const roots = [project.root, path.join(project.scratch, "branch")];
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "Start");
  project.git("worktree", "add", roots[1]);
  const connections = await Promise.all([0, 1, 0, 1].map((at) => connectMcp(project, { cwd: roots[at] })));
  const servers = connections.map(({ call }) => ({
    async call(name, input) {
      const envelope = await call(name, input);
      expect(envelope).toMatchObject({ ok: true });
      return envelope.data;
    },
  }));
  expect(await race(servers, () => roots, 20)).toMatchObject({ contests: 40, faults: [] });
}, 120_000);
