/** The text of a project's files, for a job on a thread. */

import { Discovery } from "../indexer/discovery/discovery.ts";
import { isBehindFence } from "../indexer/git/repository.ts";
import { decodeText, isBinary } from "../indexer/source-text.ts";
import { messageOf } from "../model/errors.ts";
import { readCopyState } from "../workspace/published/copy-state.ts";
import { readBytesInside } from "../workspace/source-files.ts";
import type { Place } from "./thread/jobs.ts";

const NO_TEXT = /\.(?:png|jpe?g|gif|webp|ico|mp[34]|webm|woff2?|[ot]tf|pdf|zip|gz|wasm)$/i;
const GENERATED = /\bdo not (?:edit|modify)\b|@generated|\bauto-?generated\b/i;
const HEADER_LENGTH = 1500;

export function isGenerated(text: string): boolean {
  return GENERATED.test(text.slice(0, HEADER_LENGTH));
}

export class ProjectTexts {
  /** Why, by path. */
  readonly unread = new Map<string, string>();
  private readonly place: Place;

  constructor(place: Place) {
    this.place = place;
  }

  /** Every file that the project does not ignore, of any language or none, in `sourceDir` or not. */
  paths(): string[] {
    const paths: string[] = [];
    const scope = { ...this.place.scope, everyFile: true };
    new Discovery(this.place.root, scope, process.env).scan("", ({ path, problem }) => {
      if (NO_TEXT.test(path)) return;
      if (!problem) paths.push(path);
      else if (problem.kind === "error" || problem.message.startsWith("larger")) this.unread.set(path, problem.message);
    });
    return paths.sort();
  }

  /** Empty for a binary file, and for one that joins `unread`. */
  read(path: string): string {
    try {
      const text = decodeText(readBytesInside(this.place.root, path, this.place.scope.maxFileBytes));
      return isBinary(text) ? "" : text;
    } catch (error) {
      this.unread.set(path, messageOf(error));
      return "";
    }
  }

  /** For a published project, what its publisher read in each manifest. */
  publishedManifests<T>(): Map<string, T> | undefined {
    return isBehindFence(this.place.root) ? new Map(JSON.parse(readCopyState(this.place.root).manifests)) : undefined;
  }

  /** Says which files could not be read, if any. */
  warnings(consequence: string): string[] {
    const paths = [...this.unread.keys()];
    const some = `${paths.slice(0, 3).join(", ")}${paths.length > 3 ? ` and ${paths.length - 3} more` : ""}`;
    const unpublished = `Settings and templates are not published, so ${consequence}.`;
    return [
      ...(paths.length > 0 ? [`Too large or unreadable, so ${consequence}: ${some}.`] : []),
      ...(isBehindFence(this.place.root) ? [unpublished] : []),
    ];
  }
}
