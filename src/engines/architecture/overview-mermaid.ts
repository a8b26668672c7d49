/** Modules and their dependencies as a Mermaid flowchart. */
import { counted } from "../wording.ts";
import type { Module } from "./overview-modules.ts";

/** A tangle of more says nothing. */
const ARROWS_PER_MODULE = 4;

/** A folder's name is the repository's text: whatever could mean something to Mermaid becomes an entity code. */
function escaped(name: string): string {
  return name.replace(/[^\p{L}\p{N} ./-]/gu, (character) => `#${character.codePointAt(0)};`);
}

/** Draws the first `limit` modules. A comment in the diagram counts what it leaves out. */
export function mermaidOf(modules: readonly Module[], limit: number): string {
  const drawn = modules.slice(0, limit);
  const ids = new Map(drawn.map(({ name }, position) => [name, `m${position}`]));
  const arrows = drawn.flatMap(({ name, dependsOn }) =>
    dependsOn
      .filter(([other]) => ids.has(other))
      .slice(0, ARROWS_PER_MODULE)
      .map(([other, weight]) => `  ${ids.get(name)} -->|${weight}| ${ids.get(other)}`),
  );
  const lighter = modules.reduce((sum, { dependsOn }) => sum + dependsOn.length, 0) - arrows.length;
  const left = `${counted(modules.length - drawn.length, "module")}, ${counted(lighter, "dependency", "dependencies")}`;
  return [
    "flowchart TD",
    ...drawn.map(({ name }) => `  ${ids.get(name)}["${escaped(name === "." ? "root files" : name)}"]`),
    ...arrows,
    ...(lighter > 0 || drawn.length < modules.length ? [`  %% Not drawn: ${left}`] : []),
  ].join("\n");
}
