/** Reads the head of a declaration as a flat list of units, and blanks the names for which it has no place. */
import type { Mask } from "./mask.ts";
import { STRING } from "./tokens.ts";
import {
  ATTRIBUTE_WORDS,
  isName,
  isWord,
  Likeness,
  macroLikeness,
  QUALIFIERS,
  SPECIFIERS,
  TAG_WORDS,
  TYPE_OPERATORS,
  TYPE_WORDS,
} from "./words.ts";

export interface Unit {
  /** A `call` is a name with a group after it. Qualifiers may follow a function's parameters; specifiers may not. */
  readonly kind: "name" | "call" | "group" | "type" | "tag" | "specifier" | "qualifier" | "pointer";
  /** Token positions; `to` is the one after the unit. */
  readonly from: number;
  readonly to: number;
  /** Of a qualified name, the last part. */
  readonly word: string;
  /** Where the group of a call opens. */
  readonly open: number;
  readonly likeness: number;
  /** A destructor, a conversion operator or `A::A`, none of which has a type before it. */
  readonly isTypeless: boolean;
}

export interface Head {
  readonly units: readonly Unit[];
  /** The first token that belongs to no unit. */
  readonly stop: number;
}

const HEAD_ENDS = new Set("namespace using static_assert _Static_assert concept requires catch return".split(" "));
/** Longer template argument lists are taken for comparisons, which keeps the search linear. */
const MAX_ANGLE_TOKENS = 600;

export function readHead(mask: Mask, from: number, limit: number): Head {
  const { texts } = mask;
  const units: Unit[] = [];
  let at = from;
  while (at < limit) {
    const text = texts[at] as string;
    const isBracketed = text === "[" && texts[at + 1] === "[";
    if (isBracketed || (ATTRIBUTE_WORDS.has(text) && texts[at + 1] === "(")) {
      const end = mask.after(isBracketed ? at : at + 1);
      mask.blank(at, end);
      at = end;
      continue;
    }
    const unit = HEAD_ENDS.has(text) ? undefined : readUnit(mask, at);
    if (!unit) break;
    units.push(unit);
    at = unit.to;
  }
  return { units, stop: Math.min(at, limit) };
}

function simple(kind: Unit["kind"], from: number, to: number, word: string): Unit {
  return { kind, from, to, word, open: from, likeness: Likeness.Plain, isTypeless: false };
}

function readUnit(mask: Mask, at: number): Unit | undefined {
  const { texts } = mask;
  const text = texts[at] as string;
  const hasGroup = texts[at + 1] === "(";
  if (TYPE_WORDS.has(text)) return simple("type", at, at + 1, text);
  if (TAG_WORDS.has(text)) return simple("tag", at, at + 1, text);
  if (text === "template") return simple("specifier", at, afterAngles(mask, at + 1), text);
  if (TYPE_OPERATORS.has(text) && hasGroup) {
    const end = mask.after(at + 1);
    return simple("type", at, texts[end] === "::" ? end + 2 : end, text);
  }
  if (QUALIFIERS.has(text) || SPECIFIERS.has(text) || text === STRING) {
    const takesGroup = hasGroup && (text === "noexcept" || text === "throw" || text === "explicit");
    return simple(QUALIFIERS.has(text) ? "qualifier" : "specifier", at, takesGroup ? mask.after(at + 1) : at + 1, text);
  }
  if (text === "*" || text === "&" || text === ".") return simple("pointer", at, at + 1, text);
  if (text !== "(") return isWord(text) || text === "::" || text === "~" ? readName(mask, at) : undefined;
  if (!isName(texts[at + 1]) || texts[at + 2] !== ")" || texts[at + 3] !== "(") {
    return simple("group", at, mask.after(at), text);
  }
  // `int (name)(args)` keeps a macro of that name from expanding, and declares a plain function.
  mask.overwrite(at, " ");
  mask.overwrite(at + 2, " ");
  return { ...simple("call", at, mask.after(at + 3), texts[at + 1] as string), open: at + 3 };
}

