/** What is published beside the files. To publish more, add a step to the table. */

import type { GraphReader } from "../../store/reader.ts";
import type { Bolt, Limits, Run } from "../../store/team/bolt.ts";
import type { PublishedProject } from "../../store/team/projects.ts";
import type { Workspace } from "../../workspace/types.ts";
import { catalogStep } from "../across/publish-step.ts";
import { MANIFESTS_STEP } from "../architecture/manifests-step.ts";
import { graphStep } from "../cypher/team/graph-step.ts";

export interface BranchJob {
  /** For reading, and for defining indexes. */
  readonly bolt: Bolt;
  /** Of the `LgProject` node. */
  readonly key: string;
  /** One transaction, which commits only while this publisher holds the lease. Several may run at once. */
  write<T>(work: (run: Run) => Promise<T>, limits?: Limits): Promise<T>;
}

export interface PublishJob extends BranchJob {
  readonly workspace: Workspace;
  /** One snapshot, which stays as it is across awaits, until the publish ends. */
  readonly graph: GraphReader;
  /** The record that the flip will store. An attempt that broke off had the same `version`, and maybe other files. */
  readonly project: PublishedProject;
  readonly previous: PublishedProject | undefined;
}

/** A step's part in the one transaction that makes a version visible. It may run more than once. */
export type Flip = (run: Run) => Promise<void>;

export interface PublishStep {
  readonly name: string;
  /** Writes what no reader sees yet, and keeps what it can of an attempt that broke off. */
  stage(job: PublishJob): Promise<Flip | undefined>;
  /** Removes what `job.project`, now visible, does not use. After a failure it runs again, even without `stage`. */
  tidy?(job: PublishJob): Promise<void>;
  /** Removes all that it holds of a branch, whose record is already gone. */
  remove(job: BranchJob): Promise<void>;
}

export const STEPS: readonly PublishStep[] = [MANIFESTS_STEP, graphStep, catalogStep];
