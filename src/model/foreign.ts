/**
 * What a file says about the borders of its language. An offer is a name under which code in another language can
 * call a definition. Offers are published without a family, so that every family's linking can look them up.
 */
import { call, EXTERNAL, type Expr, makeExpr, member, NO_EXPRS } from "./expr.ts";
import type { Def } from "./facts.ts";
import type { FactsBuilder } from "./facts-builder.ts";

/** Who may call: code that links to C symbols, the JVM, Python (which also imports `pythonModule`s), or Node. */
export type Audience = "c" | "jvm" | "python" | "pythonModule" | "node";

/** The family whose functions other languages reach with no offer. */
export const NATIVE_FAMILY = "c";
/** The name of a class's constructor among offers, as in `Counter.()`. */
export const CONSTRUCTOR = "()";
/** The made-up decorator of a function whose body is in another language. Its arguments are its symbol and its maker. */
export const FOREIGN_BODY = "$foreign";
/** The made-up member of a module that includes a file of declarations, such as one that its build generates. */
export const GENERATED_ITEMS = "$generated";

const OFFERS = "$offers ";

/** Also the name of the definition that holds a file's offers, by which the linker learns that there are any. */
export function offerSpace(audience: Audience): string {
  return OFFERS + audience;
}

export function isOfferSpace(space: string): boolean {
  return space.startsWith(OFFERS);
}

/**
 * `target` is a definition, or a member of a space for a C or C++ function of another file. For a class, `detail` is
 * the name before the dot in the offers of its methods; for the JVM, it is the mangled parameter types.
 */
export function offer(facts: FactsBuilder, audience: Audience, name: string, target: Expr, detail = ""): void {
  const space = offerSpace(audience);
  const offers =
    facts.root.members.findLast((def) => def.name === space) ?? facts.define("module", space, 0, facts.root);
  const alias = facts.defineAs("alias", name, target, 0, offers);
  alias.parameterTypes = detail;
  offers.space = space;
  alias.space = space;
}

/** Offers a function to the JVM if its symbol has JNI's form. `__` starts the parameters, unless it starts an escape. */
export function offerJniSymbol(facts: FactsBuilder, symbol: string, target: Expr): void {
  const [, name, parameters] = /^Java_(.+?)(__(?![01]).*)?$/.exec(symbol) ?? [];
  if (name) offer(facts, "jvm", name, target, parameters);
}

const JNI_ESCAPES: Readonly<Record<string, string>> = { ".": "_", "/": "_", _: "_1", ";": "_2", "[": "_3" };

/** A class, method or descriptor as JNI spells it in a symbol. */
export function jniMangled(text: string): string {
  return text.replace(
    /[^A-Za-z\d]/g,
    (char) => JNI_ESCAPES[char] ?? `_0${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function markForeignBody(facts: FactsBuilder, def: Def, line: number, symbol: string, maker = ""): void {
  const args = [symbol, maker].map((text) => makeExpr("literal", EXTERNAL, NO_EXPRS, text));
  facts.refer("decorator", call(member(EXTERNAL, FOREIGN_BODY), args), line, def);
}
