/** The files and imports that layers and cycles are about. */

import { holdsSettings } from "../../languages/settings/secrets.ts";
import type { GraphReader, SourceFile } from "../../store/reader.ts";
import { fileImports } from "../dependencies/imports.ts";
import { roleOf } from "../search/roles.ts";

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
/** Such as `.devcontainer`, `.github` and `.husky`. */
const TOOL_FOLDER = /^\.[^/]+\//;

/** The project's own program: no tests, examples, documents, styles, schemas, build files or tools' folders. By path. */
export function programFiles(graph: GraphReader): readonly SourceFile[] {
  return graph.remember("program files", () =>
    graph.inventory
      .files()
      .filter((file) => holdsCode(file) && !NO_PROGRAM.has(file.language))
      .filter(({ path }) => !TOOL_FOLDER.test(path))
      .filter(({ path, language }) => roleOf(path, language) === "source"),
  );
}

/** Sorted by importer, then line. Rust's `mod x;` places a file, and is no use of it. */
export function codeImports(graph: GraphReader): readonly ImportSite[] {
  return graph.remember("code imports", () => {
    const imports = fileImports(graph);
    const importers = graph.inventory.files().filter(holdsCode);
    return importers.flatMap(({ path }) => imports.from(path).filter(({ declaration }) => !declaration));
  });
}
