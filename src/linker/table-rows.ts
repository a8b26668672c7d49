/** A call in a loop over a table, such as `use(row.path, row.router)`, stands for one call for each row. */
import { definition, type Expr, makeExpr, member } from "../model/expr.ts";
import type { Context } from "./context.ts";
import { evaluate } from "./evaluate.ts";

/** Just the call itself, unless its first two arguments are members of one of several object literals. */
export function callsForRows(cx: Context, call: Expr): readonly Expr[] {
  const [first, second] = call.args;
  const row = first?.op === "member" && second?.op === "member" && first.of === second.of ? first.of : undefined;
  const value = row && evaluate(cx, row);
  if (value?.kind !== "union") return [call];
  const rows = value.parts.flatMap((part) => (part.kind === "instance" && part.def.kind === "object" ? part.def : []));
  if (rows.length === 0) return [call];
  return rows.map((def) => {
    const args = call.args.map((arg) =>
      arg.op === "member" && arg.of === row ? member(definition(def), arg.name) : arg,
    );
    return makeExpr(call.op, call.of, args);
  });
}
