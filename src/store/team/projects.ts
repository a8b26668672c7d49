/**
 * The record of each published branch: `(:LgProject {key, name, branch, version, record})`. The record is one property,
 * so that no reader meets half of it. Until the first flip there is none, and the version is 0.
 */
import type { Totals } from "../reader.ts";
import type { Bolt, Run } from "./bolt.ts";
import { checkFormat } from "./format.ts";

export interface ProjectName {
  readonly name: string;
  readonly branch: string;
}

export interface PublishedProject extends ProjectName {
  readonly key: string;
  /** Counts from 1, and starts again after a removal. To tell whether a copy is current, compare `digest`. */
  readonly version: number;
  readonly digest: string;
  readonly publishedAt: number;
  /** The checkout that published it, as a hash. */
  readonly publisher: string;
  readonly commit: string | null;
  /** Its identity on every machine, and the key of its memory. */
  readonly repository: string;
  /** Where the project lies in the repository: `""`, or a folder with a final slash. */
  readonly prefix: string;
  readonly sourceDir: string;
  /** Only this version of the indexer can link the files whose form is `record`. */
  readonly indexVersion: string;
  readonly totals: Totals;
  /** The keys of the pages that list its files. */
  readonly pages: readonly string[];
  /** The key of the text of `.lxdig/config.json`, as far as it is published. */
  readonly config: string | null;
}

export function projectKey({ name, branch }: ProjectName): string {
  return JSON.stringify([name, branch]);
}

async function select(run: Run, match: string, parameters: object): Promise<PublishedProject[]> {
  await checkFormat(run);
  const rows = await run<{ record: string }>(
    `MATCH ${match} WHERE p.record IS NOT NULL RETURN p.record AS record ORDER BY p.name, p.branch`,
    parameters,
  );
  return rows.map(({ record }) => JSON.parse(record));
}

export function branchesIn(run: Run, name: string): Promise<PublishedProject[]> {
  return select(run, "(p:LgProject {name: $name})", { name });
}

/** By name, then branch. With a name, only that project's branches. */
export function publishedProjects(bolt: Bolt, name?: string): Promise<PublishedProject[]> {
  return bolt.read((run) => (name === undefined ? select(run, "(p:LgProject)", {}) : branchesIn(run, name)));
}

export async function publishedProject(bolt: Bolt, project: ProjectName): Promise<PublishedProject | undefined> {
  const [found] = await bolt.read((run) => select(run, "(p:LgProject {key: $key})", { key: projectKey(project) }));
  return found;
}

/** Also those whose first publish, or whose removal, broke off. */
export async function storedBranches(bolt: Bolt, name: string): Promise<string[]> {
  const query = "MATCH (p:LgProject {name: $name}) RETURN p.branch AS branch ORDER BY branch";
  return (await bolt.read((run) => run<{ branch: string }>(query, { name }))).map(({ branch }) => branch);
}

/** Until the transaction ends, no other branch of this name can flip. */
export async function lockName(run: Run, name: string): Promise<void> {
  await run("MERGE (n:LgName {key: $name}) SET n.flips = coalesce(n.flips, 0) + 1", { name });
}

export async function storeRecord(run: Run, project: PublishedProject): Promise<void> {
  const { key, version } = project;
  const record = JSON.stringify(project);
  await run("MATCH (p:LgProject {key: $key}) SET p.version = $version, p.record = $record", { key, version, record });
}

export async function withdrawRecord(run: Run, key: string): Promise<void> {
  await run("MATCH (p:LgProject {key: $key}) SET p.version = 0 REMOVE p.record", { key });
}
