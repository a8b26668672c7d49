/** Who last changed each line, by git blame. */
import { compareText } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { type Checkout, gitFailure } from "./checkout.ts";
import { type TrackedFile, trackedFile, type Untold, withGitLines, workingBytes } from "./tracked-file.ts";

export interface LineRange {
  readonly startLine: number;
  readonly endLine: number;
}

export interface Owner {
  readonly name: string;
  readonly email: string;
  readonly lines: number;
  /** The day of the newest of those lines, in UTC. */
  readonly date: string;
}

export interface Ownership {
  readonly status: TrackedFile["status"] | Untold["status"];
  readonly note: string | undefined;
  /** Most lines first. */
  readonly owners: readonly Owner[];
  readonly uncommittedLines: number;
}

export function dayOf(seconds: string | undefined): string {
  return new Date(Number(seconds) * 1000).toJSON()?.slice(0, 10) ?? "";
}

/** Of the file as it is on disk, or of some of its lines. */
export async function ownershipOf(workspace: Workspace, file: string, range?: LineRange): Promise<Ownership> {
  const bytes = workingBytes(workspace, file);
  const tracked = await trackedFile(workspace, file);
  const { status, note } = tracked;
  if (!("checkout" in tracked)) return { status, note, owners: [], uncommittedLines: 0 };
  const contents = range ? withGitLines(bytes, file) : bytes;
  const parts = await blame(tracked.checkout, tracked.path, { contents }, range ? [range] : []);
  const uncommittedLines = parts.find(({ commit }) => isUncommitted(commit))?.lines ?? 0;
  return { status, note, owners: ownersOf(parts), uncommittedLines };
}

/** The lines of one commit. */
export interface Blamed extends Owner {
  readonly commit: string;
}

const isUncommitted = (commit: string): boolean => /^0+$/.test(commit);

/** No range means the whole file. A change of white space alone takes no line over. */
export async function blame(
  checkout: Checkout,
  file: string,
  version: { readonly contents: Buffer } | { readonly commit: string },
  ranges: readonly LineRange[],
): Promise<Blamed[]> {
  const [source, input] = "commit" in version ? [[version.commit]] : [["--contents", "-"], version.contents];
  const lines = ranges.map(({ startLine, endLine }) => `-L${startLine},${endLine}`);
  const rest = [
    "--incremental",
    "-w",
    "--no-textconv",
    "--encoding=UTF-8",
    ...lines,
    ...source,
    "--",
    checkout.toGit(file),
  ];
  let result = await checkout.attempt(["blame", ...rest], input);
  // blame.ignoreRevsFile is often set for all of a user's repositories, and git stops where that file is missing.
  if (!result.ok && result.stderr.includes("could not open object name list")) {
    result = await checkout.attempt(["blame", "--no-ignore-revs-file", ...rest], input);
  }
  if (!result.ok) throw gitFailure(["blame"], result);

  const commits = new Map<string, { commit: string; name: string; email: string; lines: number; date: string }>();
  for (const entry of result.stdout.toString().split(/^filename .*\n/m)) {
    const [, commit, count] = /^([0-9a-f]+) \d+ \d+ (\d+)\n/.exec(entry) ?? [];
    if (commit === undefined) continue;
    const field = (name: string): string => new RegExp(`\n${name} ([^\n]*)`).exec(entry)?.[1] ?? "";
    const known = commits.get(commit) ?? {
      commit,
      name: field("author"),
      email: field("author-mail").slice(1, -1),
      lines: 0,
      date: dayOf(field("author-time")),
    };
    known.lines += Number(count);
    commits.set(commit, known);
  }
  return [...commits.values()];
}

/** One owner for each address, under the newest name. git has applied `.mailmap`. */
export function ownersOf(parts: readonly Blamed[]): Owner[] {
  const owners = new Map<string, Owner>();
  for (const { commit, name, email, lines, date } of parts.toSorted((a, b) => compareText(a.date, b.date))) {
    const key = email.toLowerCase() || name;
    if (!isUncommitted(commit)) owners.set(key, { name, email, lines: lines + (owners.get(key)?.lines ?? 0), date });
  }
  return [...owners.values()].sort((a, b) => b.lines - a.lines || compareText(a.email, b.email));
}
