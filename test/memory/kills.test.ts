import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

test("servers that are killed lose no acknowledged write", async () => {
  const script = fileURLToPath(new URL("../../bench/memory-kills.mjs", import.meta.url));
  expect(await runCli(createProject(), ["--kills", "4"], { script })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^4 kills, [1-9]\d* acknowledged writes, 0 lost\n$/),
  });
});
