/** `package.json` and `tsconfig.json`, cut down to what resolution needs. */
import type { ParseError } from "jsonc-parser";
import type { ManifestKind } from "../../../model/language.ts";
import { lineFinder } from "../../syntax/lines.ts";

/** A target in `exports` or `imports`: a path, alternatives, or a map of subpaths or conditions. */
export type PackageTarget = string | null | readonly PackageTarget[] | { readonly [key: string]: PackageTarget };

export interface PackageJson {
  readonly name?: string | undefined;
  readonly exports?: PackageTarget | undefined;
  readonly imports?: PackageTarget | undefined;
  /** `source`, `module`, `main` and `types`, in that order. */
  readonly entries: readonly string[];
  /** Dependencies on a folder, as in `"shared": "file:../shared"`. */
  readonly links: Readonly<Record<string, string>>;
}

export interface TsConfig {
  readonly extends: readonly string[];
  readonly references: readonly string[];
  /** `include` and `files`. */
  readonly include?: readonly string[] | undefined;
  readonly baseUrl?: string | undefined;
  readonly paths?: Readonly<Record<string, readonly string[]>> | undefined;
  readonly rootDirs?: readonly string[] | undefined;
  readonly rootDir?: string | undefined;
  readonly outDir?: string | undefined;
}

type Json = Readonly<Record<string, unknown>>;

function objectIn(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

function pathIn(value: unknown): string | undefined {
  return typeof value === "string" ? value.replaceAll("\\", "/") : undefined;
}

function pathsIn(value: unknown): string[] {
  return [value].flat().flatMap((item) => pathIn(item) ?? []);
}

async function parseJson(text: string): Promise<Json> {
  try {
    return objectIn(JSON.parse(text));
  } catch {
    // Comments and trailing commas need the slower parser, which also says where a real error is.
  }
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return objectIn(value);
  throw new Error(`invalid JSON on line ${lineFinder(text)(error.offset)}: ${printParseErrorCode(error.error)}`);
}

export const PACKAGE_JSON: ManifestKind = {
  id: "package.json",
  matches: (fileName) => fileName === "package.json",
  async read(text): Promise<PackageJson> {
    const json = await parseJson(text);
    const dependencies = Object.entries({ ...objectIn(json.devDependencies), ...objectIn(json.dependencies) });
    const links = dependencies.flatMap(([name, range]) => {
      const folder = /^(?:file|link|portal):(.+)/.exec(pathIn(range) ?? "")?.[1];
      return folder ? [[name, folder]] : [];
    });
    return {
      name: typeof json.name === "string" ? json.name : undefined,
      exports: json.exports as PackageTarget | undefined,
      imports: json.imports as PackageTarget | undefined,
      entries: pathsIn([json.source, json.module, json.main, json.types, json.typings]),
      links: Object.fromEntries(links),
    };
  },
};

const CONFIG_NAME = /(?:^|\/)[jt]sconfig[^/]*\.json$/;

/** Any JSON file can be the base of a `tsconfig.json`. */
export const TSCONFIG: ManifestKind = {
  id: "tsconfig.json",
  matches: (fileName) => fileName.endsWith(".json") && !/^package(?:-lock)?\.json$/.test(fileName),
  async read(text, path): Promise<TsConfig | undefined> {
    const isNamed = CONFIG_NAME.test(path);
    if (!isNamed && !text.includes('"compilerOptions"') && !/"extends"\s*:\s*"[^"]*\.json"/.test(text))
      return undefined;
    const json = await parseJson(text);
    if (!isNamed && !json.compilerOptions && !json.extends) return undefined;
    const options = objectIn(json.compilerOptions);
    const paths = Object.entries(objectIn(options.paths)).map(([pattern, targets]) => [pattern, pathsIn(targets)]);
    return {
      extends: pathsIn(json.extends),
      references: pathsIn([json.references].flat().map((reference) => objectIn(reference).path)),
      include: json.include || json.files ? [...pathsIn(json.include), ...pathsIn(json.files)] : undefined,
      baseUrl: pathIn(options.baseUrl),
      paths: options.paths ? Object.fromEntries(paths) : undefined,
      rootDirs: options.rootDirs ? pathsIn(options.rootDirs) : undefined,
      rootDir: pathIn(options.rootDir),
      outDir: pathIn(options.outDir),
    };
  },
};
