/** Keys of settings files, read by a literal through an API that says which files it loads. */
import type { Foreign } from "../../linker/foreign.ts";
import type { DeadEnd, Framework, LinkedFile, Operand, Origin, Site, SiteReader } from "../../linker/framework.ts";
import type { Fragment } from "../../model/fragments.ts";
import { childPath, fileNameOf, folderOf, foldersAround } from "../../model/paths.ts";
import type { Derivation } from "../derived.ts";
import { ANY_FILE, eachNamed, namesAlong, nearestTo } from "../readers.ts";

interface KeyRead extends Fragment {
  readonly kind: "keyRead";
  readonly key: number;
  readonly reader: number;
}

function addReads({ line, holder }: Site, file: LinkedFile, keys: readonly Foreign[]): void {
  for (const { node } of keys) file.emit<KeyRead>({ kind: "keyRead", line, key: node, reader: holder.node });
}

/** The key in each of the nearest files that have it, which are one file for each profile. */
function keysNamed(file: LinkedFile, paths: readonly string[], name: string, fold = (key: string) => key): Foreign[] {
  const keys = paths.flatMap((path) =>
    file.foreign.outlineOf(path).filter(({ detail }) => fold(detail) === fold(name)),
  );
  return nearestTo(file.path, keys);
}

/** The files with one of these names, and those beside them that fit the pattern. */
function withProfiles({ project }: LinkedFile, names: readonly string[], pattern: RegExp): string[] {
  const folders = new Set(names.flatMap((name) => project.filesNamed(name)).map(folderOf));
  return [...folders].flatMap((folder) => project.filesIn(folder)).filter((path) => pattern.test(fileNameOf(path)));
}

const readNodeConfig: SiteReader = (site, file) => {
  if (!/^config\.(?:get|has)$/.test(site.callee.origin()?.name ?? "")) return;
  const paths = foldersAround(file.path)
    .flatMap((folder) => file.project.filesIn(childPath(folder, "config")))
    .filter((path) => /\.(?:json[c5]?|ya?ml|toml)$/.test(path));
  for (const name of site.args[0]?.texts() ?? []) addReads(site, file, keysNamed(file, paths, name));
};

const nodeConfig: Framework = {
  name: "config",
  description: "`config.get` and `config.has`, in the files of the nearest `config` folder",
  families: ["typescript"],
  packages: [],
  files: {
    matching: ANY_FILE,
    read(file) {
      if (file.imports("config")) file.eachSite("call", readNodeConfig, (name) => name === "get" || name === "has");
    },
  },
};

const MAX_MEMBERS = 8;

const readJsonMember: SiteReader = (site, file) => {
  const names: string[] = [];
  let value: Operand | undefined = site.callee;
  while (value && names.length < MAX_MEMBERS && !value.modulePath()) {
    const end: DeadEnd | undefined = value.deadEnd();
    names.unshift(end?.name ?? "");
    value = end?.owner;
  }
  const path = value?.modulePath();
  if (!path?.endsWith(".json")) return;
  // What follows the last key is a member of its value, as in `name.trim`.
  const written = `${names.join(".")}.`.replace(/^default\./, "");
  const along = file.foreign.outlineOf(path).filter(({ detail }) => written.startsWith(`${detail}.`));
  addReads(site, file, along.slice(-1));
};

function readImportedJson(file: LinkedFile): void {
  if (!file.importedNames.some((name) => name.endsWith(".json"))) return;
  for (const kind of ["use", "call"] as const) file.eachSite(kind, readJsonMember);
}

const importedJson: Framework = {
  name: "Imported JSON",
  description: "Members of a `.json` file that the same file imports or requires",
  families: ["typescript"],
  packages: [],
  files: { matching: ANY_FILE, read: readImportedJson },
};

const SPRING_FILES = ["application.yml", "application.yaml", "application.properties"];
const SPRING_PROFILE = /^application(?:-[\w-]+)?\.(?:ya?ml|properties)$/;

function addSpringReads(site: Site, file: LinkedFile, names: readonly string[]): void {
  if (names.length === 0 || !file.imports("org.springframework") || site.callee.definition()) return;
  const paths = withProfiles(file, SPRING_FILES, SPRING_PROFILE);
  // Spring takes `maxSize`, `max-size` and `max_size` for one key.
  const relaxed = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");
  for (const name of names) addReads(site, file, keysNamed(file, paths, name, relaxed));
}

const readValue: SiteReader = (site, file) => {
  const texts = (site.args[0] ?? site.keyword("value"))?.texts() ?? [];
  addSpringReads(
    site,
    file,
    texts.flatMap((text) => text.match(/(?<=\$\{)[\w.-]+(?=[:}])/g) ?? []),
  );
};

const springProperties: Framework = {
  name: "Spring properties",
  description: "`@Value`, `@ConfigurationProperties` and `Environment.getProperty`, in the `application` files",
  families: ["jvm"],
  packages: [],
  decorators: {
    Value: readValue,
    ConfigurationProperties: (site, file) =>
      addSpringReads(site, file, (site.args[0] ?? site.keyword("prefix") ?? site.keyword("value"))?.texts() ?? []),
  },
  calls: eachNamed("getProperty getRequiredProperty", (site, file) => {
    const isEnvironment = /Environment$/.test(site.receiver?.origin()?.name ?? "");
    if (isEnvironment) addSpringReads(site, file, site.args[0]?.texts() ?? []);
  }),
  // The annotations of fields and parameters count as types that their holder uses.
  files: { matching: ANY_FILE, read: (file) => file.eachSite("type", readValue, (name) => name === "Value") },
};

/** The sections that `GetSection` calls have entered. */
function sectionsOf(origin: Origin | undefined): string[] {
  const entered = origin && /Get(?:Required)?Section$/.test(origin.name) ? [origin.args[0]?.texts()[0] ?? "?"] : [];
  return origin ? [...sectionsOf(origin.previous), ...entered] : [];
}

const readConfiguration: SiteReader = (site, file) => {
  const [name] = site.args[0]?.texts() ?? [];
  const origin = name ? site.receiver?.origin() : undefined;
  if (!namesAlong(origin).some((part) => /^I?Configuration(?:Root|Manager|Builder)?$/.test(part))) return;
  const own = site.name === "GetConnectionString" ? ["ConnectionStrings", name] : [name];
  const paths = withProfiles(file, ["appsettings.json"], /^appsettings(?:\.[\w-]+)?\.json$/);
  const fold = (key: string): string => key.toLowerCase().replaceAll(":", ".");
  addReads(site, file, keysNamed(file, paths, [...sectionsOf(origin), ...own].join("."), fold));
};

const dotnetConfiguration: Framework = {
  name: "IConfiguration",
  description: "Its indexer, `GetValue`, `GetSection` and `GetConnectionString`, in the `appsettings` files",
  families: ["dotnet"],
  packages: [],
  calls: eachNamed("GetValue GetSection GetRequiredSection GetConnectionString", readConfiguration),
  files: { matching: ANY_FILE, read: (file) => file.eachSite("use", readConfiguration, (name) => name === "this[]") },
};

export const SETTINGS: readonly Framework[] = [nodeConfig, importedJson, springProperties, dotnetConfiguration];

export function joinSettings(derivation: Derivation): void {
  for (const { file, line, key, reader } of derivation.fragments<KeyRead>("keyRead"))
    derivation.addEdge(file, { type: "CONFIGURES", source: key, target: reader, line, strategy: "key" });
}
