/** The files and imports that layers and cycles are about. */
import { FILE_SLOT, fileKeyOf, nodeId } from "../../model/graph.ts";
import { compareText, type GraphReader, type SourceFile } from "../../store/reader.ts";
import { holdsSettings, roleOf } from "../search/roles.ts";

export interface ImportSite {
  readonly from: string;
  readonly to: string;
  readonly line: number;
  readonly typeOnly?: boolean;
  readonly dynamic?: boolean;
}

/** A link from a page or a settings file is no dependency of code. */
export function holdsCode({ language }: SourceFile): boolean {
  return language !== "markdown" && language !== "html" && !holdsSettings(language);
}

const NO_PROGRAM = new Set(["css", "sql", "graphql", "protobuf", "dockerfile", "cmake"]);

/** The project's own program: no tests, examples, documents, styles, schemas or build files. Sorted by path. */
export function programFiles(graph: GraphReader): readonly SourceFile[] {
  return graph.remember("program files", () =>
    graph.inventory
      .files()
      .filter((file) => holdsCode(file) && !NO_PROGRAM.has(file.language))
      .filter(({ path, language }) => roleOf(path, language) === "source"),
  );
}

/** Sorted by importer, then line. */
export function codeImports(graph: GraphReader): readonly ImportSite[] {
  return graph.remember("code imports", () => {
    const files = new Map(graph.inventory.files().map((file) => [file.key, file]));
    return graph
      .edgesTo(
        [...files.keys()].map((key) => nodeId(key, FILE_SLOT)),
        ["IMPORTS"],
      )
      .flatMap(({ source, target, line }) => {
        const [from, to] = [files.get(fileKeyOf(source)), files.get(fileKeyOf(target))];
        return from && to && holdsCode(from) ? [{ from: from.path, to: to.path, line }] : [];
      })
      .sort((a, b) => compareText(a.from, b.from) || a.line - b.line || compareText(a.to, b.to));
  });
}
