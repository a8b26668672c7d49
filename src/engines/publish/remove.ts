/** Takes a project, or one branch, off the team's server. Its memory stays. */
import { LodegraphError } from "../../model/errors.ts";
import { removeTexts, storedTexts } from "../../store/team/files.ts";
import { checkFormat } from "../../store/team/format.ts";
import { publishedProjects, storedBranches, withdrawRecord } from "../../store/team/projects.ts";
import { repositoryIdentity } from "../../workspace/repository-identity.ts";
import type { TeamServers } from "../../workspace/team-servers.ts";
import type { Workspace } from "../../workspace/types.ts";
import { boltOf, branchJob, type LeaseOptions, takeLease } from "./leased.ts";
import { latestOf, NAME_TAKEN, publisherOf } from "./names.ts";
import { STEPS } from "./steps.ts";

export interface RemoveOptions extends LeaseOptions {
  /** By default, all. */
  readonly branch?: string | undefined;
}

/** A folder's name alone is no reason to remove a project: another repository may have published it. */
export async function ownName({ project, team, checkout }: Workspace): Promise<string> {
  const { name, root } = project;
  const owner = latestOf(await publishedProjects(await boltOf(team), name));
  if (!owner || owner.publisher === publisherOf(root)) return name;
  const identity = repositoryIdentity(project);
  if (owner.repository === identity && owner.prefix === checkout.prefix && identity !== `project:${name}`) return name;
  throw new LodegraphError(
    NAME_TAKEN,
    `${name} was published from another folder, which may hold another repository.`,
    "To remove it all the same, give its name with --name.",
  );
}

/** Returns the branches that it removed. Each vanishes at once, and a second call finishes what a first one left. */
export async function unpublish(
  team: TeamServers | undefined,
  name: string,
  options: RemoveOptions = {},
): Promise<string[]> {
  const bolt = await boltOf(team);
  await bolt.read(checkFormat);
  const known = await storedBranches(bolt, name);
  const branches = known.filter((branch) => branch === (options.branch ?? branch));
  if (branches.length === 0) {
    throw new LodegraphError(
      "PROJECT_NOT_PUBLISHED",
      `${name}${options.branch === undefined ? "" : ` (${options.branch})`} is not published.`,
      known.length > 0 ? `Its branches are ${known.join(", ")}.` : "Give its name with --name.",
    );
  }
  for (const branch of branches) {
    const lease = await takeLease(bolt, { name, branch }, options);
    const job = branchJob(bolt, lease, options);
    try {
      await job.write((run) => withdrawRecord(run, job.key));
      for (const step of STEPS) await step.remove(job);
      await removeTexts(job, [...(await storedTexts(bolt, job.key))]);
      await lease.finish();
    } catch (error) {
      await lease.abandon();
      throw error;
    }
  }
  return branches;
}
