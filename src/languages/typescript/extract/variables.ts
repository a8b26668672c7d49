/** Variable declarations. */
import type * as ast from "oxc-parser";
import { definition, type Expr, intersection, NOTHING, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { isText, telltale } from "../../../model/texts.ts";
import { assignVariable } from "./assignments.ts";
import { readExpression } from "./expressions.ts";
import { readDeclaredFunction, readWrappedFunction, signaturesOf, wrapsFunction } from "./function-constants.ts";
import { documentedValueType } from "./jsdoc-types.ts";
import { literalIn, readLiteral } from "./named-values.ts";
import type { Site } from "./nodes.ts";
import { destructure } from "./patterns.ts";
import { localTypeName, type Reader } from "./reader.ts";
import { readAnnotation } from "./types.ts";
import { isImported } from "./values.ts";

interface Declaration {
  readonly node: ast.VariableDeclaration;
  /** With its `export`. */
  readonly span: ast.Span;
  /** Whether its names are members of a file or namespace, rather than locals. */
  readonly isListed: boolean;
}

/** `given` is the value that a loop gives the variable. */
export function readVariables(cx: Reader, declaration: Declaration, given?: Expr): void {
  const { declarations } = declaration.node;
  for (const node of declarations) {
    const { id, init } = node;
    const span = node === declarations[0] ? { start: declaration.span.start, end: node.end } : node;
    const site = { span, name: id };
    if (id.type === "Identifier" && readDefinition(cx, node, id.name, site, declaration)) continue;
    const declared = readAnnotation(cx, id.typeAnnotation) ?? documentedValueType(cx, span.start);
    const value = init ? readInitializer(cx, init, id, site, declared) : (given ?? NOTHING);
    const type = declared && declared !== UNKNOWN ? declared : undefined;
    // A type such as `Record<string, Handler>` does not name the members of the object that it describes.
    const holdsObject = type && init?.type === "ObjectExpression" && declaration.node.kind === "const";
    const known = holdsObject
      ? intersection([type, value])
      : (type ?? (declared && value === NOTHING ? UNKNOWN : value));
    if (id.type === "Identifier") declare(cx, declaration, id.name, known, type !== undefined, value);
    else {
      destructure(cx, id, known, (leaf, part) => {
        if (leaf.type === "Identifier") declare(cx, declaration, leaf.name, part, false);
      });
    }
  }
}

function readInitializer(cx: Reader, init: ast.Expression, id: ast.BindingPattern, site: Site, declared?: Expr): Expr {
  const literal = id.type === "Identifier" ? literalIn(init) : undefined;
  if (!literal || id.type !== "Identifier") return readExpression(cx, init, declared);
  return readLiteral(cx, literal, cx.unlisted(literal.kind, id.name), site, declared);
}

/** Reads a variable that is really a function, class or object. Returns false, having read nothing, for any other. */
function readDefinition(cx: Reader, node: ast.VariableDeclarator, name: string, site: Site, declaration: Declaration) {
  const { isListed } = declaration;
  const { init, id } = node;
  const literal = literalIn(init);
  const isConstant = declaration.node.kind === "const";
  const signatures = isListed && isConstant ? signaturesOf(id.typeAnnotation) : undefined;
  if (signatures) {
    readDeclaredFunction(cx, signatures, node, cx.facts.define("function", name), site);
    return true;
  }
  if (!init || (!literal && !(isConstant && wrapsFunction(init)))) return false;
  const isTyped = Boolean(id.typeAnnotation) || cx.jsdocAt.has(site.span.start);
  if (literal?.kind === "object" && (isTyped || declaration.node.kind === "let")) return false;

  const def = cx.facts.define(literal?.kind ?? "function", name, isListed ? 0 : Flag.Unlisted);
  if (!isListed) bindLocal(cx, declaration, name, definition(def));
  if (!isListed && def.kind === "class") cx.locals.bind(localTypeName(name), definition(def));
  const declared = readAnnotation(cx, id.typeAnnotation);
  if (literal) readLiteral(cx, literal, def, site, declared);
  else readWrappedFunction(cx, init, def, site, declared);
  return true;
}

function declare(
  cx: Reader,
  declaration: Declaration,
  name: string,
  value: Expr,
  isDeclared: boolean,
  initial = value,
): void {
  const isMutable = declaration.node.kind === "let" || declaration.node.kind === "var";
  // With no type and no telling value, a variable is whatever is assigned to it, wherever that happens.
  const isOpen = isMutable && !isDeclared && (value === NOTHING || (cx.isJavaScript && value.op === "new"));
  if (!declaration.isListed && !isOpen) {
    bindLocal(cx, declaration, name, value === cx.string && isText(initial) ? initial : value);
    return;
  }
  const flags = (isDeclared ? Flag.Declared : 0) | (declaration.isListed ? 0 : Flag.Unlisted);
  const def = cx.facts.defineAs(!isDeclared && isImported(value) ? "alias" : "variable", name, value, flags);
  if (isDeclared) def.implied = telltale(initial);
  if (isOpen) cx.openVariables.add(def);
  if (!declaration.isListed) bindLocal(cx, declaration, name, definition(def));
}

function bindLocal(cx: Reader, { node }: Declaration, name: string, value: Expr): void {
  const early = cx.earlyLocals.get(node)?.get(name);
  if (early) early.type = value;
  // A `var` outlives its block.
  if (node.kind === "var") assignVariable(cx, name, value);
  cx.locals.bind(name, value);
}

/** Announces the locals of a declaration, for closures that use them before it is reached. */
export function announceLocal(cx: Reader, node: ast.VariableDeclaration, name: string): void {
  const { container } = cx.facts;
  let value: Expr | undefined;
  cx.locals.hoist(name, () => {
    if (value) return value;
    const def: Def = cx.facts.defineAs("variable", name, NOTHING, Flag.Unlisted, container);
    if (node.kind === "var") cx.openVariables.add(def);
    else cx.earlyLocals.set(node, (cx.earlyLocals.get(node) ?? new Map()).set(name, def));
    value = definition(def);
    return value;
  });
}
