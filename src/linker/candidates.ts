/** A name that several receivers and scopes may answer: the first with something that takes the arguments wins. */
import { calleeOf, type Expr, Meaning, makeExpr, READ, specialize as withTypes } from "../model/expr.ts";
import { COMPANION, EXTENSION_FUNCTIONS, Flag, NO_SLOT } from "../model/facts.ts";
import { isPrelude } from "../model/paths.ts";
import { argumentsFor, resultOf, signaturesOf } from "./calls.ts";
import type { Context } from "./context.ts";
import { evaluate, locate } from "./evaluate.ts";
import { lookUpExtension } from "./extension-functions.ts";
import { specialize } from "./generics.ts";
import { concrete, memberOf } from "./members.ts";
import { acceptsCount, mayApply } from "./overloads.ts";
import { lookUpName } from "./scopes.ts";
import { type Callable, isKnown, mapOptions, optionsOf, type Value } from "./values.ts";

export interface Choice {
  readonly candidate: Expr;
  readonly value: Value;
}

/** A sure candidate ends the search; failing one, the earliest of the best rank is taken. */
const Rank = { Found: 1, Counted: 2, Likely: 3, Sure: 4 } as const;

/** Undefined if the call has no `oneOf`, or none of its candidates exists. */
export function chooseCandidate(cx: Context, call: Expr): Choice | undefined {
  const typeArguments = call.of?.op === "specialize" ? call.of.args : undefined;
  const list = typeArguments ? call.of?.of : call.of;
  if (list?.op !== "oneOf") return undefined;
  let best: Choice | undefined;
  let bestRank = 0;
  for (const candidate of list.args) {
    const owner = candidate.op === "member" ? evaluate(cx, candidate.of as Expr) : undefined;
    const single = makeExpr("call", typeArguments ? withTypes(candidate, typeArguments) : candidate, call.args);
    const extension = lookUpExtension(cx, single);
    let value = extension ?? plainValue(cx, candidate, owner);
    if (!value) continue;
    let rank: number = Rank.Sure;
    if (!extension) {
      const types = typeArguments?.map((type) => evaluate(cx, type));
      if (types) value = specialize(cx, value, types);
      rank = isRead(call) ? rankOfRead(value, calleeOf(call).name) : rankOfCallee(cx, value, call.args);
    } else if (owner && !isKnown(concrete(cx, owner))) {
      // Any extension fits a receiver of which nothing is known, and then a standard one is the likelier.
      const standard = extension.overloads.filter(({ def }) => isPrelude(def.file.path));
      if (standard.length > 0) value = { ...extension, overloads: standard };
      if (candidate !== list.of) rank = Rank.Likely;
    }
    if (rank > bestRank) [best, bestRank] = [{ candidate, value: fewestDefaultsFirst(cx, value, call.args) }, rank];
    if (rank === Rank.Sure) break;
  }
  return best;
}

export function isRead(call: Expr): boolean {
  return call.of?.op === "oneOf" && call.of.index === READ;
}

/** What a candidate declares, without the functions that cannot be called that way. */
function plainValue(cx: Context, candidate: Expr, owner: Value | undefined): Value | undefined {
  const { op, def, name } = candidate;
  const meaning = candidate.index as Meaning;
  let value: Value | undefined;
  if (owner) value = memberOf(cx, owner, name, meaning, "declared");
  else value = op === "name" && def ? lookUpName(cx, def, name, meaning) : locate(cx, candidate);
  if (value?.kind !== "function") return value;
  const overloads = value.overloads.filter(
    ({ def: each }) => each.space !== EXTENSION_FUNCTIONS && !each.has(Flag.Constructor),
  );
  return overloads.length > 0 ? { ...value, overloads } : undefined;
}

/** Of overloads that fit equally well, the earlier is chosen. */
function fewestDefaultsFirst(cx: Context, value: Value, given: readonly Expr[]): Value {
  if (value.kind !== "function" || value.overloads.length < 2) return value;
  const args = argumentsFor(value, given);
  const others = value.overloads.filter(
    ({ def }) => !def.has(Flag.DefaultsYield) || def.parameters.length <= args.length,
  );
  const yields =
    others.length < value.overloads.length &&
    others.some((each) => acceptsCount(each.def, args) && mayApply(cx, each, args));
  return {
    ...value,
    overloads: (yields ? others : value.overloads).toSorted(
      (a, b) => a.def.parameters.length - b.def.parameters.length,
    ),
  };
}

function rankOfCallee(cx: Context, value: Value, args: readonly Expr[]): number {
  const callee = concrete(cx, optionsOf(value)[0] as Value);
  if (callee.kind !== "function" && callee.kind !== "type") return Rank.Found;
  const overloads = signaturesOf(cx, callee, "call");
  const counted = overloads.filter(({ def }) => acceptsCount(def, args) && !def.has(Flag.Getter));
  if (counted.length === 0) return Rank.Found;
  return counted.some((each) => mayApply(cx, each, args)) ? Rank.Sure : Rank.Counted;
}

function rankOfRead(value: Value, name: string): number {
  if (!isMethod(value)) return Rank.Sure;
  if (!runsWhenRead(value)) return Rank.Found;
  // An accessor that the compiler adds gives way to the property behind it.
  return value.overloads.every(({ def }) => def.slot === NO_SLOT && def.name !== name) ? Rank.Likely : Rank.Sure;
}

/** A declared function, as opposed to a lambda that a variable holds. */
function isMethod(value: Value | undefined): value is Callable {
  return value?.kind === "function" && value.overloads[0]?.def.name !== "";
}

export function runsWhenRead(value: Value | undefined): value is Callable {
  return isMethod(value) && value.overloads.some(({ def }) => acceptsCount(def, argumentsFor(value, [])));
}

export function readResult(cx: Context, value: Value): Value {
  return mapOptions(value, (option) => {
    if (runsWhenRead(option)) return resultOf(cx, option, []);
    return (option.kind === "type" && memberOf(cx, option, COMPANION, Meaning.Field, "declared")) || option;
  });
}
