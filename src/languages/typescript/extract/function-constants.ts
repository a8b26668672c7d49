/** Constants that are evidently functions, though no function literal is assigned to them. They are nodes. */
import type * as ast from "oxc-parser";
import { call, definition, type Expr, first, spread, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { readExpression } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { markNode, type Signature, type Site } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { isFunctionLiteral, lastName, uncast } from "./syntax.ts";

/**
 * Calls that give a function back. Most calls that take one do not (`items.map(…)`, `createServer(…)`), and only the
 * name can tell within one file.
 */
const WRAPPER =
  /^(?:memo|forwardRef|observer|lazy|dual|once|curry|cache|fn|fnUntraced|action|promisify|deprecate|useCallback|defineComponent|createSelector|createAsyncThunk|catchAsync|(?:memoize|debounce|throttle|wrap)\w*|with[A-Z]\w*|\w*(?:Handler|Middleware|Wrapper))$/;

/** Whether it is a call such as `memo(() => …)`. */
export function wrapsFunction(expression: ast.Expression | null): boolean {
  const node = expression && uncast(expression);
  if (node?.type !== "CallExpression") return false;
  const callee = node.callee.type === "CallExpression" ? node.callee.callee : node.callee;
  if (!WRAPPER.test(lastName(callee) ?? "")) return false;
  return node.arguments.some(isWrapped);
}

/** The call signatures of a type that is nothing but a function. */
export function signaturesOf(annotation: ast.TSTypeAnnotation | null | undefined): readonly Signature[] | undefined {
  const type = annotation?.typeAnnotation;
  if (type?.type === "TSFunctionType") return [type];
  if (type?.type !== "TSTypeLiteral" || type.members.length === 0) return undefined;
  const signatures = type.members.filter((member) => member.type === "TSCallSignatureDeclaration");
  return signatures.length === type.members.length ? signatures : undefined;
}

function headerEnd(node: ast.Expression): number {
  const inner = uncast(node);
  if (isFunctionLiteral(inner)) return inner.body?.start ?? inner.end;
  const wrapped = inner.type === "CallExpression" ? inner.arguments.findLast(isWrapped) : undefined;
  return wrapped ? headerEnd(wrapped as ast.Expression) : node.end;
}

function isWrapped(node: ast.Argument): boolean {
  return node.type !== "SpreadElement" && (isFunctionLiteral(node) || wrapsFunction(node));
}

/** `def` takes the result of whatever the wrapper gives, or of its declared type. */
export function readWrappedFunction(cx: Reader, node: ast.Expression, def: Def, site: Site, declared?: Expr): Expr {
  markNode(cx, def, site, headerEnd(node));
  const outer = cx.wrapperName;
  cx.wrapperName = def.name;
  const value = cx.facts.within(def, () => readExpression(cx, node, declared));
  cx.wrapperName = outer;
  const wrapped = value.op === "call" ? value.args.findLast((arg) => arg.def?.kind === "function")?.def : undefined;
  def.parameters = wrapped?.parameters ?? [{ name: "", type: UNKNOWN, kind: "rest" }];
  def.type = call(declared ?? value, [spread(UNKNOWN)]);
  // A wrapper from outside the project most often passes the result on.
  if (wrapped?.type && !declared) def.type = first(wrapped.type, def.type);
  return definition(def);
}

/** `def` takes the first signature, and the others become its overloads. */
export function readDeclaredFunction(
  cx: Reader,
  signatures: readonly Signature[],
  node: ast.VariableDeclarator,
  def: Def,
  site: Site,
): void {
  markNode(cx, def, site, node.id.end, signatures[0]?.returnType?.typeAnnotation);
  for (const [index, signature] of signatures.entries()) {
    const overload = index === 0 ? def : cx.facts.define("function", def.name, Flag.Declaration);
    cx.overloadNodes.set(overload, def);
    readFunction(cx, signature, overload);
  }
  const { init } = node;
  if (!init) return;
  cx.facts.within(def, () => readExpression(cx, init, definition(def)));
}
