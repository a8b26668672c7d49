/** What a copy of a published project holds. The thread that indexes the copy reads this too. */
import path from "node:path";
import type { FileList } from "../../indexer/listed-plan.ts";
import { LodegraphError } from "../../model/errors.ts";
import type { Listing } from "../../store/team/files.ts";
import type { PublishedProject } from "../../store/team/projects.ts";
import type { ProjectInfo } from "../types.ts";
import { readChecked } from "./checked-file.ts";

export const CACHE_DAMAGED = "CACHE_DAMAGED";

export interface CopyState extends FileList {
  readonly record: PublishedProject;
  readonly listing: Listing;
  /** As JSON. */
  readonly manifests: string;
  /** Each file on disk, by its path from the copy's folder: the key of its text, its hash and its size. */
  readonly written: readonly [location: string, content: Written][];
}

export interface Written {
  readonly key: string;
  readonly hash: string;
  readonly size: number;
}

export function stateFileOf(root: string): string {
  return path.join(root, "..", "..", "state");
}

export function cacheDamaged(): LodegraphError {
  const hint = "Ask again, and it is fetched anew. If that fails too, check the disk that holds LODEGRAPH_HOME.";
  return new LodegraphError(CACHE_DAMAGED, "This server's copy of the published project is damaged.", hint);
}

export function readCopyState(root: string): CopyState {
  const state = readChecked<CopyState>(stateFileOf(root));
  if (!state) throw cacheDamaged();
  return state;
}

/** Undefined for a checkout, whose files are discovered. */
export function fileListOf({ root, published }: ProjectInfo): (() => FileList) | undefined {
  return published && (() => readCopyState(root));
}
