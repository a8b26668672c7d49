/** What `ref_query` shows of a repository in each mode. The searching is that of the other tools. */

import { holdsSettings } from "../../languages/settings/secrets.ts";
import type { EdgeType } from "../../model/graph.ts";
import { isTestFile } from "../../model/test-files.ts";
import { compareNodes, type GraphNode, type GraphReader, type SourceFile } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { type DocumentKind, documentKindOf, documentsOf, sectionsOf } from "../docs/documents.ts";
import { excerptOf, type FoundSection, sectionsAbout, sectionsNaming } from "../docs/find.ts";
import { DocLinks } from "../docs/links.ts";
import type { Clustering } from "../graph/clustering.ts";
import { communitiesFor } from "../graph/communities.ts";
import { locate } from "../locate.ts";
import { centralFiles, isDefinition } from "../pilot/choose.ts";
import { roleOf } from "../search/roles.ts";
import type { Searcher } from "../search/search.ts";
import type { SourceLines } from "../source.ts";
import { didYouMean } from "../spelling.ts";
import { isCallable, isFolder, nodeIn } from "../structure.ts";
import { counted } from "../wording.ts";
import { type FileTree, fileTree } from "./tree.ts";

const EXCERPT_LINES = 8;
const EXCERPT_LENGTH = 360;
const USED_SYMBOLS = 3;
const COMMUNITIES = 4;
const TREE_ENTRIES = { alone: 60, beside: 14 };
const USES: readonly EdgeType[] = ["CALLS", "ASYNC_CALLS", "USAGE", "INHERITS", "IMPLEMENTS", "USES_TYPE"];
const OVERVIEW_KINDS: readonly DocumentKind[] = ["architecture", "adr", "readme"];

export type ReferenceMode = "docs" | "architecture" | "code" | "patterns" | "all" | "structure";

export interface Finding {
  readonly type: "doc" | "code" | "structure";
  readonly file: string;
  readonly excerpt: string;
  readonly line?: number;
  readonly heading?: string;
  readonly symbol?: string;
  /** For a use, the id of what is used. */
  readonly uses?: string;
  readonly link?: string | undefined;
  readonly tree?: FileTree;
}

export interface Question {
  /** The query, or else the symbol. Set when `search` is. */
  readonly words: string;
  readonly symbol: string | undefined;
  readonly limit: number;
  readonly search: Searcher | undefined;
  /** Of files. Set where `needsClustering` says so. */
  readonly clustering: Clustering | undefined;
}

/** For communities, or for the central files that stand in for a search's hits. */
export function needsClustering(mode: ReferenceMode, hasSearch: boolean): boolean {
  return mode === "architecture" || (!hasSearch && mode !== "docs" && mode !== "structure");
}

/** Lists take turns, so that a limit or a budget keeps the best of each. */
function interleaved<T>(...lists: readonly (readonly T[])[]): T[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, rank) => lists.flatMap((list) => list.slice(rank, rank + 1))).flat();
}

export class ReferenceReader {
  readonly notes = new Set<string>();
  private readonly workspace: Workspace;
  private readonly graph: GraphReader;
  private readonly source: SourceLines;
  private readonly question: Question;
  /** What the question's symbol may be. */
  private readonly named: readonly GraphNode[];

  constructor(workspace: Workspace, view: { graph: GraphReader; source: SourceLines }, question: Question) {
    this.workspace = workspace;
    this.graph = view.graph;
    this.source = view.source;
    this.question = question;
    this.named = question.symbol === undefined ? [] : this.locate(question.symbol);
  }

  /** Best first. */
  findings(mode: ReferenceMode): Finding[] {
    if (mode === "structure") return [this.structure(TREE_ENTRIES.alone)];
    if (mode === "docs") return this.docs(documentsOf(this.graph));
    if (mode === "code") return this.symbols().map((node) => this.code(node));
    if (mode === "patterns") return this.patterns();
    if (mode === "architecture") {
      const overviews = documentsOf(this.graph).filter(({ path }) => OVERVIEW_KINDS.includes(documentKindOf(path)));
      return interleaved(this.docs(overviews), [this.structure(TREE_ENTRIES.beside)], this.communities());
    }
    const found = interleaved(this.findings("code"), this.findings("docs"));
    // The tree takes the last place that the limit leaves, unless that is the only one.
    const place = Math.max(1, this.question.limit - 1);
    return [...found.slice(0, place), this.structure(TREE_ENTRIES.beside), ...found.slice(place)];
  }

