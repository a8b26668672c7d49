/** What Erlang and Elixir share: a function is known by its name and arity, and a module may fulfil a behaviour. */
import { definition, type Expr, member } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { contractName, defineContract, publishModule } from "../outline/links.ts";
import { parameterNamed } from "../outline/walker.ts";

const WHOLE_MODULE = "module";

export function keyOf(name: string, arity: number | string): string {
  return `${name}/${arity}`;
}

export function defineModule(facts: FactsBuilder, name: string): Def {
  const module = facts.define("module", name, Flag.Unlisted, facts.root);
  publishModule(facts, name, module);
  defineContract(facts, WHOLE_MODULE, module, module);
  return module;
}

export function defineFunction(facts: FactsBuilder, name: string, parameters: readonly string[], flags = 0): Def {
  const def = facts.define("function", name, flags | Flag.Unlisted);
  def.parameters = parameters.map((text) => parameterNamed(/^\w+$/.test(text) ? text : "_"));
  def.parameterTypes = String(parameters.length);
  return def;
}

/** Lets other modules call the function with that many arguments. */
export function expose(facts: FactsBuilder, def: Def, arity = def.parameters.length, container = def.container): void {
  facts.defineAs("variable", keyOf(def.name, arity), definition(def), 0, container);
}

export function declareCallback(facts: FactsBuilder, def: Def): void {
  defineContract(facts, keyOf(def.name, def.parameters.length), def, def.container as Def);
}

/** Links a module to a behaviour or protocol, and its functions to the callbacks that they fulfil. */
export function fulfil(
  facts: FactsBuilder,
  module: Def,
  functions: Iterable<Def>,
  behaviour: Expr,
  line: number,
): void {
  facts.refer("implements", member(behaviour, contractName(WHOLE_MODULE)), line, module);
  for (const def of functions) {
    const callback = member(behaviour, contractName(keyOf(def.name, def.parameters.length)));
    facts.refer("implements", callback, facts.detailsOf(def)?.line ?? line, def);
  }
}
