/** Under which branch a checkout publishes, and whether a project's name is its to use. */
import { hostname } from "node:os";
import { askGit } from "../../indexer/git/command.ts";
import { headBranch, headCommit, repositoryAround } from "../../indexer/git/repository.ts";
import { LodegraphError } from "../../model/errors.ts";
import type { Bolt } from "../../store/team/bolt.ts";
import { filesOf, keyOf, type Listing, readListing } from "../../store/team/files.ts";
import type { PublishedProject } from "../../store/team/projects.ts";

export const NAME_TAKEN = "PROJECT_NAME_TAKEN";
/** Git allows no branch of this name. */
const DETACHED = "HEAD";
const WITHOUT_GIT = "default";
const MAX_BRANCH_LENGTH = 255;

export function branchOf(root: string): string {
  const repository = repositoryAround(root);
  if (!repository) return WITHOUT_GIT;
  // Only git can read a reftable.
  const asked = () => (headCommit(repository) ? undefined : askGit(repository, ["symbolic-ref", "--short", "HEAD"]));
  return headBranch(repository) ?? asked() ?? DETACHED;
}

export function checkedBranch(branch: string): string {
  if (/^[^\s\p{Cc}]+$/u.test(branch) && branch.length <= MAX_BRANCH_LENGTH) return branch;
  throw new LodegraphError(
    "INVALID_BRANCH",
    `A branch's name has 1 to ${MAX_BRANCH_LENGTH} characters, and no spaces.`,
    "Give another with --branch.",
  );
}

export function publisherOf(root: string): string {
  return keyOf([hostname(), root]);
}

export function latestOf(branches: readonly PublishedProject[]): PublishedProject | undefined {
  return branches.toSorted((a, b) => b.publishedAt - a.publishedAt)[0];
}

function sharePaths(one: Listing, other: Listing): boolean {
  const [paths, others] = [new Set(filesOf(one).map(({ path }) => path)), filesOf(other)];
  return 2 * others.filter(({ path }) => paths.has(path)).length > Math.max(paths.size, others.length);
}

export function nameTaken({ name, repository, prefix }: PublishedProject): LodegraphError {
  const owner = repository === `project:${name}` ? "a folder with other files" : repository;
  return new LodegraphError(
    NAME_TAKEN,
    `The name ${name} is published from another repository: ${owner}${prefix && `, in ${prefix}`}.`,
    "Choose another with --name or LXDIG_PROJECT_ID, or free this one with `lodegraph publish --remove --name`.",
  );
}

/**
 * A folder without history has only its name for an identity, so its files must vouch for it on another machine. So
 * must those of a checkout whose identity has changed, as with a new remote.
 */
export async function requireSameRepository(
  bolt: Bolt,
  owner: PublishedProject,
  project: PublishedProject,
  listing: Listing,
): Promise<void> {
  const isSameIdentity = owner.repository === project.repository && owner.prefix === project.prefix;
  const isSameCheckout = owner.publisher === project.publisher;
  if (isSameIdentity && (isSameCheckout || project.repository !== `project:${project.name}`)) return;
  if ((isSameIdentity || isSameCheckout) && sharePaths(await readListing(bolt, owner, listing), listing)) return;
  throw nameTaken(owner);
}
