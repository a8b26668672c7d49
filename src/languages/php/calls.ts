/** Calls, `new`, and chains of property accesses and subscripts. */
import {
  call,
  classOf,
  construct,
  EXTERNAL,
  type Expr,
  expected,
  keyword,
  Meaning,
  member,
  NO_EXPRS,
  self,
  spread,
  UNKNOWN,
} from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitAnonymousClass } from "./classes.ts";
import { applyNarrowings, narrowablePath, visitCondition } from "./conditions.ts";
import { visitExpression } from "./expressions.ts";
import { classNamed, functionNamed, isName } from "./names.ts";
import type { PhpFile } from "./php-file.ts";
import { valueAt } from "./types.ts";
import { literalKeyOf } from "./values.ts";

/** A callback further along than this gets no types from the call, which keeps long lists linear. */
const MAX_CONTEXT_ARGUMENTS = 16;

export function isPropertyAccess({ type }: SyntaxNode): boolean {
  return type === "member_access_expression" || type === "nullsafe_member_access_expression";
}

/** Walks `$a->b()->c[0]` from its start, in a loop, since a builder's chain may have thousands of links. */
export function visitAccessChain(file: PhpFile, outermost: SyntaxNode): Expr {
  const innerOf = (node: SyntaxNode): SyntaxNode | undefined =>
    node.type === "subscript_expression" ? node.children[0] : node.field("object");
  const links: SyntaxNode[] = [];
  let head = outermost;
  for (let inner = innerOf(head); inner; head = inner, inner = innerOf(head)) links.push(head);
  const start = head === outermost ? UNKNOWN : visitExpression(file, head);
  return links.reduceRight((owner, link) => visitLink(file, owner, link), start);
}

function visitLink(file: PhpFile, owner: Expr, link: SyntaxNode): Expr {
  const path = file.facts.locals.hasPaths ? narrowablePath(link) : undefined;
  const narrowed = path && file.variable(path);
  if (link.type === "subscript_expression") {
    const key = visitExpression(file, link.children[1]);
    // Frameworks see this as the call that it amounts to.
    if (link.children[0]?.type === "variable_name" && link.children[0].text === "$_ENV")
      file.facts.refer("use", call(member(EXTERNAL, "$_ENV"), [key]), link.line);
    return narrowed || valueAt(owner, literalKeyOf(link.children[1]));
  }
  const name = link.field("name");
  if (name?.type !== "name") visitExpression(file, name);
  if (isPropertyAccess(link))
    return narrowed || (name?.type === "name" ? member(owner, `$${name.text}`, Meaning.Field) : UNKNOWN);
  const result = invoke(file, name?.type === "name" ? member(owner, name.text, Meaning.Callable) : UNKNOWN, link, name);
  return narrowed || result;
}

/** `name(...)` calls nothing, and gives the function. */
function invoke(file: PhpFile, callee: Expr, node: SyntaxNode, name: SyntaxNode | undefined): Expr {
  const list = node.field("arguments");
  const { line } = name ?? node;
  if (list?.children[0]?.type === "variadic_placeholder") {
    file.facts.refer("use", callee, line);
    return callee;
  }
  const result = call(callee, visitArguments(file, callee, list));
  if (callee === UNKNOWN) return UNKNOWN;
  file.facts.refer("call", result, line);
  return result;
}

export function visitFunctionCall(file: PhpFile, node: SyntaxNode): Expr {
  const callee = node.field("function");
  if (!callee || !isName(callee)) return invoke(file, visitExpression(file, callee), node, callee);
  const { text } = callee;
  if (text !== "assert" && text !== "\\assert") return invoke(file, functionNamed(file, text), node, callee);
  const [condition, ...others] = node.field("arguments")?.children ?? [];
  applyNarrowings(file, visitCondition(file, condition?.children.at(-1)).whenTrue);
  for (const other of others) visitExpression(file, other.children.at(-1));
  return UNKNOWN;
}

/** What stands before `::`: a class, an object, or a class's name in a variable. */
function visitScope(file: PhpFile, node: SyntaxNode | undefined): Expr {
  if (!node || !isName(node)) return visitExpression(file, node);
  // Through `self`, a method that returns `static` still sees the class that was called.
  return file.owner && node.text === "self" ? classOf(self(file.owner.def)) : classNamed(file, node.text);
}

export function visitStaticCall(file: PhpFile, node: SyntaxNode): Expr {
  const [owner, name] = [visitScope(file, node.field("scope")), node.field("name")];
  if (name?.type !== "name") visitExpression(file, name);
  return invoke(file, name?.type === "name" ? member(owner, name.text, Meaning.Callable) : UNKNOWN, node, name);
}

/** A constant, an enum's case, a static property, or `Name::class`. */
export function visitStaticAccess(file: PhpFile, node: SyntaxNode): Expr {
  const [scope, name] = node.children;
  const owner = visitScope(file, scope);
  const isClass = name?.text === "class";
  if (scope && isName(scope)) file.facts.refer(isClass ? "type" : "use", owner, node.line);
  return isClass ? classOf(owner) : member(owner, name?.text ?? "", Meaning.Field);
}

export function visitNew(file: PhpFile, node: SyntaxNode): Expr {
  const [written] = node.children;
  if (!written) return UNKNOWN;
  if (written.type === "anonymous_class") return visitAnonymousClass(file, written);
  const type = isName(written) ? classNamed(file, written.text) : classOf(visitExpression(file, written));
  const created = construct(type, visitArguments(file, type, node.child("arguments")));
  // A variable may name any subclass of the class that its type gives.
  if (isName(written)) file.facts.refer("call", created, written.line);
  return created;
}

/** Closures are read last, because the other arguments say what their parameters are. */
export function visitArguments(file: PhpFile, callee: Expr, list: SyntaxNode | undefined): readonly Expr[] {
  if (!list || list.children.length === 0) return NO_EXPRS;
  const read = (argument: SyntaxNode, context?: () => Expr): Expr => {
    const node = argument.children.at(-1);
    if (node?.type === "variadic_unpacking") return spread(visitExpression(file, node.children[0]));
    const value = isClosure(node) && !context ? UNKNOWN : visitExpression(file, node, context);
    const label = argument.field("name");
    return label ? keyword(label.text, value) : value;
  };
  const args = list.children.map((argument) => read(argument));
  for (const [i, argument] of list.children.entries()) {
    if (!isClosure(argument.children.at(-1))) continue;
    args[i] = read(argument, () => (args.length > MAX_CONTEXT_ARGUMENTS ? UNKNOWN : expected(callee, [...args], i)));
  }
  return args;
}

function isClosure(node: SyntaxNode | undefined): boolean {
  return node?.type === "anonymous_function" || node?.type === "arrow_function";
}
