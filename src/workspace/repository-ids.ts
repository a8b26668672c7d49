/** Gives each repository the id under which its memory is kept. */
import { randomUUID } from "node:crypto";
import { originOf } from "../indexer/git/origin.ts";
import { repositoryAround } from "../indexer/git/repository.ts";
import { type Marks, readOwner, readOwners } from "../store/memory/owners.ts";
import type { Registry } from "../store/registry.ts";
import { folderOf, recognise, sampleOf, stampOf } from "./repository-marks.ts";
import type { Environment } from "./settings.ts";

/** How old the recorded files and first commit may get while a server uses the memory. */
const REFRESH_MS = 60_000;

export class RepositoryIds {
  private readonly home: string;
  private readonly registry: Registry;
  private readonly env: Environment;
  private readonly seen = new Map<string, { readonly id: string; readonly at: number }>();

  constructor(home: string, registry: Registry, env: Environment) {
    this.home = home;
    this.registry = registry;
    this.env = env;
  }

  of(root: string): string {
    const stamps = stampsOf(root);
    const seen = this.seen.get(stamps.location);
    // Another process may have given the memory to another folder.
    const owner = seen && Date.now() - seen.at < REFRESH_MS ? readOwner(this.home, seen.id) : undefined;
    if (owner && hasStamps(owner, stamps)) return owner.id;
    const here = this.marksOf(root);
    const id = this.registry.assign((owners) => [recognise(owners, here) ?? { id: randomUUID(), ...here }]);
    this.seen.set(stamps.location, { id, at: Date.now() });
    return id;
  }

  /** The memory that the repository had is kept, and is no folder's until one adopts it. */
  adopt(root: string, id: string): void {
    const [former, here] = [this.of(root), this.marksOf(root)];
    if (former === id) return;
    const disowned = { id: former, location: here.location, folderStamp: "disowned" };
    this.registry.assign(() => [{ id, ...here }, disowned]);
  }

  private marksOf(root: string): Marks {
    const [stamps, repository] = [stampsOf(root), repositoryAround(root)];
    // Git walks the whole history for the first commit.
    const known = stamps.gitStamp && readOwners(this.home).find((owner) => hasStamps(owner, stamps))?.origin;
    const origin = known || (repository && originOf(repository, this.env));
    return { ...stamps, origin, files: sampleOf(folderOf(stamps.location)) };
  }
}

function stampsOf(root: string): Marks {
  const git = repositoryAround(root)?.commonDir;
  const location = git ?? root;
  return { location, folderStamp: stampOf(folderOf(location)), gitStamp: git && stampOf(git) };
}

function hasStamps(owner: Marks, { location, folderStamp, gitStamp }: Marks): boolean {
  return owner.location === location && owner.folderStamp === folderStamp && owner.gitStamp === gitStamp;
}
