/** The commits that changed a file or a symbol, by git log. */
import type { GraphNode } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { diffFiles } from "../history/symbol-diff.ts";
import { dayOf, type LineRange } from "./ownership.ts";
import { type TrackedFile, trackedFile, type Untold, withGitLines, workingBytes } from "./tracked-file.ts";

export interface Commit {
  readonly hash: string;
  /** The subject. */
  readonly message: string;
  readonly author: string;
  /** The author's day, in UTC. */
  readonly date: string;
}

export interface History {
  readonly status: TrackedFile["status"] | Untold["status"] | "uncommitted";
  readonly note: string | undefined;
  /** Newest first. */
  readonly commits: readonly Commit[];
  /** Whether there are older ones. */
  readonly hasMore: boolean;
}

/** Follows the file through renames. */
export async function historyOf(
  workspace: Workspace,
  file: string,
  limit: number,
  symbol?: GraphNode,
): Promise<History> {
  const tracked = await trackedFile(workspace, file);
  const none = { commits: [], hasMore: false };
  if (!("checkout" in tracked)) return { ...tracked, ...none };
  const { checkout, status, note } = tracked;
  const path = checkout.toGit(tracked.path);
  const range = symbol && (await committedRange(workspace, tracked, symbol));
  if (symbol && !range) {
    return { status: "uncommitted", note: `${symbol.qualifiedName} is not in the last commit.`, ...none };
  }
  const scope = range
    ? ["--no-follow", `-L${range.startLine},${range.endLine}:${path}`, "HEAD"]
    : ["--follow", "HEAD", "--", path];
  const format = [
    "--format=%x00%H%x00%s%x00%aN%x00%at%x00",
    "--encoding=UTF-8",
    "--no-patch",
    "--no-textconv",
    "--no-ext-diff",
  ];
  const fields = await checkout.fields(["log", `--max-count=${limit + 1}`, ...format, ...scope]);
  const commits: Commit[] = [];
  for (let at = 1; at < fields.length; at += 5) {
    const [hash = "", message = "", author = "", seconds] = fields.slice(at, at + 4);
    commits.push({ hash, message, author, date: dayOf(seconds) });
  }
  return { status, note, commits: commits.slice(0, limit), hasMore: commits.length > limit };
}

/** git wants the lines of the last commit, and edits since then may have moved the symbol. */
async function committedRange(
  workspace: Workspace,
  { checkout, path }: TrackedFile,
  symbol: GraphNode,
): Promise<LineRange | undefined> {
  const committed = withGitLines(await checkout.output(["cat-file", "blob", `HEAD:${checkout.toGit(path)}`]), path);
  const working = workingBytes(workspace, symbol.file);
  if (committed.equals(working)) return symbol;
  const pair = { before: { path, content: committed }, after: { path: symbol.file, content: working } };
  const [diff] = await diffFiles(workspace.settings, [pair]);
  const now = diff?.after?.symbols.find(({ id }) => id === symbol.id);
  const modified = diff?.modified.find(({ after }) => after === now)?.before;
  const same = diff?.before?.symbols.filter(
    ({ hash, qualifiedName }) => hash === now?.hash && qualifiedName === now.qualifiedName,
  );
  return modified ?? same?.find(({ descriptor }) => descriptor === now?.descriptor) ?? same?.[0];
}
