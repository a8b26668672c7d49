/**
 * Blanks the macros among declarations that the grammar cannot read: `class API Foo`, `API int f(void)`,
 * `void f() LOCKS_EXCLUDED(mu)`. They are known by standing where no name can, never from a list.
 */
import type { Mask } from "./mask.ts";
import { maskCode } from "./mask-code.ts";
import { STRING } from "./tokens.ts";
import { blankUnits, type Head, keepNames, keepTypeAndNames, partsOf, readHead, type Unit } from "./units.ts";
import { isName, isWord, Likeness, TYPE_WORDS } from "./words.ts";

const ACCESS_WORDS = new Set(["public", "protected", "private"]);
/** A longer head starts with a list of macro calls. */
const MAX_HEAD_UNITS = 64;
const MAX_OLD_STYLE_TOKENS = 400;

/** `owner` is the name of the class whose body the tokens are, or `""` for a class without one. */
export function maskDeclarations(mask: Mask, from: number, limit: number, owner?: string): void {
  for (let at = from; at < limit; ) at = Math.max(at + 1, maskDeclaration(mask, at, limit, owner));
}

/** Returns the position after the declaration. */
function maskDeclaration(mask: Mask, from: number, limit: number, owner: string | undefined): number {
  const head = readHead(mask, from, limit);
  const { units, stop } = head;
  if (units.length > MAX_HEAD_UNITS)
    return blankMacroStatement(mask, from, (units.at(-MAX_HEAD_UNITS / 2) as Unit).from);
  if (units[0]?.word === "extern" && units[1]?.word === "template") {
    const end = Math.min(limit, afterStatement(mask, stop, limit));
    mask.blank(from, end);
    return end;
  }
  for (const unit of units) if (unit.word === "template") maskTemplateParameters(mask, unit);
  const ending = stop < limit ? mask.texts[stop] : undefined;
  if (ending === undefined || ending === "catch") {
    blankUnits(mask, units);
    return ending ? maskRest(mask, stop, limit, true) : limit;
  }
  if (ending === "namespace" || (ending === "{" && units.at(-1)?.word === STRING)) return maskScope(mask, head, limit);
  if (isWord(ending) && ending !== "requires") {
    blankUnits(mask, units);
    return ending === "using" ? afterStatement(mask, stop, limit) : maskRest(mask, stop, limit, false);
  }
  if (ending === ":" && owner !== undefined && maskLabel(mask, head)) return stop + 1;
  const classEnd = maskClass(mask, head, limit);
  if (classEnd !== undefined) return maskVariable(mask, readHead(mask, classEnd, limit), limit, true);

  const macroStatements = mask.macroStatements.length;
  const to = maskLeaf(mask, head, limit, owner);
  const last = mask.texts[to - 1];
  if (units.length > 0 && mask.macroStatements.length === macroStatements && (last === ";" || last === "}")) {
    const body = last === "}" ? mask.openOf(to - 1) : undefined;
    const isForward = units.at(-2)?.kind === "tag" || mask.texts[to] === "catch";
    if (!isForward) mask.leaves.push({ from, to, body, isMember: owner !== undefined });
  }
  return to;
}

/** A function, a variable or a macro call. */
function maskLeaf(mask: Mask, head: Head, limit: number, owner: string | undefined): number {
  const { units, stop } = head;
  const oldStyleBody = mask.isCpp ? undefined : maskOldStyleFunction(mask, head, limit);
  if (oldStyleBody !== undefined) return maskRest(mask, oldStyleBody, limit, true);
  const name = functionNameIn(mask, head, owner);
  if (name) {
    maskFunctionHead(mask, units, name, owner);
    return maskRest(mask, stop, limit, true);
  }
  if (mask.texts[stop] === "requires") return afterConstraint(mask, stop, limit);
  return maskMacroCall(mask, head, limit) ?? maskVariable(mask, head, limit, false);
}

function afterStatement(mask: Mask, from: number, limit: number): number {
  let at = from;
  while (at < limit && mask.texts[at] !== ";") at = mask.after(at);
  return at + 1;
}