  private get clustering(): Clustering {
    if (!this.question.clustering) throw new Error("This question needs the communities of files");
    return this.question.clustering;
  }

  private locate(symbol: string): readonly GraphNode[] {
    const location = locate(this.graph, symbol, { root: this.workspace.project.root });
    const quoted = JSON.stringify(symbol);
    if (location.kind === "found") {
      if (!location.exact) this.notes.add(`Read ${quoted} as ${location.node.id}, the only near match.`);
      return [location.node].filter((node) => !isFolder(node));
    }
    if (location.kind === "ambiguous") {
      this.notes.add(`${quoted} fits ${counted(location.candidates.length, "symbol")}.`);
      return location.candidates.filter((node) => !isFolder(node));
    }
    this.notes.add(
      `No symbol is named ${quoted}, so it was searched as text. ${didYouMean(location.suggestions)}`.trim(),
    );
    return [];
  }

  /** The named symbols, or else the search's hits, or else the most used symbol of each central file. */
  private symbols(): readonly GraphNode[] {
    const { graph, named } = this;
    const { search, limit, words, symbol } = this.question;
    if (named.length > 0 && words === symbol) return named;
    if (search) {
      const { hits, notes, isWeak } = search(graph, { limit, roles: ["source", "example"] });
      for (const note of isWeak ? [...notes, "No code matches well."] : notes) this.notes.add(note);
      return [...named, ...hits.map(({ node }) => node).filter(({ id }) => !named.some((node) => node.id === id))];
    }
    const files = centralFiles(graph, this.clustering).filter(
      ({ path, language }) => roleOf(path, language) === "source",
    );
    return files.slice(0, limit).flatMap((file) => {
      const nodes = graph.nodesIn(file).filter((node) => isDefinition(node) && node.exported);
      const uses = graph.inDegrees(nodes.map(({ key }) => key));
      return nodes.sort((a, b) => (uses.get(b.key) ?? 0) - (uses.get(a.key) ?? 0)).slice(0, 1);
    });
  }

  private code(node: GraphNode): Finding {
    const symbol = node.label === "CodeFile" ? {} : { symbol: node.qualifiedName };
    return { type: "code", file: node.file, line: node.line, ...symbol, excerpt: this.excerpt(node) };
  }

  /** A file's first lines are often its licence, and a setting's may hold secrets: these show signatures. */
  private excerpt(node: GraphNode): string {
    const file = node.label === "CodeFile" ? this.graph.inventory.file(node.file) : undefined;
    const shown = file ? this.graph.nodesIn(file).filter(isDefinition) : [node];
    if (!holdsSettings(node.language) && (!file || shown.length === 0)) {
      return this.lines(node.file, node.startLine, node.endLine);
    }
    const text = shown.map(({ signature }) => signature).join("\n");
    return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
  }

  private lines(file: string, startLine: number, endLine: number): string {
    const lines = this.source.of(file).slice(startLine - 1, Math.min(endLine, startLine + EXCERPT_LINES - 1));
    const indent = Math.min(
      ...lines.map((line) => (line.trim() ? line.length - line.trimStart().length : line.length + 1000)),
    );
    const text = lines
      .map((line) => line.slice(indent))
      .join("\n")
      .trimEnd();
    const isCut = text.length > EXCERPT_LENGTH || startLine + lines.length <= endLine;
    return isCut ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
  }

