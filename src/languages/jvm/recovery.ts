/** These grammars can lose the rest of a file to one bad line, so such lines are left out. */
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { type Parse, reportSyntaxError } from "../syntax/tree-sitter.ts";

const MAX_ATTEMPTS = 3;

/** The start of the first error node that has no other inside it. */
function firstGap(node: SyntaxNode): number | undefined {
  for (const child of node.children) {
    const inner = firstGap(child);
    if (inner !== undefined) return inner;
  }
  return node.type === "ERROR" ? node.start : undefined;
}

/** Gives the first tree unless blanking a few lines, all but their braces, makes the errors go. */
export function parseAroundErrors(parse: Parse, text: string, masked: string, facts: FactsBuilder): SyntaxTree {
  const whole = parse(text, masked);
  reportSyntaxError(whole, facts);
  let [tree, code] = [whole, masked];
  for (let attempt = 0; attempt < MAX_ATTEMPTS && tree.errorLine !== undefined; attempt++) {
    const gap = firstGap(tree.root);
    if (gap === undefined) break;
    const start = text.lastIndexOf("\n", gap) + 1;
    const end = text.indexOf("\n", gap) + 1 || text.length;
    code = code.slice(0, start) + code.slice(start, end).replace(/[^{}\n]/g, " ") + code.slice(end);
    tree = parse(text, code);
  }
  return tree.errorLine === undefined ? tree : whole;
}
