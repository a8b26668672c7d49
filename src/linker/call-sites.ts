/** Call references to edges, or to open sites. */
import { calleeOf, type Expr } from "../model/expr.ts";
import { type Def, Flag, type Reference } from "../model/facts.ts";
import { isSameType, ownerOf } from "./ancestry.ts";
import { argumentsFor, firstBase, signaturesOf } from "./calls.ts";
import type { Context } from "./context.ts";
import type { EdgeList } from "./edge-list.ts";
import { evaluate, locate, readGetter } from "./evaluate.ts";
import { lookUpExtension } from "./extension-functions.ts";
import { guessMethod } from "./guess.ts";
import { concrete } from "./members.ts";
import { acceptsCount, chooseOverload, implementationOf } from "./overloads.ts";
import { lookUpByArguments } from "./scopes.ts";
import { strategyOf } from "./strategy.ts";
import { dispatched } from "./traits.ts";
import { isTyped, optionsOf, type Value } from "./values.ts";

export function linkCall(cx: Context, { kind, holder, target: call, line }: Reference, out: EdgeList): void {
  if (!call.of) return;
  const type = kind === "asyncCall" ? "ASYNC_CALLS" : "CALLS";
  const callee = calleeOf(call);
  // Type arguments help to choose among overloads.
  const named = cx.rules.reifiedGenerics && call.of.op === "specialize" ? call.of : callee;
  const located = lookUpByArguments(cx, call) ?? lookUpExtension(cx, call) ?? locate(cx, named);
  if (cx.rules.callsConvert && located?.kind === "type") {
    out.add("USES_TYPE", holder, located.def, line, strategyOf(cx, callee, located.def));
    return;
  }
  for (const option of located ? optionsOf(concrete(cx, readGetter(cx, located))) : []) {
    for (const def of targetsOf(cx, concrete(cx, option), call, holder))
      out.add(type, holder, def, line, strategyOf(cx, callee, def));
  }
  if (callee.op !== "member" || (located && located.kind !== "unknown" && located.kind !== "opaque")) return;

  const receiver = concrete(cx, evaluate(cx, callee.of as Expr));
  const isUnknown = receiver.kind === "unknown" || receiver.kind === "nothing";
  // A known receiver with a field of unknown value calls whatever was stored there, which has no name to go by.
  if (located && !isUnknown && receiver.kind !== "opaque") return;
  const mayGuess =
    isUnknown || (cx.rules.dynamicMembers && isTyped(receiver) && (receiver.selfOf || receiver.def.kind === "object"));
  const guess = mayGuess ? guessMethod(cx, callee, call.args, holder) : undefined;
  if (guess) out.add(type, holder, guess, line, "name");
  else out.leaveOpen(holder, callee.name, line);
}

function targetsOf(cx: Context, value: Value, call: Expr, caller: Def): Def[] {
  let callee = value.kind === "super" ? firstBase(cx, value) : value;
  if (cx.rules.traits && callee.kind === "function" && callee.takesReceiver && call.args[0]) {
    const owner = evaluate(cx, calleeOf(call).of ?? call.args[0]);
    if (owner.kind === "type" && owner.def.kind === "interface")
      callee = dispatched(cx, callee, evaluate(cx, call.args[0]));
  }
  const overloads = signaturesOf(cx, callee, call.op === "new" ? "new" : "call");
  const args = argumentsFor(callee, call.args);
  const chosen = chooseOverload(cx, overloads, args, caller);
  const isUnseen = chosen && cx.rules.exactArity && !acceptsCount(chosen.def, args);
  const runs = chosen && !isUnseen && implementationOf(cx, chosen.def, overloads, caller);
  if (callee.kind === "type" && callee.def.kind === "enum" && !runs) return [];
  if (callee.kind === "type")
    return runs && isSameType(ownerOf(cx, runs) ?? runs, callee.def) ? [callee.def, runs] : [callee.def];
  return runs && !runs.has(Flag.Getter) ? [runs] : [];
}
