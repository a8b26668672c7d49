/** Lists, sets, tuples and dictionaries: literals, comprehensions, and those that start empty and are filled later. */
import { definition, type Expr, tuple, UNKNOWN, union } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import { listed, mayBePathOrKey } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignTarget, ownClassOf } from "./assignments.ts";
import { applyNarrowings, readCondition } from "./conditions.ts";
import { readExpression } from "./expressions.ts";
import { callMethod, elementOf } from "./protocols.ts";
import { knownUnion, type Reader, type Scope } from "./reader.ts";

/** A longer literal is data, and its first items tell as much as all of them. */
const MAX_ITEMS = 12;

export function readSequence(reader: Reader, node: SyntaxNode, typeName: "list" | "set" | "tuple"): Expr {
  const items: Expr[] = [];
  const calls: Expr[] = [];
  let hasPaths = false;
  let isFixed = typeName === "tuple" && node.children.length <= MAX_ITEMS && node.children.length > 0;
  for (const child of node.children) {
    const isSpread = child.type === "list_splat";
    const value = readExpression(reader, isSpread ? child.children[0] : child);
    if (isSpread) isFixed = false;
    if (items.length < MAX_ITEMS) items.push(isSpread ? elementOf(value) : value);
    if (value.op === "call" && value.args[0]?.op === "literal" && mayBePathOrKey(value.args[0].name)) hasPaths = true;
    if (value.op === "call") calls.push(value);
  }
  if (isFixed) return tuple(items);
  const sequence = reader.facts.builtinValue(typeName, [knownUnion(items)]);
  // Each entry of a table of routes counts.
  return hasPaths && node.children.length > MAX_ITEMS ? listed(sequence, calls) : sequence;
}

export function readDictionary(reader: Reader, node: SyntaxNode): Expr {
  const keys: Expr[] = [];
  const values: Expr[] = [];
  for (const entry of node.children) {
    const head = readExpression(reader, entry.children[0]);
    const value = entry.type === "pair" ? readExpression(reader, entry.children[1]) : undefined;
    if (keys.length >= MAX_ITEMS) continue;
    keys.push(value ? head : elementOf(head));
    values.push(value ?? callMethod(head, "__getitem__", [UNKNOWN]));
  }
  return reader.facts.builtinValue("dict", [knownUnion(keys), knownUnion(values)]);
}

function bindInComprehension(reader: Reader, name: string, value: Expr): void {
  reader.facts.locals.bind(name, value);
}

export function readComprehension(reader: Reader, node: SyntaxNode, typeName: string): Expr {
  const { facts } = reader;
  let typeArguments: Expr[] = [];
  const readClauses = (): undefined => {
    for (const clause of node.children) {
      if (clause.fieldName === "body") continue;
      facts.countBranch();
      if (clause.type === "for_in_clause") {
        const element = elementOf(readExpression(reader, clause.field("right")), clause.hasToken("async"));
        assignTarget(reader, clause.field("left"), element, bindInComprehension);
      } else applyNarrowings(reader, readCondition(reader, clause.children[0]).whenTrue);
    }
    const body = node.field("body");
    typeArguments = (body?.type === "pair" ? body.children : [body]).map((part) => readExpression(reader, part));
  };
  facts.locals.scope(() => facts.locals.branch([readClauses, () => true]));
  return facts.builtinValue(typeName, typeArguments);
}

/** The scope that holds a variable or an attribute of `self`, and its name there. */
function homeOf(reader: Reader, node: SyntaxNode | undefined): [Scope, string] | undefined {
  if (node?.type === "identifier") {
    const name = node.text;
    const isOuter = reader.scope.isFunction && !reader.localNamed(name);
    return [isOuter ? reader.module : reader.scope, name];
  }
  const owner = node && ownClassOf(reader, node);
  return owner && [owner, node.children[1]?.text ?? ""];
}

/** For `target = []`, `{}` or `set()`: a container of whatever the code goes on to put into `target`. */
export function emptyContainer(reader: Reader, target: SyntaxNode, right: SyntaxNode): Expr | undefined {
  const typeName = right.end - right.start <= 6 ? EMPTY_CONTAINERS.get(right.text) : undefined;
  const home = typeName && homeOf(reader, target);
  if (!typeName || !home) return undefined;
  const [scope, name] = home;
  const contents = scope.contents.get(name) ?? reader.facts.defineAs("variable", name, UNKNOWN, Flag.Unlisted);
  scope.contents.set(name, contents);
  const element = definition(contents);
  return reader.facts.builtinValue(typeName, typeName === "dict" ? [UNKNOWN, element] : [element]);
}

const EMPTY_CONTAINERS = new Map([
  ["[]", "list"],
  ["list()", "list"],
  ["{}", "dict"],
  ["dict()", "dict"],
  ["set()", "set"],
]);

export function noteElement(reader: Reader, container: SyntaxNode | undefined, value: Expr): void {
  const home = homeOf(reader, container);
  const contents = home?.[0].contents.get(home[1]);
  if (!contents?.type || value === UNKNOWN) return;
  contents.type = contents.type === UNKNOWN ? knownUnion([value]) : union([contents.type, value]);
}
