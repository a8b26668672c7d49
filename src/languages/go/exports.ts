/** cgo's `//export Name`, which makes a function a C symbol. */
import { definition } from "../../model/expr.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { offer, offerJniSymbol } from "../../model/foreign.ts";
import type { SyntaxTree } from "../syntax/syntax-node.ts";

const DIRECTIVE = "//export ";

export function offerExports({ text, comments }: SyntaxTree, facts: FactsBuilder): void {
  const directives = comments.filter(({ start }) => text.startsWith(DIRECTIVE, start));
  if (directives.length === 0) return;
  const names = new Set(directives.map(({ start, end }) => text.slice(start + DIRECTIVE.length, end).trim()));
  for (const def of facts.root.members.filter(({ kind, name }) => kind === "function" && names.has(name))) {
    offer(facts, "c", def.name, definition(def));
    offerJniSymbol(facts, def.name, definition(def));
  }
}
