/** The folders to which a shared server is confined. `createWorkspaces` asks here before it opens or lists a project. */
import path from "node:path";
import { repositoryAround } from "../indexer/git/repository.ts";
import { LodegraphError } from "../model/errors.ts";
import { realPathOf, relativeInside, resolveRoot } from "./locations.ts";

export const OUTSIDE_ROOTS = "WORKSPACE_OUTSIDE_ROOTS";

/** Follows links as far as the path exists, so that a refusal does not tell what exists outside. */
function whereItLeads(location: string): string {
  const parent = path.dirname(location);
  return (
    realPathOf(location) ?? (parent === location ? location : path.join(whereItLeads(parent), path.basename(location)))
  );
}

export class Roots {
  private readonly folders: readonly string[];

  constructor(given: readonly string[]) {
    this.folders = given.map((folder) => resolveRoot(folder, true));
  }

  contain(location: string): boolean {
    const real = whereItLeads(path.resolve(location));
    return this.folders.some((folder) => relativeInside(folder, real) !== undefined);
  }

  /** Why the folder may not be a project, if it may not. */
  refusalOf(given: string): LodegraphError | undefined {
    const folder = path.resolve(given);
    if (!this.contain(folder)) {
      const hint =
        this.folders.length > 0
          ? `Give a folder inside ${this.folders.join(" or ")}.`
          : "This server has no folder. Name a published project.";
      return new LodegraphError(OUTSIDE_ROOTS, `${folder} lies outside this server's roots.`, hint);
    }
    // History, reviews, claims and memory are of the whole repository, whichever part of it the project is.
    const repository = repositoryAround(whereItLeads(folder));
    const parts = repository ? [repository.top, repository.gitDir, repository.commonDir] : [];
    if (parts.every((part) => this.contain(part))) return undefined;
    return new LodegraphError(
      OUTSIDE_ROOTS,
      `${folder} belongs to a git repository that reaches outside this server's roots.`,
      "Start the server with the repository's main checkout as a --root, or serve a clone of its own.",
    );
  }
}