/** The declaration goes on after the constraint of `template <…> requires A<T> && (B<T>)`. */
function afterConstraint(mask: Mask, keyword: number, limit: number): number {
  let at = keyword + 1;
  for (;;) {
    at = readHead(mask, at, Math.min(at + 1, limit)).units[0]?.to ?? at + 1;
    if (mask.texts[at] !== "&" && mask.texts[at] !== "|") return at;
    at += 2;
  }
}

/** A namespace, or `extern "C" {`. */
function maskScope(mask: Mask, { units, stop }: Head, limit: number): number {
  blankUnits(mask, units);
  const name = mask.texts[stop] === "namespace" ? readHead(mask, stop + 1, limit) : { units: [], stop };
  keepNames(mask, name.units, 1);
  if (mask.texts[name.stop] !== "{") return maskRest(mask, name.stop, limit, false);
  maskDeclarations(mask, name.stop + 1, mask.closeOf(name.stop));
  return mask.after(name.stop);
}

/** `public:`, with any macros around the keyword, or a macro in its place. */
function maskLabel(mask: Mask, { units, stop }: Head): boolean {
  const access = units.find(({ word }) => ACCESS_WORDS.has(word));
  const [only] = units;
  if (access) {
    const others = units.filter((unit) => unit !== access);
    blankUnits(mask, others);
  } else if (units.length === 1 && only?.kind === "name" && mask.endsLine(stop)) mask.blank(only.from, stop + 1);
  else return false;
  return true;
}

/** If the head is that of a class or enum with a body, returns the position after the body. */
export function maskClass(mask: Mask, { units, stop }: Head, limit: number): number | undefined {
  const { texts } = mask;
  const tag = units.findIndex(({ kind }) => kind === "tag");
  if (tag === -1 || (texts[stop] !== "{" && texts[stop] !== ":")) return undefined;
  const rest = units.slice(tag + 1);
  const last = rest.findLast(({ kind }) => kind !== "qualifier");
  const isFunction = last?.kind === "call" && rest.length > 1 && last.likeness < Likeness.Macro;
  const isPlainCall = ({ kind, likeness }: Unit): boolean => kind === "call" && likeness === Likeness.Plain;
  if (isFunction || rest.some((unit) => unit.kind === "pointer" || isPlainCall(unit))) return undefined;
  let open = stop;
  while (open < limit && texts[open] !== "{" && texts[open] !== ";") open = mask.after(open);
  if (texts[open] !== "{") return undefined;

  blankUnits(mask, units.slice(0, tag));
  keepNames(mask, rest, 1);
  const names = rest.filter(({ kind }) => kind === "name").sort((a, b) => a.likeness - b.likeness || b.from - a.from);
  if (units[tag]?.word === "enum") maskEnumerators(mask, open);
  else maskDeclarations(mask, open + 1, mask.closeOf(open), names[0]?.word ?? "");
  return mask.after(open);
}

function maskEnumerators(mask: Mask, open: number): void {
  for (const [from, to] of partsOf(mask, open)) {
    const { units, stop } = readHead(mask, from, to);
    // Where only macros make the enumerator, one of them stands for it.
    const maker = units.every(({ kind }) => kind === "call") ? units[0] : undefined;
    if (maker) mask.blank(maker.open, stop);
    else keepNames(mask, units, 1);
    maskCode(mask, stop, to);
  }
}

/** `int f(a, b) int a; char *b; {` loses the types of its parameters. Returns where the body opens. */
function maskOldStyleFunction(mask: Mask, { units, stop }: Head, limit: number): number | undefined {
  const { texts } = mask;
  const index = units.findIndex(
    ({ kind, open, likeness }) => kind === "call" && likeness < Likeness.Macro && isName(texts[open + 1]),
  );
  const name = units[index];
  if (!name || index === units.length - 1 || texts[stop] === "{") return undefined;
  if (partsOf(mask, name.open).some(([from, to]) => to > from + 1)) return undefined;
  let open = stop;
  while (open < Math.min(limit, stop + MAX_OLD_STYLE_TOKENS) && texts[open] !== "{") open = mask.after(open);
  if (texts[open] !== "{" || texts[open - 1] !== ";") return undefined;
  keepTypeAndNames(mask, units.slice(0, index), 0);
  mask.blank(name.to, open);
  return open;
}

function hasNoType(unit: Unit, owner: string | undefined): boolean {
  return unit.isTypeless || unit.word === owner;
}

