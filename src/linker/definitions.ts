/** The value of the definitions that a lookup found under one name. */
import { type Expr, Meaning } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate, locate } from "./evaluate.ts";
import { substitute } from "./generics.ts";
import { memberOf } from "./members.ts";
import { moduleMember, namespaceModule } from "./modules.ts";
import { isSecondary } from "./nearness.ts";
import { lookUpName } from "./scopes.ts";
import { type Bindings, callable, instanceOf, isKnown, isOwn, typeOf, unionOf, type Value } from "./values.ts";

export function hasMeaning(def: Def, meaning: Meaning): boolean {
  const { kind } = def;
  if (kind === "extension") return false;
  if (kind === "alias") return true;
  switch (meaning) {
    case Meaning.Value:
      return kind !== "interface" && kind !== "typeAlias" && kind !== "typeParameter";
    case Meaning.Type:
      return kind !== "function" && kind !== "variable" && kind !== "object";
    case Meaning.Callable:
      return kind === "function" || kind === "class" || kind === "typeAlias";
    case Meaning.Function:
      return kind === "function" || kind === "variable";
    case Meaning.Field:
      return kind !== "function";
    case Meaning.Property:
      return kind !== "function" || def.has(Flag.Getter);
    default:
      return true;
  }
}

/** Among namesakes, what is written out as a class or function wins over a variable or import that repeats it. */
const PRECEDENCE: Record<Def["kind"], number> = {
  class: 0,
  enum: 1,
  function: 2,
  interface: 3,
  typeAlias: 4,
  typeParameter: 5,
  module: 6,
  object: 7,
  variable: 8,
  alias: 9,
  extension: 10,
};

function precedenceOf(def: Def): number {
  return PRECEDENCE[def.kind] + (def.kind !== "function" && def.has(Flag.Declaration) ? 0.5 : 0);
}

/** Namesakes come nearest first, and between platforms nothing else counts. */
function outranks(cx: Context, def: Def, earlier: Def): boolean {
  if (precedenceOf(def) >= precedenceOf(earlier)) return false;
  return def.file === earlier.file || !(isSecondary(cx, def) || isSecondary(cx, earlier));
}

export function valueOfDefs(
  cx: Context,
  defs: readonly Def[],
  meaning: Meaning,
  bindings?: Bindings,
): Value | undefined {
  let main: Def | undefined;
  for (const def of defs) {
    if (hasMeaning(def, meaning) && (!main || outranks(cx, def, main))) main = def;
  }
  if (!main) return undefined;
  if (main.has(Flag.Secondary)) {
    // A stand-in for an import that may fail.
    const imported = defs.find((def) => def.kind === "alias" && !def.has(Flag.Secondary));
    const target = imported && resolveAlias(cx, imported, meaning);
    if (target && isOwn(target)) return target;
  }
  switch (main.kind) {
    case "function": {
      const functions = defs.filter((def) => def.kind === "function");
      const getter = functions.find((def) => def.has(Flag.Getter));
      return callable((getter ? [getter] : functions).map((def) => ({ def, bindings })));
    }
    case "module":
      return namespaceModule(defs.filter((def) => def.kind === "module"));
    case "object":
      return substitute(instanceOf(main), bindings);
    case "variable":
    case "alias":
      return valueOfVariables(cx, defs, main, meaning, bindings);
    case "typeAlias":
      // A member alias may mention the type parameters of its class.
      return typeOf(main, bindings);
    default:
      return typeOf(main);
  }
}

function valueOfVariables(
  cx: Context,
  defs: readonly Def[],
  main: Def,
  meaning: Meaning,
  bindings: Bindings,
): Value | undefined {
  const declared = defs.find((def) => def.kind === "variable" && def.has(Flag.Declared));
  if (declared && main.kind === "variable") return substitute(declaredType(cx, declared), bindings);
  const values: Value[] = [];
  for (const def of defs) {
    if (def.file !== main.file && values.some(isKnown)) break;
    if (def.kind === "alias") {
      const target = resolveAlias(cx, def, meaning);
      if (target) values.push(target);
    } else if (def.kind === "variable" && main.kind === "variable") values.push(declaredType(cx, def));
  }
  return values.length > 0 ? substitute(unionOf(values), bindings) : undefined;
}

/** An alias brings in a name in all its meanings, so the meaning that is asked for passes through it. */
function resolveAlias(cx: Context, alias: Def, meaning: Meaning): Value | undefined {
  const target = alias.type;
  if (!target) return undefined;
  return cx.tracker.remember(cx.aliases.at(meaning), alias, undefined, () => {
    const wanted = (target.index || meaning) as Meaning;
    if (target.op === "name") return lookUpName(cx, target.def as Def, target.name, wanted) ?? locate(cx, target);
    if (target.op !== "member") return locate(cx, target);
    const owner = evaluate(cx, target.of as Expr);
    // A package may import its own submodule under that submodule's name.
    if (owner.kind === "module" && alias.name === target.name && owner.defs.includes(alias.container as Def)) {
      return moduleMember(cx, { ...owner, defs: [] }, target.name, wanted);
    }
    return memberOf(cx, owner, target.name, wanted);
  });
}
