/** Annotations, which the graph shows as decorators. */

import { applyTo } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { typeAtPath } from "../jvm/lookup.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { argumentsIn } from "./calls.ts";
import type { KotlinFile } from "./kotlin-file.ts";

/** On what is no node, an annotation counts as a type that its holder uses. */
export function readAnnotations(file: KotlinFile, declaration: SyntaxNode, kind: "decorator" | "type"): void {
  for (const node of file.annotations.get(declaration.start)?.nodes ?? []) {
    const list = node.child("value_arguments");
    const type = typeAtPath(file, nameOf(list ? node.children[0] : node).split("."));
    const applied = list ? applyTo(type, argumentsIn(file, list)) : type;
    file.facts.refer(kind, kind === "decorator" ? applied : type, node.line);
  }
}