/** The call that is a function's name and parameters, among calls that may be macros. */
function functionNameIn(mask: Mask, { units, stop }: Head, owner: string | undefined): Unit | undefined {
  const lastOfType = units.findLastIndex(
    ({ kind, word }) => kind === "type" || kind === "tag" || kind === "specifier" || word === "*",
  );
  let doubtful: Unit | undefined;
  for (let i = lastOfType + 1; i < units.length; i++) {
    const unit = units[i] as Unit;
    if (unit.kind === "group") break;
    if (unit.kind !== "call") continue;
    if (hasNoType(unit, owner)) return unit;
    const before = units.slice(0, i).filter(({ kind }) => kind !== "specifier" && kind !== "qualifier");
    if (unit.likeness === Likeness.Plain) {
      if (before.length > 0) return unit;
    } else if (!doubtful && before.some((other) => isTypeBefore(mask, other, unit))) {
      const isNamed = ({ kind, likeness }: Unit): boolean => kind === "name" && likeness === Likeness.Plain;
      // In `int count GUARDED_BY(mu);` the name has come already.
      const followsName = isNamed(before.at(-1) as Unit) && before.length > 1 && before.at(-2)?.kind !== "tag";
      const annotatesVariable = followsName && mask.texts[stop] !== "{" && !hasParameters(mask, unit);
      if (!annotatesVariable && !units.slice(i).some(isNamed)) doubtful = unit;
    }
  }
  return doubtful;
}

function isTypeBefore(mask: Mask, type: Unit, name: Unit): boolean {
  return (type.kind !== "call" && type.likeness < Likeness.Macro) || hasParameters(mask, name);
}

/** Whether the first thing in a call's group can only be a declaration. */
function hasParameters({ texts }: Mask, { open }: Unit): boolean {
  const [first = "", second] = [texts[open + 1], texts[open + 2]];
  return isWord(first) && (TYPE_WORDS.has(first) || isWord(second) || second === "*" || second === "&");
}

function maskFunctionHead(mask: Mask, units: readonly Unit[], name: Unit, owner: string | undefined): void {
  const index = units.indexOf(name);
  // The grammar misreads some conversion operators, and none once they look like constructors.
  if (name.isTypeless && name.word === "operator")
    mask.joinOperatorName(mask.texts.indexOf("operator", name.from), name.open);
  if (hasNoType(name, owner)) blankUnits(mask, units.slice(0, index));
  else keepTypeAndNames(mask, units.slice(0, index), 0);
  maskParameters(mask, name.open);
  blankUnits(mask, units.slice(index + 1));
}

/** Only the names of template parameters matter, and the defaults of those that are types. */
function maskTemplateParameters(mask: Mask, header: Unit): void {
  for (const [from, to] of partsOf(mask, header.from + 1, header.to - 1)) {
    const { units, stop } = readHead(mask, from, to);
    const [first, second] = units;
    const isType =
      (first?.word === "typename" || first?.word === "class") && (!second || second.to === second.from + 1);
    if (first?.kind === "call" && units.length === 1) mask.blank(first.open, to);
    else if (!isType && mask.texts[stop] === "=") mask.blank(stop, to);
    else if (mask.texts[to - 1] === "*" || mask.texts[to - 1] === "&") mask.overwrite(to - 1, " ");
  }
}

function maskParameters(mask: Mask, open: number): void {
  const { texts } = mask;
  for (const [from, to] of partsOf(mask, open)) {
    if (to - from < 3) continue;
    const { units, stop } = readHead(mask, from, to);
    // The grammar has no braces as a default argument, and no default for a pointer without a name.
    if (texts[stop] === "=" && texts[stop + 1] === "{") {
      mask.blank(stop + 1, to);
      mask.overwrite(stop + 1, "0");
    }
    if (texts[stop] === "=" && texts[stop - 1] === "*") mask.overwrite(stop - 1, " ");
    // Anything else is more likely an argument, as in `Mutex lock(make(), 1)`.
    if (units[0]?.kind !== "group" && units.some(({ kind }) => kind === "name" || kind === "type")) {
      maskDeclarator(mask, units, false);
    }
  }
}