function readName(mask: Mask, from: number): Unit {
  const { texts } = mask;
  let at = texts[from] === "::" ? from + 1 : from;
  let word = "";
  let isTypeless = false;
  for (; ; at++) {
    if (texts[at] === "*") {
      // A pointer to a member is read as a plain one.
      mask.blank(from, at);
      return simple("pointer", from, at + 1, "*");
    }
    if (texts[at] === "template") at++;
    const isDestructor = texts[at] === "~";
    if (isDestructor) at++;
    isTypeless = isDestructor || texts[at] === word;
    word = texts[at++] ?? "";
    if (word === "operator") {
      isTypeless = isWord(texts[at]) && texts[at] !== "new" && texts[at] !== "delete";
      for (at++; at < texts.length && texts[at] !== "(" && texts[at] !== ";"; )
        at = Math.max(at + 1, isTypeless ? afterAngles(mask, at) : at);
      break;
    }
    at = afterAngles(mask, at);
    if (texts[at] !== "::") break;
  }
  const likeness = at === from + 1 ? macroLikeness(word) : Likeness.Plain;
  const isCall = texts[at] === "(" && (word === "operator" || !isDeclaratorGroup(mask, at));
  return {
    kind: isCall ? "call" : "name",
    from,
    to: isCall ? mask.after(at) : at,
    word,
    open: at,
    likeness,
    isTypeless,
  };
}

/** The first group in `T (*f)(int)` or `T (name)(int)`, which is no argument list of `T`. */
function isDeclaratorGroup(mask: Mask, open: number): boolean {
  const next = mask.texts[mask.after(open)];
  const [first, second] = [mask.texts[open + 1], mask.texts[open + 2]];
  return next === "(" || (first === "*" && second !== "," && second !== ")") || (next === "[" && first === "&");
}

/** The position after the template arguments that open at `at`; `at` itself if there are none. */
export function afterAngles(mask: Mask, at: number): number {
  const { texts } = mask;
  if (texts[at] !== "<" || !mask.isCpp) return at;
  let depth = 0;
  for (let i = at; i < at + MAX_ANGLE_TOKENS; i = mask.after(i)) {
    const text = texts[i];
    if (text === undefined || text === ";" || text === ")" || text === "}") break;
    if (text === "<" && isWord(texts[i - 1])) depth++;
    else if (text === ">" && --depth === 0) return i + 1;
  }
  return at;
}

export function blankUnits(mask: Mask, units: readonly Unit[]): void {
  for (const unit of units) if (unit.kind === "name" || unit.kind === "call") mask.blank(unit.from, unit.to);
}

/** Keeps `count` names, the least like macros and then the last, and blanks the other names and all calls. */
export function keepNames(mask: Mask, units: readonly Unit[], count: number): void {
  const names = units.filter(({ kind }) => kind === "name");
  const ranked = names.length > count ? names.sort((a, b) => a.likeness - b.likeness || b.from - a.from) : [];
  blankUnits(mask, ranked.slice(count));
  for (const unit of units) if (unit.kind === "call") mask.blank(unit.from, unit.to);
}

/**
 * A declaration has one type, and then `declared` names: one for a variable, none if `units` end before the name.
 * Whatever else looks like a name is an annotation.
 */
export function keepTypeAndNames(mask: Mask, all: readonly Unit[], declared: number, hasType = false): void {
  const tag = Math.max(
    0,
    all.findIndex(({ kind }) => kind === "tag"),
  );
  blankUnits(mask, all.slice(0, tag));
  const units = all.slice(tag);
  const typeNames = hasType || units.some(({ kind }) => kind === "type") ? 0 : 1;
  const pointer = units.findIndex(({ kind }) => kind === "pointer");
  const before = pointer === -1 ? units : units.slice(0, pointer);
  const names = before.filter(({ kind }) => kind === "name").length;
  const wanted = pointer === -1 ? typeNames + declared : typeNames;
  const wrapper = typeNames > 0 && names < wanted ? before.findLast(({ kind }) => kind === "call") : undefined;
  if (wrapper) unwrapType(mask, wrapper);
  keepNames(mask, wrapper ? before.filter((unit) => unit !== wrapper) : before, wanted);
  if (pointer !== -1) keepNames(mask, units.slice(pointer), declared);
}

/** In `API(int) f()`, the macro stands for the type: the one in its argument, or else one by its own name. */
function unwrapType(mask: Mask, { from, open, to }: Unit): void {
  const { units, stop } = readHead(mask, open + 1, to - 1);
  const isType = stop === to - 1 && units.length > 0 && units.every(({ kind }) => kind !== "call" && kind !== "group");
  if (!isType) {
    mask.blank(open, to);
    return;
  }
  mask.blank(from, open + 1);
  mask.overwrite(to - 1, " ");
}

/** The bounds of each part between the commas of a group. Commas inside template arguments do not count. */
export function partsOf(mask: Mask, open: number, close = mask.closeOf(open)): [from: number, to: number][] {
  const parts: [number, number][] = [];
  let from = open + 1;
  for (let at = from; at < close; at = Math.max(mask.after(at), afterAngles(mask, at))) {
    if (mask.texts[at] !== ",") continue;
    parts.push([from, at]);
    from = at + 1;
  }
  if (from < close) parts.push([from, close]);
  return parts;
}
