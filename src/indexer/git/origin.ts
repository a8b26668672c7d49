import { askGit } from "./command.ts";
import { type Environment, GitConfig } from "./config.ts";
import type { Repository } from "./repository.ts";

/** In a shallow clone, only the first that it has. Git walks the whole history for it. */
export function firstCommitOf(repository: Repository): string | undefined {
  return askGit(repository, ["rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"]);
}

/** What a repository keeps when it moves: its first commit and its remote. Undefined without a commit or git. */
export function originOf(repository: Repository, env: Environment): string | undefined {
  const first = firstCommitOf(repository);
  if (first === undefined) return undefined;
  const remote = new GitConfig(repository, env).get("remote.origin.url") ?? "";
  return `${first} ${remote.replace(/\/\/[^/]*@/, "//")}`;
}
