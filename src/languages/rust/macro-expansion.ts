/**
 * Expands the simple macros with which a file stamps out items, as in `impl_id!(UserId, u32);`. A rule is simple if
 * it takes a list of fragments between commas, or repeats its whole body for each of them.
 */
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { commasIn, contentOf } from "./macro-arguments.ts";

export interface Expansion {
  /** The rule's body, whose lines each text has. */
  readonly body: SyntaxNode;
  readonly texts: readonly string[];
  readonly args: readonly string[];
}

const FRAGMENTS = /^(?:\s*\$\w+\s*:\s*\w+\s*(?:,|\$\(\s*,\s*\)\s*[?*]\s*$|$))*\s*$/;
const REPEATED_FRAGMENT =
  /^\s*\$\(\s*\$(\w+)\s*:\s*(?!tt|item)\w+\s*,?\s*\)\s*(,?)\s*[*+]\s*(?:\$\(\s*,\s*\)\s*[?*]\s*)?$/;

/** Undefined unless the first rule that may fit is simple. */
export function expand(definition: SyntaxNode, tokens: SyntaxNode): Expansion | undefined {
  const args = argumentsOf(tokens);
  for (const rule of definition.children) {
    const [pattern, body] = [rule.field("left"), rule.field("right")];
    if (!pattern || !body) continue;
    const repeated = REPEATED_FRAGMENT.exec(contentOf(pattern));
    if (repeated) {
      const isSpaced = !repeated[0].includes(",");
      return expandEach(body, repeated[1] as string, isSpaced ? (args[0]?.split(" ") ?? []) : args);
    }
    if (!FRAGMENTS.test(contentOf(pattern))) return undefined;
    const names = contentOf(pattern).match(/(?<=\$)\w+/g) ?? [];
    if (names.length === args.length) return { body, args, texts: [substituted(contentOf(body), names, args)] };
  }
  return undefined;
}

function expandEach({ children }: SyntaxNode, name: string, args: readonly string[]): Expansion | undefined {
  const [body] = children;
  if (children.length !== 1 || body?.type !== "token_repetition") return undefined;
  const text = body.text.slice(body.text.indexOf("(") + 1, body.text.lastIndexOf(")"));
  return { body, args, texts: args.map((arg) => substituted(text, [name], [arg])) };
}

/** Each on one line, so that the body keeps its own. */
function argumentsOf(tokens: SyntaxNode): string[] {
  const cuts = [tokens.start, ...commasIn(tokens), tokens.end - 1];
  return cuts
    .slice(1)
    .map((end, i) => tokens.tree.text.slice((cuts[i] as number) + 1, end))
    .map((arg) =>
      arg
        .replace(/^\s*\/\/.*$/gm, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter(Boolean);
}

function substituted(text: string, names: readonly string[], args: readonly string[]): string {
  return text.replace(/\$(\w+)/g, (whole, name) => (name === "crate" ? name : (args[names.indexOf(name)] ?? whole)));
}
