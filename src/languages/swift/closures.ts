/** Closures, whose parameters come from the function type that their place asks for. */
import { call, definition, type Expr, first, member, parameter, UNKNOWN, union, unwrap } from "../../model/expr.ts";
import { Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { visitBlock } from "./statements.ts";
import type { Expectation, SwiftFile } from "./swift-file.ts";
import { itemName, typeIn, visitType } from "./types.ts";

export function visitClosure(file: SwiftFile, node: SyntaxNode, expectation: Expectation): Expr {
  const { facts } = file;
  const def = facts.define("function", "", Flag.Unlisted);
  const closure = expectation ?? ((): Expr => UNKNOWN);
  facts.within(def, () => {
    for (const capture of node.field("captures")?.children ?? []) {
      const value = capture.field("value");
      if (value) file.bind(capture.field("name"), visitExpression(file, value));
    }
    const header = node.child("lambda_function_type");
    const written = header?.child("lambda_function_type_parameters")?.children ?? [];
    def.parameters = written.map((each, i): Parameter => {
      const annotation = typeIn(each);
      const type = annotation && visitType(file, annotation);
      file.bind(each.field("name") ?? each.children[0], type ?? inferredParameter(closure(), i, written.length));
      return { name: "", type: type ?? UNKNOWN, kind: "required" };
    });
    const declared = typeIn(header) && visitType(file, typeIn(header));
    const result = (): Expr => declared ?? call(closure());
    const returned: Expr[] = [];
    file.at({ ...file.place, access: undefined, isLocal: true, result, returned, closure }, () => {
      for (const part of node.children) {
        if (part.type === "statements" || part.type === "ERROR") returned.push(visitBlock(file, part, result));
      }
    });
    def.type = declared ?? union(returned);
  });
  return definition(def);
}

/** Several names may also take one tuple apart, as in `{ key, value in }`. */
function inferredParameter(type: Expr, index: number, count: number): Expr {
  if (count === 1) return parameter(type, 0);
  const whole = parameter(type, 0);
  return index === 0 ? unwrap(whole, itemName(0)) : first(parameter(type, index), member(whole, itemName(index)));
}
