import { z } from "zod";
import { communitiesOf } from "../../engines/graph/communities.ts";
import type { ReferenceMode } from "../../engines/reference/findings.ts";
import { rolesAskedFor } from "../../engines/search/roles.ts";
import type { Searcher } from "../../engines/search/search.ts";
import { counted } from "../../engines/wording.ts";
import { LodegraphError } from "../../model/errors.ts";
import type { Workspace } from "../../workspace/types.ts";
import { ranked } from "../budget.ts";
import { defineTool, text } from "../tool.ts";

const ASKED_BY: readonly (readonly [ReferenceMode, RegExp])[] = [
  ["structure", /\b(?:folder|directory|file|repo|repository|project) (?:structure|layout|tree)\b/i],
  ["architecture", /\b(?:architecture|architectural|overview|adrs?|design decisions?)\b/i],
  ["patterns", /\b(?:usages?|conventions?|examples? of)\b/i],
];

function modeFor(query: string | undefined, symbol: string | undefined): ReferenceMode {
  if (symbol !== undefined) return "code";
  if (query === undefined) return "structure";
  return (
    ASKED_BY.find(([, words]) => words.test(query))?.[0] ?? (rolesAskedFor(query).includes("doc") ? "docs" : "all")
  );
}

export const referenceQuery = defineTool({
  name: "ref_query",
  description: "Search another local repository's code, docs or structure, without switching to it.",
  manual: `Gives \`repoName\`, \`repoPath\`, \`mode\` (as resolved), \`resultCount\` and \`findings[]\` of \`{type, file, score, excerpt}\`.
A \`doc\` adds \`heading\` and \`line\`, \`code\` adds \`line\` and \`symbol\`, and the repository's \`structure\` adds \`tree\`, whose
folders say how many \`files\` they hold and how many \`more\` entries are not shown. \`score\` is 1 over the rank.

| \`mode\` | Findings | With no \`query\` or \`symbol\` |
|---|---|---|
| \`code\` | The symbol's definitions, and the best code for the query, without tests | The most used symbols of central files |
| \`patterns\` | The best three symbols, each with one use from each file (\`uses\`) | The same for those symbols |
| \`docs\` | Sections, as \`search_docs\` finds them | The first sections of the top documents |
| \`architecture\` | Sections of READMEs, ADRs and architecture pages; the tree; communities of files | The same |
| \`structure\` | The tree of indexed files | The same |
| \`all\` | \`code\` and \`docs\` in turn, and the tree | The same |
| \`auto\` | \`code\` for a symbol; a mode that the query's words name; else \`all\` | \`structure\` |

\`repoPath\` is absolute, or relative to the session's project. The first call waits for the repository's index, which is
kept in the data folder, and later calls update it. The repository is not registered as a project, watched or written
to. Error: \`REF_REPO_NOT_FOUND\`.`,
  category: "semantic",
  readOnly: true,
  input: {
    repoPath: text(),
    query: text().optional(),
    mode: z.enum(["auto", "docs", "architecture", "code", "patterns", "all", "structure"]).default("auto"),
    symbol: text().optional(),
    limit: z.number().int().min(1).max(20).default(10),
  },
  run: async ({ repoPath, query, symbol, limit, ...input }, context) => {
    const mode = input.mode === "auto" ? modeFor(query, symbol) : input.mode;
    const words = mode === "structure" ? undefined : (query ?? symbol);
    const { needsClustering, ReferenceReader } = await import("../../engines/reference/findings.ts");
    const { withSearch } = await import("../../engines/search/search.ts");

    const ask = async (workspace: Workspace) => {
      // No deadline: the index ends with the visit, so a build that was cut short would never finish.
      await workspace.update({ onProgress: context.onProgress });
      const clustering = needsClustering(mode, words !== undefined)
        ? await communitiesOf(workspace, "file")
        : undefined;
      const answer = (search?: Searcher) =>
        context.read(workspace, (view) => {
          const reader = new ReferenceReader(workspace, view, {
            words: words ?? "",
            symbol,
            limit,
            search,
            clustering,
          });
          const findings = reader
            .findings(mode)
            .map((finding, rank) => ({ ...finding, score: Number((1 / (rank + 1)).toFixed(3)) }));
          const resultCount = Math.min(findings.length, limit);
          const { name, root } = view.project;
          return {
            summary: [`${counted(resultCount, "finding")} in ${name} (${mode}).`, ...reader.notes].join(" "),
            hint: resultCount === 0 ? 'Try other words, or mode "all".' : undefined,
            data: {
              repoName: name,
              repoPath: root,
              mode,
              resultCount,
              findings: ranked(findings, (it) => it, { limit }),
            },
          };
        });
      return words === undefined ? answer() : withSearch(workspace, words, answer, context.onProgress);
    };
    return context.session.visit(repoPath, ask).catch((error) => {
      if (!(error instanceof LodegraphError) || error.code !== "WORKSPACE_NOT_FOUND") throw error;
      throw new LodegraphError(
        "REF_REPO_NOT_FOUND",
        error.message,
        "Give the path of a repository's folder on this machine.",
      );
    });
  },
});
