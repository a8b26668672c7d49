/** Whether names follow the conventions of their own languages. */
import type { GraphNode, GraphReader } from "../../store/reader.ts";
import { hasOutsideAncestor } from "../outside-bases.ts";
import { isGenerated, type ProjectTexts } from "../project-texts.ts";
import { isCallable, isType } from "../structure.ts";
import { programFiles } from "./layers-files.ts";

/** Letters without case fit every style. */
const STYLES = {
  PascalCase: /^[^\p{Ll}][^_]*$/u,
  camelCase: /^[^\p{Lu}][^_]*$/u,
  MixedCaps: /^[^_]+$/,
  snake_case: /^\P{Lu}+$/u,
};
type Style = keyof typeof STYLES;
type Convention = readonly [types: Style, functions: Style, ...alsoForFunctions: Style[]];

/** Components, constructors and composables are functions that are named as types are. */
const WITH_COMPONENTS: Convention = ["PascalCase", "camelCase", "PascalCase"];

/** A language with no one convention, such as C, C++ or Lua, is not judged. */
const CONVENTIONS: Readonly<Record<string, Convention>> = {
  typescript: WITH_COMPONENTS,
  javascript: WITH_COMPONENTS,
  vue: WITH_COMPONENTS,
  svelte: WITH_COMPONENTS,
  kotlin: WITH_COMPONENTS,
  java: ["PascalCase", "camelCase"],
  scala: ["PascalCase", "camelCase"],
  swift: ["PascalCase", "camelCase"],
  dart: ["PascalCase", "camelCase"],
  php: ["PascalCase", "camelCase", "snake_case"],
  c_sharp: ["PascalCase", "PascalCase"],
  go: ["MixedCaps", "MixedCaps"],
  python: ["PascalCase", "snake_case"],
  ruby: ["PascalCase", "snake_case"],
  rust: ["PascalCase", "snake_case"],
  elixir: ["PascalCase", "snake_case"],
};

export interface Misnamed {
  readonly node: GraphNode;
  readonly wanted: Style;
}

export function namingOf(graph: GraphReader, texts: ProjectTexts): { checked: number; misnamed: Misnamed[] } {
  const misnamed: Misnamed[] = [];
  let checked = 0;
  for (const file of programFiles(graph)) {
    const [forTypes, ...forFunctions] = CONVENTIONS[file.language] ?? [];
    if (!forTypes || isGenerated(texts.read(file.path))) continue;
    for (const node of graph.nodesIn(file)) {
      const name = node.name.replace(/^[_$#]+|[_?!=]+$/g, "");
      if (node.isConstructor || !(isType(node) || isCallable(node)) || !/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) continue;
      checked++;
      const styles = isType(node) ? [forTypes] : forFunctions;
      if (styles.some((style) => STYLES[style].test(name)) || isNamedElsewhere(graph, node)) continue;
      misnamed.push({ node, wanted: styles[0] as Style });
    }
  }
  return { checked, misnamed };
}

/** An override takes its name from its base, and a function for another language from that language. */
function isNamedElsewhere(graph: GraphReader, { key, label, signature }: GraphNode): boolean {
  if (/\b(?:override|extern|native)\b/.test(signature)) return true;
  if (label !== "CodeMethod") return false;
  if (graph.edgesFrom([key], ["IMPLEMENTS"]).length > 0) return true;
  return graph.edgesTo([key], ["DEFINES_METHOD"]).some(({ source }) => hasOutsideAncestor(graph, source));
}
