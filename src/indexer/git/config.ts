/** Reads git's configuration files: https://git-scm.com/docs/git-config#_configuration_file */
import { homedir } from "node:os";
import path from "node:path";
import { type Repository, readGitText } from "./repository.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

const MAX_INCLUDE_DEPTH = 10;
const SECTION = /^\s*\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]/;
const ENTRY = /^\s*([a-z][\w-]*)\s*(?:=\s*((?:"(?:[^"\\]|\\.)*"|\\.|[^"\\#;])*))?/i;

export class GitConfig {
  /** Every file that was looked for, so that a change to any of them can be noticed. */
  readonly files: string[] = [];
  private readonly values = new Map<string, string>();
  private readonly home: string;
  private readonly userFolder: string;

  constructor(repository: Repository | undefined, env: Environment) {
    this.home = env.HOME || homedir();
    this.userFolder = path.join(env.XDG_CONFIG_HOME || path.join(this.home, ".config"), "git");
    const system = env.GIT_CONFIG_NOSYSTEM ? [] : [env.GIT_CONFIG_SYSTEM || "/etc/gitconfig"];
    const user = env.GIT_CONFIG_GLOBAL
      ? [env.GIT_CONFIG_GLOBAL]
      : [path.join(this.userFolder, "config"), path.join(this.home, ".gitconfig")];
    const local = repository ? [path.join(repository.commonDir, "config")] : [];
    for (const file of [...system, ...user, ...local]) this.read(file, 0);
  }

  /** Section and name in lower case, such as `remote.origin.url`. */
  get(key: string): string | undefined {
    return this.values.get(key);
  }

  isOn(key: string): boolean {
    return /^(true|yes|on|1)$/i.test(this.get(key) ?? "");
  }

  excludesFile(top: string): string {
    const file = this.get("core.excludesfile");
    return file === undefined ? path.join(this.userFolder, "ignore") : this.resolve(top, file);
  }

  private resolve(folder: string, file: string): string {
    return file.startsWith("~/") ? path.join(this.home, file.slice(2)) : path.resolve(folder, file);
  }

  private read(file: string, depth: number): void {
    if (this.files.includes(file) && depth > 0) return;
    this.files.push(file);
    let section = "";
    for (const line of (readGitText(file) ?? "").replaceAll("\\\n", "").split("\n")) {
      const header = SECTION.exec(line);
      if (header) section = [header[1]?.toLowerCase(), header[2]].filter(Boolean).join(".");
      const [, name, written = "true"] = ENTRY.exec(line.slice(header?.[0].length)) ?? [];
      if (name === undefined) continue;
      const key = `${section}.${name.toLowerCase()}`;
      const value = written.trim().replace(/\\(.)|"/g, "$1");
      if (key !== "include.path") this.values.set(key, value);
      else if (depth < MAX_INCLUDE_DEPTH) this.read(this.resolve(path.dirname(file), value), depth + 1);
    }
  }
}
