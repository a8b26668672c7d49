/** Rewrites what the grammar misreads in function bodies and initialisers. */
import type { Mask } from "./mask.ts";
import { maskClass, maskDeclarator } from "./mask-declarations.ts";
import { isClosing, isOpening, NUMBER, STRING } from "./tokens.ts";
import { keepTypeAndNames, partsOf, readHead } from "./units.ts";
import {
  ATTRIBUTE_WORDS,
  isName,
  isWord,
  Likeness,
  macroLikeness,
  STATEMENT_WORDS,
  TAG_WORDS,
  TYPE_WORDS,
} from "./words.ts";

export function maskCode(mask: Mask, from: number, limit: number): void {
  const { texts } = mask;
  /** For each open bracket, what separates the things inside it. */
  const separators: string[] = [];
  /** Where the statement after `if (…)` or a macro loop starts. */
  const statementStarts = new Set<number>();
  for (let at = from; at < limit; at++) {
    const text = texts[at] as string;
    const previous = texts[at - 1];
    const separator = separators[separators.length - 1];
    if (isOpening(text)) separators.push(separatorIn(text, previous, separator));
    else if (isClosing(text)) separators.pop();
    else if (text === "*") maskStar(mask, at);
    if (!isWord(text)) continue;
    if (text === "__attribute__" && texts[at + 1] === "(") {
      mask.blank(at, mask.after(at + 1));
      at = mask.closeOf(at + 1);
      continue;
    }
    if (text === "operator") maskOperatorName(mask, at);
    // The grammar has `throw` only as a statement.
    else if (text === "throw" && separator === "" && texts[at + 1] !== "(") mask.blank(at, at + 1);
    else if (text === "decltype" && texts[at + 1] === "(") mask.blank(at + 2, partsOf(mask, at + 1).at(-1)?.[0] ?? at);

    const hasGroup = texts[at + 1] === "(";
    const namesArgument = text === "typename" && (previous === "(" || previous === "," || previous === "return");
    if ((previous === "if" && text !== "constexpr" && hasGroup) || (namesArgument && texts[at + 2] === "::"))
      mask.blank(at, at + 1);
    if (hasGroup && (text === "if" || text === "for" || text === "while")) statementStarts.add(mask.after(at + 1));
    if (hasGroup && SIZE_WORDS.has(text) && (previous === "return" || !isWord(previous))) maskConversion(mask, at);
    if (hasGroup && isName(text)) maskArguments(mask, at);
    if (separator === "," && hasGroup && isName(text) && isWord(texts[mask.after(at + 1)])) {
      mask.append(mask.closeOf(at + 1), ",");
    }
    if (separator !== ";" || STATEMENT_WORDS.has(text) || (text.includes("asm") && ATTRIBUTE_WORDS.has(text))) continue;
    if (!STATEMENT_ENDS.has(previous) && !statementStarts.has(at)) continue;
    if (hasGroup && isName(text)) {
      if (endMacroStatement(mask, at)) statementStarts.add(mask.after(at + 1));
    } else if (isLoneMacro(mask, at)) {
      mask.blank(at, at + 1);
      statementStarts.add(at + 1);
    } else at = maskLocalDeclaration(mask, at, limit);
  }
}

/** The grammar has neither `new T*[n]` nor `p->*member`, and a cast may hold annotations: `(char FAR *)`. */
function maskStar(mask: Mask, at: number): void {
  const [previous, next] = [mask.texts[at - 1], mask.texts[at + 1]];
  if (next === "[") mask.overwrite(at, " ");
  else if (previous === "->" || (previous === "." && mask.isCpp)) {
    mask.blank(at - 1, at + 1);
    mask.overwrite(at, ",");
  } else if (next === ")") {
    const { units, stop } = readHead(mask, mask.openOf(at + 1) + 1, at + 1);
    if (stop === at + 1 && units.every(({ kind }) => kind !== "call")) keepTypeAndNames(mask, units, 0);
  }
}

/** The grammar cannot call an operator by name. */
function maskOperatorName(mask: Mask, keyword: number): void {
  const open = mask.texts.slice(keyword, keyword + 5).indexOf("(", 2) + keyword;
  if (open > keyword) mask.joinOperatorName(keyword, open);
}

const SIZE_WORDS = new Set(["unsigned", "signed", "long", "short"]);

/** The grammar has `int(x)`, but not `unsigned(x)`. */
function maskConversion(mask: Mask, at: number): void {
  mask.blank(at, at + 1);
  mask.overwrite(at, "int");
}

const STATEMENT_ENDS = new Set<string | undefined>([";", "{", "}", ":", "else"]);

function separatorIn(bracket: string, previous: string | undefined, outer: string | undefined): string {
  if (bracket !== "{") return "";
  return previous === "=" || (outer === "," && (previous === "," || previous === "{")) ? "," : ";";
}

