/**
 * `I::Item`, where `I` is a type parameter. It becomes a parameter of its own, and `I: Iterator` becomes
 * `I: Iterator<Item = I::Item>`, so that the linker learns it wherever it learns `I`.
 */
import { classOf, definition, type Expr, instance, intersection, keyword, Meaning, member } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";

/** A value of that associated type. Undefined where nothing is inferred, as for the parameters of a struct. */
export function projectionOf(facts: FactsBuilder, parameter: Def | undefined, name: string): Expr | undefined {
  const owner = parameter?.kind === "typeParameter" ? parameter.container : undefined;
  if (!parameter?.type || (owner?.kind !== "function" && owner?.kind !== "extension")) return undefined;
  const { type } = parameter;
  const bounds = type.op === "intersection" ? type.args : [type];
  const known = bounds.flatMap(({ args }) => args).find((arg) => arg.op === "keyword" && arg.name === name);
  if (known) return known.of;

  const projection = facts.define("typeParameter", `${parameter.name}::${name}`, Flag.Unlisted, owner);
  projection.type = instance(member(classOf(type), name, Meaning.Type));
  const value = instance(definition(projection));
  const tied = bounds.map((bound) =>
    bound.op === "instance" ? instance(bound.of as Expr, [...bound.args, keyword(name, value)]) : bound,
  );
  parameter.type = tied.length > 1 ? intersection(tied) : tied[0];
  return value;
}