  /** Each of the best symbols, and then how it is used: once in each file, outside tests first. */
  private patterns(): Finding[] {
    const { graph } = this;
    const symbols = this.named.length > 0 ? this.named : this.symbols().filter(isDefinition);
    const examples = symbols.slice(0, USED_SYMBOLS).map((used) => {
      const edges = graph.edgesTo([used.key], USES);
      const users = graph.nodes(edges.map(({ source }) => source));
      const sites = edges
        .map(({ source, line, type, strategy }) => ({
          user: nodeIn(users, source),
          line,
          rank: USES.indexOf(type),
          strategy,
        }))
        .sort(
          (a, b) =>
            Number(isTestFile(a.user.file)) - Number(isTestFile(b.user.file)) ||
            a.rank - b.rank ||
            compareNodes(a.user, b.user) ||
            a.line - b.line,
        );
      const files = new Set<string>();
      const firsts = sites.filter(({ user }) => !files.has(user.file) && files.add(user.file));
      const uses = firsts.slice(0, this.question.limit).map(({ user, line, strategy }): Finding => {
        const excerpt = this.lines(user.file, Math.max(user.startLine, line - 1), Math.min(user.endLine, line + 2));
        const symbol = isCallable(user) ? { symbol: user.qualifiedName } : {};
        return {
          type: "code",
          file: user.file,
          line,
          ...symbol,
          uses: used.id,
          link: strategy === "name" ? "guess" : undefined,
          excerpt,
        };
      });
      return [this.code(used), ...uses];
    });
    const [first = [], ...others] = examples;
    return [...first.slice(0, 2), ...interleaved(first.slice(2), ...others)];
  }

  private docs(documents: readonly SourceFile[]): Finding[] {
    if (documentsOf(this.graph).length === 0) this.notes.add("It has no Markdown files.");
    const seen = new Set<string>();
    const distinct = this.sections(documents).filter(
      ({ section: { node } }) => !seen.has(node.id) && seen.add(node.id),
    );
    return distinct.slice(0, this.question.limit).map((found) => ({
      type: "doc",
      file: found.section.node.file,
      heading: found.section.heading,
      line: found.section.startLine,
      link: found.link,
      excerpt: excerptOf(found, this.source),
    }));
  }

  /** With nothing asked, the documents nearest the root speak first. */
  private sections(documents: readonly SourceFile[]): FoundSection[] {
    const { graph } = this;
    const { search, words, limit } = this.question;
    if (!search) {
      const depthOf = ({ path }: SourceFile): number =>
        path.split("/").length - Number(documentKindOf(path) === "readme");
      return documents
        .toSorted((a, b) => depthOf(a) - depthOf(b))
        .slice(0, limit)
        .flatMap((file) =>
          sectionsOf(graph, file)
            .filter(({ node, startLine, endLine }) => isDefinition(node) && endLine > startLine + 1)
            .slice(0, 2),
        )
        .map((section) => ({ section, score: 0, words: [] }));
    }
    const links = new DocLinks(this.workspace, graph);
    const paths = new Set(documents.map(({ path }) => path));
    const naming = sectionsNaming(graph, links, this.named);
    const { found, notes, isWeak } = sectionsAbout(graph, search, words, { limit, documents });
    for (const note of [...notes, ...links.errors]) this.notes.add(note);
    if (isWeak && naming.length === 0 && documents.length > 0) this.notes.add("No document matches well.");
    return [...naming.filter(({ section }) => paths.has(section.node.file)), ...found];
  }

  /** Those around the question's code, or else the largest. */
  private communities(): Finding[] {
    const { clustering } = this;
    const near = this.question.search ? communitiesFor(clustering, this.symbols()) : [];
    return (near.length > 0 ? near : communitiesFor(clustering))
      .filter(({ memberCount }) => memberCount > 1)
      .slice(0, COMMUNITIES)
      .map(({ label, summary }) => ({ type: "structure", file: ".", heading: label, excerpt: summary }));
  }

  private structure(entries: number): Finding {
    const { files, lines, languages } = this.graph.inventory.totals();
    const most = Object.entries(languages)
      .slice(0, 5)
      .map(([language, count]) => `${language} ${count}`);
    return {
      type: "structure",
      file: ".",
      excerpt: `${counted(files, "indexed file")}, ${counted(lines, "line")}${files > 0 ? `; mostly ${most.join(", ")}` : ""}.`,
      tree: fileTree(this.graph, this.workspace.project.name, entries),
    };
  }
}
