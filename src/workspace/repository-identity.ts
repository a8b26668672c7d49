/** The name under which a team keeps a repository's memory. It is a stored key, and the same on every machine. */
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { askGit } from "../indexer/git/command.ts";
import { type Environment, GitConfig } from "../indexer/git/config.ts";
import { firstCommitOf } from "../indexer/git/origin.ts";
import { type Repository, repositoryAround, repositoryAt } from "../indexer/git/repository.ts";
import type { ProjectInfo } from "./types.ts";

/** How far a clone of a clone is followed. */
const MAX_CLONES = 4;
const REFRESH_MS = 60_000;
const URL_FORM = /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?(\[[^\]]*\]|[^/:]+)(?::\d*)?\/([^?#]*)/i;
/** One letter before the colon is a drive. */
const SCP_FORM = /^(?:[^/]*@)?(\[[^\]]*\]|[^/\\:]{2,}):(?!\/\/)(.*)/;
/** Where a service spells one repository differently for ssh and https. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^(?:ssh|altssh|www)\./, ""],
  [/^dev\.azure\.com\/v3\//, "dev.azure.com/"],
  [/\/_git\//, "/"],
  [/^([^/]+)\/scm\/(?=[^/]+\/[^/]+$)/, "$1/"],
];

/** `host/path`, without scheme, credentials, port or `.git`. Undefined for a folder. */
export function normalRemote(url: string): string | undefined {
  const [, host, place = ""] = (/^file:/i.test(url) ? null : (URL_FORM.exec(url) ?? SCP_FORM.exec(url))) ?? [];
  if (host === undefined) return undefined;
  const parts = [host, ...place.replaceAll("%20", " ").split("/")].filter(Boolean);
  const plain = parts
    .join("/")
    .toLowerCase()
    .replace(/\/?\.git$/, "");
  return SPELLINGS.reduce((text, [spelling, common]) => text.replace(spelling, common), plain);
}

function remoteOf(repository: Repository, config: GitConfig): string | undefined {
  const name = config.get("remote.origin.url") ? "origin" : askGit(repository, ["remote"])?.split("\n")[0];
  const url = name ? config.get(`remote.${name}.url`) : undefined;
  // `insteadOf` spells out a shorthand such as `gh:acme/shop`, but may also send a real host to one machine's mirror.
  const isShorthand = url !== undefined && /^[^./]+\//.test(normalRemote(url) ?? "");
  return (isShorthand && askGit(repository, ["remote", "get-url", "--", name as string])) || url;
}

function localSource({ commonDir }: Repository, url: string): Repository | undefined {
  const top = path.resolve(commonDir, "..", /^file:\/\/\//i.test(url) ? fileURLToPath(url) : url);
  const bare = existsSync(path.join(top, "HEAD")) ? { top, gitDir: top, commonDir: top } : undefined;
  return repositoryAt(top) ?? bare;
}

function identityOf(repository: Repository, env: Environment, clones: number): string | undefined {
  const config = new GitConfig(repository, env);
  const named = config.get("lodegraph.repository");
  if (named) return /^(?:commit|project):/.test(named) ? named : (normalRemote(named) ?? named);
  // The remote comes first and alone, since a shallow clone does not know the first commit.
  const url = remoteOf(repository, config);
  const remote = url && normalRemote(url);
  if (remote) return remote;
  const source = url && clones < MAX_CLONES ? localSource(repository, url) : undefined;
  const inherited = source && identityOf(source, env, clones + 1);
  if (inherited || existsSync(path.join(repository.commonDir, "shallow"))) return inherited;
  const first = firstCommitOf(repository);
  return first && `commit:${first}`;
}

/** Git's `lodegraph.repository`, else the remote, else the first commit, else the project's name. It may run git. */
export function repositoryIdentity(
  { root, name }: Pick<ProjectInfo, "root" | "name">,
  env: Environment = process.env,
): string {
  const repository = repositoryAround(root);
  return (repository && identityOf(repository, env, 0)) ?? `project:${name}`;
}

/** `repositoryIdentity` for each call of a tool: git is asked again only now and then. */
export function rememberedIdentities(nameOf: (root: string) => string, env: Environment): (root: string) => string {
  const seen = new Map<string, { readonly identity: string; readonly at: number }>();
  return (root) => {
    const known = seen.get(root);
    if (known && performance.now() - known.at < REFRESH_MS) return known.identity;
    const identity = repositoryIdentity({ root, name: nameOf(root) }, env);
    seen.set(root, { identity, at: performance.now() });
    return identity;
  };
}
