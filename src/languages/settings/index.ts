/** JSON, YAML, TOML, XML and properties: files of settings, whose keys are nodes. */
import type { Language } from "../../model/language.ts";
import { familyRules } from "../scanning/file-links.ts";

const rules = familyRules("settings");
const LIMITS = "what is inside lists, and the keys of data files, are left out";

export const json: Language = {
  id: "json",
  extensions: ["json", "jsonc", "json5"],
  summary: `Keys by their dotted paths, with the comments above them; ${LIMITS}.`,
  rules,
  loadExtractor: async () => (await import("./json.ts")).extract,
};

export const yaml: Language = {
  id: "yaml",
  extensions: ["yaml", "yml"],
  summary: `Keys of block mappings by their dotted paths, with the comments above them; ${LIMITS}.`,
  rules,
  loadExtractor: async () => (await import("./yaml.ts")).extract,
};

export const toml: Language = {
  id: "toml",
  extensions: ["toml"],
  summary: `Tables and keys by their dotted paths, with the comments above them; ${LIMITS}.`,
  rules,
  loadExtractor: async () => (await import("./toml.ts")).extract,
};

export const xml: Language = {
  id: "xml",
  extensions: ["xml"],
  summary: `Elements by their dotted paths, named by their \`key\`, \`name\` or \`id\` if they have one; ${LIMITS}.`,
  rules,
  loadExtractor: async () => (await import("./xml.ts")).extract,
};

export const properties: Language = {
  id: "properties",
  extensions: ["properties"],
  summary: "Keys, with the comments above them; the keys of data files are left out.",
  rules,
  loadExtractor: async () => (await import("./properties.ts")).extract,
};
