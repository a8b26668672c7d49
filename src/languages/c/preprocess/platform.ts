/** What is plainly true or false in an ordinary build on Linux. All other configuration is unknown. */
import { NUMBER, type Tokens } from "./tokens.ts";
import { isWord } from "./words.ts";

export type Truth = boolean | undefined;

const DEFINED = /^(?:__linux(?:__)?|__unix(?:__)?|__GNUC__|__GLIBC__|__STDC__|__STDC_VERSION__|__x86_64__)$/;
const OTHER_PLATFORM =
  /(?:^|_)(?:WIN(?:16|32|64|CE|DOWS)|OS_WIN|MSC_VER|MSVC|MINGW\d*|CYGWIN|APPLE|MACH|MACOSX?|DARWIN|ANDROID|(?:Free|Open|Net)BSD|DragonFly|sun|SOLARIS|AIX|hpux|VMS|OS2|MSDOS|BORLANDC|WATCOMC|TURBOC|EMSCRIPTEN|Fuchsia|HAIKU|QNX)(?:_|$)/i;
const OTHER_PLATFORM_PATH =
  /(?:^|[/_.-])(?:win(?:32|64|ce|dows)?|msvc|mingw|darwin|apple|mac(?:osx?)?|osx|ios|android|(?:free|open|net)bsd|solaris|sunos|aix|os2|msdos|vms|fuchsia|haiku|emscripten)(?=[/_.-])/i;

export function isForOtherPlatform(path: string): boolean {
  return OTHER_PLATFORM_PATH.test(path);
}

function isDefined(macro: string, isCpp: boolean): Truth {
  if (macro === "__cplusplus") return isCpp;
  if (DEFINED.test(macro)) return true;
  return OTHER_PLATFORM.test(macro) || /(?:^|_)DEBUG$/.test(macro) ? false : undefined;
}

const not = (value: Truth): Truth => (value === undefined ? undefined : !value);

/** The truth of the condition of an `#if` or one of its kin. */
export function truthOf(text: string, { texts, starts, ends }: Tokens, isCpp: boolean): Truth {
  const kind = texts[0] as string;
  if (kind === "else") return true;
  if (kind.endsWith("ndef")) return not(isDefined(texts[1] ?? "", isCpp));
  let at = 1;

  const isAt = (operator: string): boolean => texts[at] === operator && texts[at + 1] === operator;
  const joined = (operator: string, decisive: boolean, operand: () => Truth): Truth => {
    let value = operand();
    while (isAt(operator)) {
      at += 2;
      const next = operand();
      value = value === decisive || next === decisive ? decisive : value === undefined ? undefined : next;
    }
    return value;
  };
  const either = (): Truth => joined("|", true, () => joined("&", false, comparison));
  const comparison = (): Truth => {
    const value = term();
    const rest = at;
    for (let depth = 0; at < texts.length && (depth > 0 || !(texts[at] === ")" || isAt("&") || isAt("|"))); at++) {
      depth += texts[at] === "(" ? 1 : texts[at] === ")" ? -1 : 0;
    }
    // A version test such as `_MSC_VER >= 1900` holds for a current compiler if it is that compiler at all.
    return at === rest || texts[rest] === ">" ? value : undefined;
  };
  const term = (): Truth => {
    const token = texts[at++];
    if (token === "!") return not(term());
    if (token === "defined") return term();
    if (token === NUMBER) return text.slice(starts[at - 1], ends[at - 1]) !== "0";
    if (token !== "(") return token && isWord(token) ? isDefined(token, isCpp) : undefined;
    const value = either();
    at++;
    return value;
  };
  return either();
}
