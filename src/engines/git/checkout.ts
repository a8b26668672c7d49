/** A project's folder as git sees it. Paths in and out are the project's, which may be a subfolder of the checkout. */
import { existsSync } from "node:fs";
import path from "node:path";
import { type GitResult, runGit } from "../../indexer/git/command.ts";
import { type Repository, repositoryAround } from "../../indexer/git/repository.ts";
import { LodegraphError } from "../../model/errors.ts";
import { childPath, isWithin } from "../../model/paths.ts";

export class Checkout {
  readonly root: string;
  /** From the top of the checkout to the project. */
  readonly prefix: string;
  private readonly repository: Repository;
  private readonly filtersOff: readonly string[];

  constructor(root: string, repository: Repository, filtersOff: readonly string[]) {
    this.root = root;
    this.prefix = path.relative(repository.top, root).split(path.sep).join("/");
    this.repository = repository;
    this.filtersOff = filtersOff;
  }

  get isShallow(): boolean {
    return existsSync(path.join(this.repository.commonDir, "shallow"));
  }

  toGit(file: string): string {
    return childPath(this.prefix, file);
  }

  /** Undefined for a path outside the project. */
  fromGit(file: string): string | undefined {
    return isWithin(file, this.prefix) ? file.slice(this.prefix ? this.prefix.length + 1 : 0) : undefined;
  }

  attempt(args: readonly string[], input?: string | Buffer): Promise<GitResult> {
    return runGit(this.repository, args, input, this.filtersOff);
  }

  async output(args: readonly string[], input?: string | Buffer): Promise<Buffer> {
    const result = await this.attempt(args, input);
    if (!result.ok) throw gitFailure(args, result);
    return result.stdout;
  }

  /** The fields of a command that is run with `-z`. */
  async fields(args: readonly string[]): Promise<string[]> {
    return (await this.output(args)).toString().split("\0").slice(0, -1);
  }

  /** One line, or undefined if git says no. */
  async answer(args: readonly string[]): Promise<string | undefined> {
    const { ok, stdout } = await this.attempt(args);
    return ok ? stdout.toString().trim() : undefined;
  }

  /** False in a folder that the repository around it ignores. */
  async tracksProject(): Promise<boolean> {
    if (!this.prefix) return true;
    const listed = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", this.prefix];
    return (await this.output(listed)).length > 0;
  }

  /** The commit that a revision names, if any. */
  async commitOf(revision: string): Promise<string | undefined> {
    if (/^[-^]|\0/.test(revision)) return undefined;
    // In two steps, since `:/text` would take a suffix as part of its text.
    const object = await this.answer(["rev-parse", "--verify", "--quiet", revision]);
    return object && this.answer(["rev-parse", "--verify", "--quiet", `${object}^{commit}`]);
  }

  async requireCommit(revision: string): Promise<string> {
    const commit = await this.commitOf(revision);
    if (commit) return commit;
    const hint = this.isShallow
      ? "This clone is shallow, and may lack it: run `git fetch --unshallow`."
      : "Give one branch, tag or commit, such as main or HEAD~1.";
    throw new LodegraphError("GIT_REVISION_NOT_FOUND", `git knows no revision ${JSON.stringify(revision)}.`, hint);
  }
}

export function gitFailure(args: readonly string[], { stderr }: GitResult): LodegraphError {
  const reason = `git ${args[0]} failed: ${stderr.split("\n")[0]}`;
  return new LodegraphError("GIT_FAILED", reason, "Run `git status` in the project to see what git needs.");
}

/** Throws GIT_NO_REPOSITORY, GIT_NOT_FOUND or GIT_FAILED. */
export async function openCheckout(root: string): Promise<Checkout> {
  const repository = repositoryAround(root);
  if (!repository) {
    throw new LodegraphError("GIT_NO_REPOSITORY", "The project is not in a git repository.", "Use a git checkout.");
  }
  return new Checkout(root, repository, await settingsWithoutFilters(repository));
}

/** git has no switch for filters, and runs them whenever it compares a working file, so each is emptied by name. */
async function settingsWithoutFilters(repository: Repository): Promise<string[]> {
  const args = ["config", "--null", "--name-only", "--list"];
  const [listed, usable] = await Promise.all([
    runGit(repository, args),
    runGit(repository, ["rev-parse", "--git-dir"]),
  ]);
  if (!usable.ok) throw gitFailure(["rev-parse"], usable);
  if (!listed.ok) throw gitFailure(args, listed);
  const keys = listed.stdout.toString().split("\0");
  const filters = new Set(keys.flatMap((key) => /^(filter\..*)\.[^.]+$/s.exec(key)?.[1] ?? []));
  return [...filters].flatMap((filter) => {
    if (/[=\ufffd]/.test(filter)) {
      const reason = `git's settings name a filter that cannot be switched off: ${JSON.stringify(filter)}.`;
      throw new LodegraphError("GIT_FAILED", reason, "Give it a UTF-8 name without an equals sign.");
    }
    return ["clean=", "smudge=", "process=", "required=false"].map((setting) => `${filter}.${setting}`);
  });
}
