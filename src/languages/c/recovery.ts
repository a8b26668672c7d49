/** Keeps one declaration that the grammar cannot read from spoiling those around it. */
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import type { Parse } from "../syntax/tree-sitter.ts";
import type { Leaf, Mask } from "./preprocess/mask.ts";

export interface Recovered {
  readonly tree: SyntaxTree;
  /** The declarations that were taken out, or of which only the head was left. */
  readonly unread: readonly Leaf[];
}

/** Whether a declaration, parsed on its own, is to blame. */
type Test = (tree: SyntaxTree, end: number) => boolean;

const NEXT = " int z;";
const losesItsEnd: Test = ({ root }, end) => {
  const ends = declarationEnds(root);
  return !ends.has(end) || !ends.has(end + NEXT.length);
};
const hasError: Test = ({ errorLine }) => errorLine !== undefined;

/** Where the tree has lost declarations, each is parsed alone, and the file again without those that still fail. */
export function parseWithRecovery(parse: Parse, mask: Mask): Recovered {
  let tree = parse(mask.toString());
  const unread = new Set<Leaf>();
  // An error that is harmless on its own can still derail a whole file, so the second test is stricter.
  for (const test of [losesItsEnd, hasError]) {
    if (tree.errorLine === undefined || mask.unbalancedAt !== undefined) break;
    const intact = declarationEnds(tree.root);
    const lost = mask.leaves.filter((leaf) => !unread.has(leaf) && !intact.has(mask.tokens.ends[leaf.to - 1] ?? 0));
    const failed = lost.filter((leaf) => removeIfFailing(parse, mask, tree.text, leaf, test));
    for (const leaf of failed) unread.add(leaf);
    if (failed.length > 0) tree = parse(mask.toString());
  }
  return { tree, unread: [...unread] };
}

function removeIfFailing(parse: Parse, mask: Mask, text: string, leaf: Leaf, test: Test): boolean {
  const [before, after] = leaf.isMember ? ["struct S { ", " };"] : ["", ""];
  const fails = (code: string): boolean => test(parse(before + code + NEXT + after), before.length + code.length);
  const { starts, ends } = mask.tokens;
  const [start = 0, end = 0] = [starts[leaf.from], ends[leaf.to - 1]];
  if (!fails(text.slice(start, end))) return false;
  const body = leaf.body === undefined ? undefined : starts[leaf.body];
  if (body !== undefined && !fails(`${text.slice(start, body)}{}`)) mask.blankText(body + 1, end - 1);
  else mask.blankText(start, end);
  return true;
}

/** Where the declarations end that stand in their proper place. */
function declarationEnds(root: SyntaxNode): Set<number> {
  const ends = new Set<number>();
  const pending = root.type === "ERROR" ? [] : [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const child of node.children) {
      if (child.type === "ERROR") continue;
      if (node === root || node.type.endsWith("declaration_list")) ends.add(child.end);
      if (child.type !== "function_definition" && child.type !== "init_declarator") pending.push(child);
    }
  }
  return ends;
}
