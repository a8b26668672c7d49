/** The language table. */
import type { Language, LinkRules, ManifestKind } from "../model/language.ts";
import { extensionOf, fileNameOf } from "../model/paths.ts";
import { c, cpp } from "./c/index.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { python } from "./python/index.ts";
import { rust } from "./rust/index.ts";
import { javascript, typescript } from "./typescript/index.ts";

export const LANGUAGES: readonly Language[] = [typescript, javascript, python, go, java, c, cpp, rust, csharp];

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
  return byExtension.get(extensionOf(path));
}

export function manifestKindsOf(path: string): ManifestKind[] {
  const fileName = fileNameOf(path);
  return manifestKinds.filter((kind) => kind.matches(fileName));
}
