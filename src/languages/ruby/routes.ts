/**
 * The declarations in a file of routes. There a block runs on the scope that its call opens, so each call is referred
 * to as a method of the call around it. Nothing defines the start of that chain, and so it makes no edge.
 */
import { call, type Expr, first, keyword, member, tuple, UNKNOWN } from "../../model/expr.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { nameIn } from "./literals.ts";

const ROUTES_FILE = /(?:^|\/)config\/routes(?:\/.+)?\.rb$/;
const MAX_LIST_LENGTH = 32;

function argumentOf(facts: FactsBuilder, node: SyntaxNode | undefined): Expr {
  const text = node?.type === "true" || node?.type === "false" ? node.type : node?.type === "nil" ? "" : nameIn(node);
  if (text !== undefined) return facts.literal("String", text);
  const items = node?.type.endsWith("array") ? node.children.slice(0, MAX_LIST_LENGTH) : undefined;
  return items ? tuple(items.map((item) => argumentOf(facts, item))) : UNKNOWN;
}

/** `"path" => "books#show"` is read as `"path", to: "books#show"`. */
function argumentsOf(facts: FactsBuilder, node: SyntaxNode): Expr[] {
  return (node.field("arguments")?.children ?? []).flatMap((argument) => {
    if (argument.type !== "pair") return [argumentOf(facts, argument)];
    const [key, value] = [argument.field("key"), argumentOf(facts, argument.field("value"))];
    return key?.type === "string"
      ? [argumentOf(facts, key), keyword("to", value)]
      : [keyword(nameIn(key) ?? "", value)];
  });
}

export function readRoutes(facts: FactsBuilder, root: SyntaxNode): void {
  if (!ROUTES_FILE.test(facts.root.file.path)) return;
  const concerns = new Map<string, SyntaxNode>();
  const visit = (node: SyntaxNode, scope: Expr, inConcern: boolean): void => {
    const name = node.type === "call" && !node.field("receiver") ? node.field("method")?.text : undefined;
    if (name === undefined) {
      for (const child of node.children) visit(child, scope, inConcern);
      return;
    }
    const args = argumentsOf(facts, node);
    const block = node.field("block");
    if (name === "concern") {
      if (block && args[0]) concerns.set(args[0].name, block);
      return;
    }
    const opened = call(first(member(scope, name)), args);
    facts.refer("call", opened, node.line);
    if (block) visit(block, opened, inConcern);
    const used = name === "concerns" ? args : args.flatMap((arg) => (arg.name === "concerns" && arg.of) || []);
    for (const { name: concern } of inConcern ? [] : used.flatMap((arg) => (arg.op === "tuple" ? arg.args : [arg]))) {
      const shared = concerns.get(concern);
      if (shared) visit(shared, opened, true);
    }
  };
  visit(root, call(facts.outerName("Rails routes")), false);
}