/** A call with no type before it. With a body it becomes a function; without one it is blanked. */
function maskMacroCall(mask: Mask, { units, stop }: Head, limit: number): number | undefined {
  const call = units.findLast(({ kind }) => kind === "call");
  const isMacro = ({ kind, likeness }: Unit): boolean =>
    kind === "call" || kind === "specifier" || kind === "qualifier" || likeness === Likeness.Macro;
  const [first] = units;
  if (!call || !first || !units.every(isMacro)) return undefined;
  const macroCall = { name: call.from, close: call.to - 1 };
  if (mask.texts[stop] === "{" && call.open === call.from + 1) {
    mask.blank(first.from, stop);
    mask.overwrite(call.from, "T f()");
    mask.macroHeads.set(mask.tokens.starts[call.from] as number, macroCall);
    return maskRest(mask, stop, limit, true);
  }
  if (mask.texts[stop] === "=") {
    keepTypeAndNames(mask, units, 0);
    if (units.at(-1) === call) mask.overwrite(call.to - 1, "_");
    return maskRest(mask, stop, limit, false);
  }
  let end = stop;
  while (end < limit && mask.texts[end] !== ";" && mask.texts[end] !== "{") end = mask.after(end);
  return blankMacroStatement(mask, first.from, Math.min(limit, mask.after(end)));
}

function blankMacroStatement(mask: Mask, from: number, to: number): number {
  mask.macroStatements.push({ name: from, close: to - 1 });
  mask.blankText(mask.tokens.starts[from] as number, mask.tokens.ends[to - 1] ?? mask.source.length);
  return to;
}

function maskVariable(mask: Mask, { units, stop }: Head, limit: number, hasType: boolean): number {
  const [tag, macro, name] = units.slice(-3);
  const isForward = mask.isCpp && tag?.kind === "tag" && macro?.likeness === Likeness.Macro && name?.kind === "name";
  if (isForward && mask.texts[stop] === ";" && units[0]?.word !== "typedef")
    blankUnits(mask, [...units.slice(0, -3), macro]);
  else maskDeclarator(mask, units, hasType);
  let afterBounds = stop;
  while (mask.texts[afterBounds] === "[") afterBounds = mask.after(afterBounds);
  if (afterBounds > stop) blankUnits(mask, readHead(mask, afterBounds, limit).units);
  return maskRest(mask, stop, limit, false);
}

/** A variable, field, parameter or typedef, which may be a pointer to a function. */
export function maskDeclarator(mask: Mask, units: readonly Unit[], hasType: boolean): void {
  const index = units.findIndex(({ kind }) => kind === "group");
  const group = units[index];
  if (!group) {
    const isFunction = ({ kind, likeness }: Unit, i: number): boolean =>
      kind === "call" && likeness === Likeness.Plain && i === units.length - 1;
    if (!units.some(isFunction)) keepTypeAndNames(mask, units, 1, hasType);
    return;
  }
  keepTypeAndNames(mask, units.slice(0, index), 0, hasType);
  const inner = readHead(mask, group.from + 1, group.to - 1).units;
  if (inner.every(({ kind }) => kind !== "call" && kind !== "type")) keepTypeAndNames(mask, inner, 1, true);
  const parameters = units[index + 1];
  if (parameters?.kind === "group") maskParameters(mask, parameters.from);
  blankUnits(mask, units.slice(index + 1));
}

/** What follows the head: initialisers and further declarators up to the `;`, or a function's body. */
function maskRest(mask: Mask, from: number, limit: number, isFunction: boolean): number {
  const { texts } = mask;
  let initialisers: number | undefined;
  let constraint: number | undefined;
  let at = from;
  for (; at < limit && texts[at] !== ";"; at = mask.after(at)) {
    if (texts[at] === ":") initialisers ??= at;
    else if (texts[at] === "requires") constraint ??= at;
    if (!isFunction || texts[at] !== "{") continue;
    const before = texts[at - 1] === ")" ? mask.openOf(at - 1) - 1 : at - 1;
    if (texts[before] === "requires" && before !== constraint) continue;
    if (initialisers === undefined || !(isName(texts[at - 1]) || texts[at - 1] === ">")) break;
  }
  const end = Math.min(limit, mask.after(at));
  maskCode(mask, from, end);
  if (isFunction && constraint !== undefined) mask.blank(constraint, initialisers ?? at);
  return end;
}
