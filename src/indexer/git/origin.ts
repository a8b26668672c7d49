import { spawnSync } from "node:child_process";
import path from "node:path";
import { type Environment, GitConfig } from "./config.ts";
import type { Repository } from "./repository.ts";

const GIT_TIMEOUT_MS = 30_000;

/** What a repository keeps when it moves: its first commit and its remote. Undefined without a commit or git. */
export function originOf(repository: Repository, env: Environment): string | undefined {
  const { status, stdout } = spawnSync(
    "git",
    ["--git-dir", repository.gitDir, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"],
    // The folder is not the checkout's, where Windows would look for git.exe first.
    { cwd: path.dirname(process.execPath), encoding: "utf8", timeout: GIT_TIMEOUT_MS, windowsHide: true },
  );
  if (status !== 0) return undefined;
  const remote = new GitConfig(repository, env).get("remote.origin.url") ?? "";
  return `${stdout.trim()} ${remote.replace(/\/\/[^/]*@/, "//")}`;
}