/** `for_each(item, list) { … }` becomes a call and then a block. */
function endMacroStatement(mask: Mask, name: number): boolean {
  const close = mask.closeOf(name + 1);
  const next = mask.texts[close + 1];
  if (next !== "{" && next !== "}" && !isWord(next)) return false;
  mask.append(close, ";");
  return true;
}

/** A macro with neither arguments nor a semicolon, such as `BEGIN_CRITICAL` on a line of its own. */
function isLoneMacro(mask: Mask, at: number): boolean {
  const next = mask.texts[at + 1];
  if (next !== "{" && next !== "}" && !isWord(next)) return false;
  if (macroLikeness(mask.texts[at] as string) === Likeness.Plain || next === "const") return false;
  return !isName(next) || mask.endsLine(at);
}

/** Returns the last token that needs no further look. */
function maskLocalDeclaration(mask: Mask, from: number, limit: number): number {
  const { texts } = mask;
  const second = texts[from + 1];
  if (!isWord(second) && second !== "::" && second !== "<" && second !== "{") return from;
  const head = readHead(mask, from, limit);
  const classEnd = maskClass(mask, head, limit);
  if (classEnd !== undefined) return classEnd - 1;
  const { units, stop } = head;
  const last = units.at(-1);
  if (!last || units.length < 2 || units.some(({ word }) => STATEMENT_WORDS.has(word))) return from;
  if (last.kind !== "call") {
    const isDeclaration = units[1]?.kind !== "pointer" && units[0]?.kind !== "call";
    if (isDeclaration && /^[;=,[]$/.test(texts[stop] ?? "")) maskDeclarator(mask, units, false);
    return from;
  }
  if (texts[from] === "extern" || (!mask.isCpp && last.likeness === Likeness.Plain)) return stop - 1;
  // The grammar takes `Lock lock(mutex);` for a prototype. With braces it can only be a variable.
  const isVariable =
    mask.isCpp && units.every((unit) => unit === last || (unit.kind !== "call" && unit.kind !== "group"));
  if (isVariable && last.to > last.open + 2 && texts[stop] === ";" && !isPrototype(mask, last.open)) {
    mask.overwrite(last.open, "{");
    mask.overwrite(last.to - 1, "}");
  }
  return from;
}

function isPrototype(mask: Mask, open: number): boolean {
  const [first = "", second] = [mask.texts[open + 1], mask.texts[open + 2]];
  return (TYPE_WORDS.has(first) && second !== "(") || first === "const" || (isName(first) && isName(second));
}

/** A macro's arguments may be types or bare operators, as in `cast(char *, p)`. Each becomes a `0`. */
function maskArguments(mask: Mask, name: number): void {
  const before = mask.texts[name - 1] ?? "";
  if (TYPE_WORDS.has(before) || isName(before)) return;
  for (const [from, to] of partsOf(mask, name + 1)) {
    if (mask.texts[from - 1] === "," && /^(?:if|for|while|do|switch|return)$/.test(mask.texts[from] as string)) {
      // Whole statements are moved out of the call, to stand after it.
      mask.overwrite(from - 1, ")");
      mask.append(from - 1, ";");
      mask.overwrite(mask.closeOf(name + 1), ";");
      return;
    }
    if (mask.texts[to - 1] === ";") maskStatementArgument(mask, from, to);
    if (from === to || isExpression(mask.texts, from, to)) continue;
    mask.blankText(mask.tokens.starts[from] as number, mask.tokens.ends[to - 1] as number);
    mask.overwrite(from, "0");
  }
}

/** In `GUARDED(a(); b();)`, the statements become arguments. */
function maskStatementArgument(mask: Mask, from: number, to: number): void {
  for (let at = from; at < to; at = mask.after(at)) {
    if (mask.texts[at] === ";") mask.overwrite(at, at === to - 1 ? " " : ",");
  }
}

/** Keywords to the grammar. */
const SIZED_TYPE = /^(?:u?int(?:\d+|ptr)|char\d+|s?size|ptrdiff)_t$/;

function isExpression(texts: readonly string[], from: number, to: number): boolean {
  const [first, last] = [texts[from] as string, texts[to - 1] as string];
  if (to > from + 1 && isName(first) && isName(texts[from + 1]) && last !== ";") return false;
  if ((first === "." && last === ".") || (to === from + 1 && SIZED_TYPE.test(first))) return false;
  if (last === ")" || last === "}" || last === ";" || texts[from + 1] === "(") return true;
  if (last === "*" || last === "&" || TYPE_WORDS.has(first) || TAG_WORDS.has(first) || first === "const") return false;
  return to > from + 2 || isOperand(first) || isOperand(last);
}

function isOperand(token: string): boolean {
  return isWord(token) || token === NUMBER || token === STRING;
}
