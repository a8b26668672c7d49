/** What decides a checkout's files from outside its folders: git's configuration, excludes and index. */
import path from "node:path";
import { folderOf } from "../../model/paths.ts";
import { type Environment, GitConfig } from "../git/config.ts";
import { type Repository, readGitText, repositoryAround } from "../git/repository.ts";
import { trackedFiles } from "../git/tracked-files.ts";
import { provesUnchanged, stampOfFile } from "../stamps.ts";
import { IgnoreRules } from "./ignore-rules.ts";

/** A file's contents when they were used, and a stamp that spares reading it again. */
interface Input {
  stamp: string;
  readonly isSame: () => boolean;
}

export class GitContext {
  readonly repository: Repository | undefined;
  /** The path from the top of the checkout to the root: empty, or with a closing slash. Rules take paths from the top. */
  readonly prefix: string = "";
  /** The user's global excludes, which hold in nested repositories too. */
  readonly globalRules: IgnoreRules;
  /** The rules that reach the root from outside it. */
  readonly rules: IgnoreRules;
  private readonly inputs = new Map<string, Input>();
  private readonly hashBytes: number;
  private tracked: Set<string> | undefined;

  constructor(root: string, env: Environment) {
    const head = path.join(root, ".git", "HEAD");
    const stamp = stampOfFile(head);
    const repository = repositoryAround(root);
    this.inputs.set(head, { stamp, isSame: () => repositoryAround(root)?.gitDir === repository?.gitDir });
    const config = new GitConfig(repository, env);
    for (const file of config.files) this.read(file);
    this.hashBytes = config.get("extensions.objectformat") === "sha256" ? 32 : 20;
    const excludes = this.read(config.excludesFile(repository?.top ?? root));
    this.globalRules = new IgnoreRules(config.isOn("core.ignorecase")).with("", excludes);
    this.rules = this.globalRules;
    if (!repository) return;

    let rules = this.rules.with("", this.read(path.join(repository.commonDir, "info", "exclude")));
    let prefix = "";
    for (const name of path.relative(repository.top, root).split(path.sep).filter(Boolean)) {
      rules = rules.with(prefix, this.read(path.join(repository.top, prefix, ".gitignore")));
      prefix += `${name}/`;
      // The user asked for a folder that the repository around it ignores, so that repository has no say.
      if (rules.ignores(prefix)) return;
      rules = rules.inside(prefix);
    }
    this.repository = repository;
    this.prefix = prefix;
    this.rules = rules;
  }

  /** Whether git tracks that file, or any below that folder. Such files are never ignored. */
  tracks(pathFromTop: string): boolean {
    this.tracked ??= this.readTracked();
    return this.tracked.has(pathFromTop);
  }

  isOutdated(): boolean {
    for (const [file, input] of this.inputs) {
      const stamp = stampOfFile(file);
      if (provesUnchanged(input.stamp, stamp)) continue;
      if (!input.isSame()) return true;
      input.stamp = stamp;
    }
    return false;
  }

  private read(file: string): string | undefined {
    const stamp = stampOfFile(file);
    const text = readGitText(file);
    this.inputs.set(file, { stamp, isSame: () => readGitText(file) === text });
    return text;
  }

  private readTracked(): Set<string> {
    const tracked = new Set<string>();
    if (!this.repository) return tracked;
    const { gitDir } = this.repository;
    const index = path.join(gitDir, "index");
    const stamp = stampOfFile(index);
    const files = trackedFiles(gitDir, this.hashBytes);
    // Even `git status` rewrites the index, but the list of paths seldom changes.
    const isSame = (): boolean => {
      const now = trackedFiles(gitDir, this.hashBytes);
      return now.length === files.length && now.every((file, i) => file === files[i]);
    };
    this.inputs.set(index, { stamp, isSame });
    for (const file of files) {
      for (let rest = file; rest && !tracked.has(rest); rest = folderOf(rest)) tracked.add(rest);
    }
    return tracked;
  }
}
