import { type Expr, UNKNOWN } from "../model/expr.ts";
import type { Def } from "../model/facts.ts";
import type { Strategy } from "../model/graph.ts";
import type { Context } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import { isOwn } from "./values.ts";

/** Says how `expr` led to `target`. */
export function strategyOf(cx: Context, expr: Expr, target: Def): Strategy {
  switch (expr.op) {
    case "instance":
    case "specialize":
    case "reference":
    case "classOf":
      return strategyOf(cx, expr.of as Expr, target);
    case "first":
      return strategyOf(cx, expr.args.find((arg) => isOwn(evaluate(cx, arg))) ?? UNKNOWN, target);
    case "definition":
      return "scope";
    case "module":
      return "import";
    case "self":
    case "super":
      return "self";
    case "name":
      return strategyOfName(cx, expr, target);
    case "member": {
      const owner = evaluate(cx, expr.of as Expr);
      if (owner.kind === "module") return "import";
      if (owner.kind === "super" || ("selfOf" in owner && owner.selfOf)) return "self";
      return owner.kind === "type" ? "static" : "receiver";
    }
    default:
      return "receiver";
  }
}

function strategyOfName(cx: Context, expr: Expr, target: Def): Strategy {
  let hasWildcards = false;
  for (let scope = expr.def; scope; scope = scope.container) {
    if (scope.kind !== "module") continue;
    const [own] = cx.project.membersNamed(scope, expr.name);
    if (own) return own.kind === "alias" || (own.kind === "variable" && own.file !== target.file) ? "import" : "scope";
    if (scope.opens !== undefined && scope.opens === target.space) return "scope";
    hasWildcards ||= scope.bases.length > 0;
  }
  const isMethod = target.kind === "function" && target.container?.kind !== "module";
  if (isMethod && cx.rules.implicitSelf) return "self";
  return hasWildcards && target.file !== expr.def?.file ? "wildcard" : "scope";
}
