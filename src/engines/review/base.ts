/** Which commit a review compares the working tree with. */
import { LodegraphError } from "../../model/errors.ts";
import { USUAL_TRUNKS } from "../../model/team.ts";
import { type ChangedFile, changedFiles } from "../git/changed-files.ts";
import type { Checkout } from "../git/checkout.ts";

export interface Base {
  readonly commit: string;
  /** Why this one, such as `the merge base with origin/main`. */
  readonly reason: string;
}

export async function diffAgainst(
  checkout: Checkout,
  given: string | undefined,
  maxBytes: number,
): Promise<{ base: Base; files: ChangedFile[] }> {
  const against = async (base: Base) => ({ base, files: await changedFiles(checkout, base.commit, maxBytes) });
  const head = await checkout.commitOf("HEAD");
  if (!head) throw new LodegraphError("GIT_REVISION_NOT_FOUND", "The repository has no commit yet.", "Commit first.");
  if (given !== undefined) return against(await givenBase(checkout, given));

  const fork = await forkPoint(checkout, head);
  if (fork) return against(fork);
  const uncommitted = await against({ commit: head, reason: "HEAD, for the uncommitted changes" });
  if (uncommitted.files.length > 0) return uncommitted;
  const pushed = await checkout.answer(["merge-base", "@{upstream}", head]);
  if (pushed && pushed !== head) return against({ commit: pushed, reason: "the upstream, for the unpushed commits" });
  const parent = await checkout.commitOf("HEAD~1");
  return parent ? against({ commit: parent, reason: "HEAD~1, for the last commit" }) : uncommitted;
}

async function givenBase(checkout: Checkout, revision: string): Promise<Base> {
  const commit = await checkout.requireCommit(revision);
  const name = await checkout.answer(["rev-parse", "--symbolic-full-name", revision]);
  if (!/^refs\/(?:heads|remotes)\//.test(name ?? "")) return { commit, reason: revision };
  const shared = await mergeBase(checkout, commit, revision);
  return { commit: shared, reason: shared === commit ? revision : `the merge base with ${revision}` };
}

async function mergeBase(checkout: Checkout, commit: string, branch: string): Promise<string> {
  const shared = await checkout.answer(["merge-base", commit, "HEAD"]);
  if (shared) return shared;
  const hint = checkout.isShallow ? "The clone is shallow: run `git fetch --unshallow`." : "Give a commit as the base.";
  throw new LodegraphError("GIT_NO_MERGE_BASE", `HEAD shares no commit with ${branch}.`, hint);
}

/** Where HEAD left the default branch. Undefined if it is on that branch, or has no commit of its own. */
async function forkPoint(checkout: Checkout, head: string): Promise<Base | undefined> {
  const [current, remoteDefault] = await Promise.all([
    checkout.answer(["symbolic-ref", "--quiet", "--short", "HEAD"]),
    checkout.answer(["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"]),
  ]);
  for (const trunk of [...(remoteDefault ? [remoteDefault.replace(/^origin\//, "")] : []), ...USUAL_TRUNKS]) {
    if (trunk === current) return undefined;
    // Either copy of the branch may lag, so the later fork point wins.
    let latest: Base | undefined;
    for (const branch of [`origin/${trunk}`, trunk]) {
      const tip = await checkout.commitOf(branch);
      const commit = tip && (await mergeBase(checkout, tip, branch));
      if (!commit) continue;
      if (latest && (await checkout.attempt(["merge-base", "--is-ancestor", commit, latest.commit])).ok) continue;
      latest = { commit, reason: `the merge base with ${branch}` };
    }
    if (latest) return latest.commit === head ? undefined : latest;
  }
  return undefined;
}
