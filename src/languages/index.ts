/** The language table. */
import type { Language, LinkRules, ManifestKind } from "../model/language.ts";
import { extensionOf, fileNameOf } from "../model/paths.ts";
import { bash } from "./bash/index.ts";
import { c, cpp } from "./c/index.ts";
import { cmake } from "./cmake/index.ts";
import { csharp } from "./csharp/index.ts";
import { css } from "./css/index.ts";
import { dart } from "./dart/index.ts";
import { idByFileName, idByFileNamePrefix, idByShebang } from "./detection.ts";
import { dockerfile } from "./dockerfile/index.ts";
import { elisp } from "./elisp/index.ts";
import { elixir } from "./elixir/index.ts";
import { erlang } from "./erlang/index.ts";
import { go } from "./go/index.ts";
import { graphql } from "./graphql/index.ts";
import { haskell } from "./haskell/index.ts";
import { hcl } from "./hcl/index.ts";
import { java } from "./java/index.ts";
import { kotlin } from "./kotlin/index.ts";
import { lua } from "./lua/index.ts";
import { markdown } from "./markdown/index.ts";
import { nim } from "./nim/index.ts";
import { ocaml } from "./ocaml/index.ts";
import { php } from "./php/index.ts";
import { protobuf } from "./protobuf/index.ts";
import { python } from "./python/index.ts";
import { r } from "./r/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { scala } from "./scala/index.ts";
import { json, properties, toml, xml, yaml } from "./settings/index.ts";
import { sql } from "./sql/index.ts";
import { swift } from "./swift/index.ts";
import { javascript, typescript } from "./typescript/index.ts";
import { html, svelte, vue } from "./web/index.ts";
import { zig } from "./zig/index.ts";

export const LANGUAGES: readonly Language[] = [
  typescript,
  javascript,
  python,
  go,
  java,
  scala,
  kotlin,
  c,
  cpp,
  rust,
  csharp,
  php,
  lua,
  bash,
  r,
  zig,
  nim,
  elixir,
  erlang,
  haskell,
  ocaml,
  elisp,
  ruby,
  dart,
  vue,
  svelte,
  html,
  json,
  yaml,
  toml,
  xml,
  properties,
  sql,
  graphql,
  protobuf,
  hcl,
  dockerfile,
  cmake,
  css,
  markdown,
  swift,
];

const byId = new Map(LANGUAGES.map((language) => [language.id, language]));
const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions.map((end) => [end, language])));
const manifestKinds = [...new Set(LANGUAGES.flatMap((language) => language.rules.manifests))];

export function languageById(id: string): Language {
  const language = byId.get(id);
  if (!language) throw new Error(`Unknown language "${id}"`);
  return language;
}

export function rulesOf(languageId: string): LinkRules {
  return languageById(languageId).rules;
}

export function languageOf(path: string): Language | undefined {
  const fileName = fileNameOf(path);
  return (
    byId.get(idByFileName(fileName) ?? "") ??
    byExtension.get(extensionOf(path)) ??
    byId.get(idByFileNamePrefix(fileName) ?? "")
  );
}

/** For a file with no extension, given the beginning of its text. */
export function languageOfScript(start: string): Language | undefined {
  return byId.get(idByShebang(start) ?? "");
}

/** Settles what a path leaves open: a `.h` file may be C or C++. */
export async function languageOfText(language: Language, path: string, text: string): Promise<Language> {
  if (language !== c) return language;
  const { isCppFile } = await import("./c/preprocess/preprocess.ts");
  return isCppFile(text, path) ? cpp : c;
}

export function manifestKindsOf(path: string): ManifestKind[] {
  const fileName = fileNameOf(path);
  return manifestKinds.filter((kind) => kind.matches(fileName));
}
