/** Vue, Svelte and HTML: markup around scripts, in the family of TypeScript and JavaScript. */
import type { Language } from "../../model/language.ts";
import { typescript } from "../typescript/index.ts";

const { rules } = typescript;

export const vue: Language = {
  id: "vue",
  extensions: ["vue"],
  summary:
    "Scripts as TypeScript or JavaScript, the component as a class with its options' methods, and the components, handlers and expressions of its template; Pug templates and styles are not read.",
  rules,
  loadExtractor: async () => (await import("./vue.ts")).extract,
};

export const svelte: Language = {
  id: "svelte",
  extensions: ["svelte"],
  summary:
    "Scripts as TypeScript or JavaScript, the component as a class, and the components, handlers, actions and expressions of its markup; the values of `$store` names and styles are not read.",
  rules,
  loadExtractor: async () => (await import("./svelte.ts")).extract,
};

export const html: Language = {
  id: "html",
  extensions: ["html", "htm"],
  summary:
    "Inline scripts and event handlers as JavaScript, and links to scripts, styles and pages; a link that a server template computes is not followed.",
  rules,
  loadExtractor: async () => (await import("./html.ts")).extract,
};
