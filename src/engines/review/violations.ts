/** The layer violations that a diff brings in. */
import { rulesOf } from "../../languages/index.ts";
import { Linker } from "../../linker/linker.ts";
import { fileKeyOf } from "../../model/graph.ts";
import type { LinkSource } from "../../model/link-source.ts";
import type { GraphReader } from "../../store/reader.ts";
import type { Layering } from "../architecture/layers.ts";
import { codeImports, type ImportSite } from "../architecture/layers-files.ts";
import { type Violation, violationsOf } from "../architecture/rules.ts";
import type { ChangedFile } from "../git/changed-files.ts";
import { type OldFile, withOldFiles } from "./old-facts.ts";

/** Those at the imports of changed files, unless the old file's import of the same file broke the same rule. */
export function newViolations(
  graph: GraphReader,
  index: LinkSource,
  layering: Layering,
  { files, old }: { files: readonly ChangedFile[]; old: ReadonlyMap<string, OldFile> },
): Violation[] {
  const changed = new Set(files.map(({ path }) => path));
  const present = violationsOf(
    graph,
    layering,
    codeImports(graph).filter(({ from }) => changed.has(from)),
  );
  const violators = new Set(present.map(({ file }) => file));
  const linker = new Linker(withOldFiles(index, old), rulesOf);
  const oldPaths = new Map([...old.values()].map(({ id, path }) => [id, path]));
  const oldImports = [...old.values()]
    .filter(({ change }) => violators.has(change.path))
    .flatMap((file) =>
      linker.link(file).edges.flatMap(({ type, target, line }): ImportSite[] => {
        const to = oldPaths.get(fileKeyOf(target)) ?? graph.inventory.fileByKey(fileKeyOf(target))?.path;
        return type === "IMPORTS" && to !== undefined ? [{ from: file.path, to, line }] : [];
      }),
    );
  const now = (path = ""): string => old.get(path)?.change.path ?? path;
  // One at a time, since an import of a package is one violation that names any one of its files.
  const known = new Set(
    oldImports
      .flatMap((site) => violationsOf(graph, layering, [site]))
      .map(({ file, imported, rule }) => `${now(file)}\0${now(imported)}\0${rule}`),
  );
  return present.filter(({ file, imported, rule }) => !known.has(`${file}\0${imported}\0${rule}`));
}
