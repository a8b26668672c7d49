/** Lambdas and method references, whose parameters come from the functional interface that their place asks for. */
import {
  call,
  definition,
  type Expr,
  instance,
  Meaning,
  member,
  NOTHING,
  parameter,
  reference,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { Flag, type Parameter } from "../../model/facts.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { type JavaFile, targetOf } from "./java-file.ts";
import { bindParameters, readParameters } from "./members.ts";
import { visitChildren } from "./statements.ts";
import { isInferred, visitType } from "./types.ts";

export const ANY_PARAMETERS: readonly Parameter[] = [{ name: "", type: UNKNOWN, kind: "rest" }];

function parametersOf(lambda: SyntaxNode): readonly SyntaxNode[] {
  const list = lambda.field("parameters");
  return list?.type === "identifier" ? [list] : (list?.children ?? []);
}

/** Stands for a function that is not yet read, so that its count of parameters helps to pick the overload. */
export function outlineOf({ facts }: JavaFile, node: SyntaxNode): Expr {
  const def = facts.define("function", "", Flag.Unlisted);
  def.parameters =
    node.type === "lambda_expression"
      ? parametersOf(node).map(() => ({ name: "", type: UNKNOWN, kind: "required" }))
      : ANY_PARAMETERS;
  return definition(def);
}

export function visitLambda(file: JavaFile, node: SyntaxNode, context: Context): Expr {
  const { facts } = file;
  const def = facts.define("function", "", Flag.Unlisted);
  let known: Expr | undefined;
  const target = (): Expr => (known ??= context?.() ?? UNKNOWN);
  facts.within(def, () => {
    const list = node.field("parameters");
    const declared = parametersOf(node);
    if (declared.some((each) => !isInferred(each.field("type")) || each.type === "spread_parameter")) {
      bindParameters(file, def, readParameters(file, list));
    } else {
      def.parameters = declared.map((each, i) => {
        const name = each.field("name") ?? each;
        file.bind(name, context ? parameter(target(), i) : UNKNOWN);
        return { name: name.text, type: UNKNOWN, kind: "required" };
      });
    }
    const body = node.field("body");
    const resultContext = context && ((): Expr => call(target()));
    const values: Expr[] = [];
    if (body?.type !== "block") values.push(visitExpression(file, body, resultContext));
    else file.withReturns({ context: resultContext, values }, () => visitChildren(file, body));
    // `return null` is a result too, which sets a `Supplier` apart from a `Runnable`.
    def.type = values.length > 0 && union(values) === NOTHING ? UNKNOWN : union(values);
  });
  return definition(def);
}

export function visitMethodReference(file: JavaFile, node: SyntaxNode, context: Context): Expr {
  const { facts } = file;
  const [head] = node.children;
  const name = node.children[node.children.length - 1];
  if (!head || !name) return UNKNOWN;
  const isType = head.type.endsWith("_type") || head.type.endsWith("type_identifier");
  const owner = isType ? visitType(file, head) : visitExpression(file, head);
  if (node.hasToken("new")) {
    if (!isType) facts.refer("use", owner, head.line);
    const factory = facts.define("function", "", Flag.Unlisted);
    factory.type = isType ? owner : instance(owner);
    factory.parameters = ANY_PARAMETERS;
    return definition(factory);
  }
  const overloads = member(owner, name.text, Meaning.Callable);
  const target = targetOf(context);
  const method = target ? reference(overloads, target) : overloads;
  facts.refer("use", method, name.line);
  return method;
}
