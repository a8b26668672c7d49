/** Types as written. Each gives the expression for a value of that type. */
import {
  definition,
  type Expr,
  instance,
  Meaning,
  makeExpr,
  member,
  NOTHING,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";

const TYPE_STARTS = new Set(["type_identifier", "void_type", "function_type", "record_type"]);

export function isTypePart({ type }: SyntaxNode): boolean {
  return TYPE_STARTS.has(type) || type === "type_arguments" || type === "nullable_type";
}

/** The types among some siblings. */
export function typeRuns(file: DartFile, nodes: Run): Run[] {
  const runs: SyntaxNode[][] = [];
  let last: SyntaxNode | undefined;
  for (const node of nodes) {
    if (!isTypePart(node)) continue;
    if (last && (!TYPE_STARTS.has(node.type) || file.areJoined(last, node))) runs.at(-1)?.push(node);
    else if (TYPE_STARTS.has(node.type)) runs.push([node]);
    else continue;
    last = node;
  }
  return runs;
}

/** The first type among some siblings, if there is one. */
export function visitTypeIn(file: DartFile, nodes: Run): Expr | undefined {
  const [run] = typeRuns(file, nodes);
  return run && visitType(file, run);
}

export function visitTypeArguments(file: DartFile, list: SyntaxNode | undefined): Expr[] {
  return list ? typeRuns(file, list.children).map((run) => visitType(file, run)) : [];
}

/** A name behind an import's prefix. One that the project lacks comes from outside. */
export function prefixedName(file: DartFile, prefix: string, name: string): Expr {
  const { facts } = file;
  const choices = [member(facts.outerName(prefix, Meaning.Any, facts.root), name), facts.builtin(name)];
  // The name tells the linker whether an outside callee is a class.
  return makeExpr("first", undefined, choices, name);
}

/** `isUse` is false for a supertype, which gets an edge of its own. */
export function visitType(file: DartFile, run: Run, isUse = true): Expr {
  const { facts } = file;
  const [head, next] = run as [SyntaxNode, SyntaxNode?];
  if (head.type === "void_type") return NOTHING;
  if (head.type === "function_type") return visitFunctionType(file, head);
  if (head.type === "record_type") {
    const fields = head.children.map((field): [string | undefined, Expr] => {
      const named = field.type === "record_type_named_field" ? field.child("typed_identifier") : undefined;
      return [named?.child("identifier")?.text, visitTypeIn(file, (named ?? field).children) ?? UNKNOWN];
    });
    return recordOf(file, fields);
  }
  const name = head.text;
  if (name === "dynamic") return UNKNOWN;
  const args = visitTypeArguments(
    file,
    run.find(({ type }) => type === "type_arguments"),
  );
  if (name === "FutureOr") return union([args[0] ?? UNKNOWN, facts.builtinValue("Future", args)]);
  const local = facts.locals.lookUp(name);
  if (local?.def?.kind === "typeParameter" && local.op === "definition") return instance(local);
  // Types are declared at the top level only.
  const type =
    next?.type === "type_identifier"
      ? prefixedName(file, name, next.text)
      : facts.outerName(name, Meaning.Type, facts.root);
  if (isUse) facts.refer("type", type, head.line);
  return instance(type, args);
}

/** Positional fields have no name, and become `$1`, `$2` and so on. */
export function recordOf({ facts }: DartFile, fields: readonly (readonly [string | undefined, Expr])[]): Expr {
  const record = facts.define("object", "", Flag.Unlisted);
  let position = 0;
  for (const [name, value] of fields) facts.defineAs("variable", name ?? `$${++position}`, value, 0, record);
  return definition(record);
}

/** `A Function(B) Function(C)` is one node, in which each list wraps the type so far. */
function visitFunctionType(file: DartFile, node: SyntaxNode): Expr {
  const { facts } = file;
  const lists = node.children.filter(({ type }) => type === "parameter_type_list");
  if (lists.length === 0) return facts.builtinValue("Function");
  return facts.locals.scope(() => {
    const defs = lists.map(() => facts.define("function", "", Flag.Unlisted));
    readTypeParameters(file, defs.at(-1) as Def, node.child("type_parameters"));
    return defs.reduce((result, def, i) => {
      def.type = result;
      def.parameters = parameterTypesIn(file, lists[i] as SyntaxNode);
      return definition(def);
    }, visitTypeIn(file, node.children) ?? UNKNOWN);
  });
}

function parameterTypesIn(file: DartFile, list: SyntaxNode): Parameter[] {
  return list.children.flatMap((node): Parameter[] => {
    if (node.type.endsWith("_types")) return parameterTypesIn(file, node);
    if (node.type !== "normal_parameter_type" && node.type !== "typed_identifier") return [];
    const typed = node.child("typed_identifier") ?? node;
    const type = visitTypeIn(file, typed.children) ?? UNKNOWN;
    return [{ name: typed.child("identifier")?.text ?? "", type, kind: "optional" }];
  });
}

export function readTypeParameters(file: DartFile, owner: Def, list: SyntaxNode | undefined): void {
  const nodes = list?.children ?? [];
  // A bound may mention any of them.
  const defs = nodes.map((node) => file.facts.defineTypeParameter(owner, node.child("type_identifier")?.text ?? ""));
  for (const [i, def] of defs.entries()) def.type = visitTypeIn(file, nodes[i]?.child("type_bound")?.children ?? []);
}
