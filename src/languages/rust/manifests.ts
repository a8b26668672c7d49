/** Reads Cargo.toml: the crates that a package builds, and the names under which it sees others. */
import type { ManifestKind } from "../../model/language.ts";
import { folderOf, resolvePath } from "../../model/paths.ts";

export interface Dependency {
  /** The package's own name, if the dependency renames it. */
  readonly renames?: string | undefined;
  /** Where a path dependency lies. */
  readonly folder?: string | undefined;
  /** The workspace's manifest has the details. */
  readonly inherited?: boolean | undefined;
}

/** By crate name, in which `-` is written `_`. A list, because a crate may be called `constructor`. */
export type Dependencies = readonly (readonly [string, Dependency])[];

export interface CargoPackage {
  readonly name: string;
  readonly libraryName: string;
  readonly libraryPath: string;
  /** Crate roots that the manifest names, beside those that Cargo finds by convention. */
  readonly roots: readonly string[];
  /** In the 2015 edition, a `use` path starts at the crate's root. */
  readonly is2015: boolean;
  readonly dependencies: Dependencies;
}

export interface CargoToml {
  readonly package?: CargoPackage | undefined;
  readonly workspaceDependencies?: Dependencies | undefined;
}

type Table = Readonly<Record<string, unknown>>;

export const CARGO_TOML: ManifestKind = {
  id: "Cargo.toml",
  matches: (fileName) => fileName === "Cargo.toml",
  async read(text, path): Promise<CargoToml> {
    const manifest = await parseToml(text);
    const folder = folderOf(path);
    return {
      package: packageOf(manifest, folder),
      workspaceDependencies: manifest.workspace
        ? dependenciesIn(tableOf(manifest.workspace).dependencies, folder)
        : undefined,
    };
  },
};

async function parseToml(text: string): Promise<Table> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (error instanceof TomlError) throw new Error(`line ${error.line}: ${error.message.split("\n")[0]}`);
    throw error;
  }
}

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"].flatMap((name) => [
  name,
  name.replace("-", "_"),
]);

function packageOf(manifest: Table, folder: string): CargoPackage | undefined {
  const { name, edition, build } = tableOf(manifest.package);
  if (typeof name !== "string") return undefined;
  const library = tableOf(manifest.lib);
  const targets = ["bin", "test", "example", "bench"].flatMap((kind) => manifest[kind] ?? []);
  const sections = [manifest, ...Object.values(tableOf(manifest.target)).map(tableOf)];
  const tables = sections.flatMap((section) => [...new Set(DEPENDENCY_TABLES)].map((table) => section[table]));
  return {
    name: crateName(name),
    libraryName: crateName(typeof library.name === "string" ? library.name : name),
    libraryPath: localPath(folder, library.path ?? "src/lib.rs") ?? "",
    roots: [build, ...targets.map((target) => tableOf(target).path)].flatMap((root) => localPath(folder, root) ?? []),
    is2015: edition === undefined || edition === "2015",
    dependencies: tables.flatMap((table) => dependenciesIn(table, folder)),
  };
}

function dependenciesIn(table: unknown, folder: string): Dependencies {
  return Object.entries(tableOf(table)).map(([name, value]) => {
    const details = tableOf(value);
    const dependency: Dependency = {
      renames: typeof details.package === "string" ? crateName(details.package) : undefined,
      folder: localPath(folder, details.path),
      inherited: details.workspace === true || undefined,
    };
    return [crateName(name), dependency];
  });
}

function tableOf(value: unknown): Table {
  return typeof value === "object" && value !== null ? (value as Table) : {};
}

function crateName(packageName: string): string {
  return packageName.replaceAll("-", "_");
}

function localPath(folder: string, path: unknown): string | undefined {
  return typeof path === "string" && !path.startsWith("/")
    ? resolvePath(folder, path.replaceAll("\\", "/"))
    : undefined;
}
