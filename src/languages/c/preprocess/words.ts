/** Keywords by the part that they play, and what a name's spelling says about it. */

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

export const TYPE_WORDS = setOf("void char short int long float double signed unsigned bool _Bool auto");
export const TAG_WORDS = setOf("struct class union enum");
/** These may also follow a function's parameters. */
export const QUALIFIERS = setOf("const volatile noexcept throw override final try");
export const SPECIFIERS = setOf(
  `static extern inline __inline __inline__ typedef register virtual explicit friend constexpr consteval constinit
  mutable thread_local typename template`,
);
/** Followed by a group, they give a type. */
export const TYPE_OPERATORS = setOf("decltype typeof __typeof __typeof__ _Atomic");
/** Followed by a group, they say nothing that the graph holds. */
export const ATTRIBUTE_WORDS = setOf("__attribute__ __attribute __declspec alignas _Alignas asm __asm __asm__ _Pragma");
export const STATEMENT_WORDS = setOf(
  `if else for while do switch case default return goto break continue sizeof alignof _Alignof new delete throw try
  catch co_return co_await co_yield using namespace static_assert _Static_assert typeid noexcept requires operator
  defined offsetof _Generic and or not`,
);
/** Ordinary names in C. */
export const CPP_ONLY_WORDS = setOf(
  `class new delete throw try catch using namespace operator template typename virtual explicit friend mutable override
  final public private protected requires concept and or not`,
);

export function isWord(token: string | undefined): boolean {
  return token !== undefined && isWordStart(token.charCodeAt(0));
}

export function isWordStart(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36 || code > 160;
}

const KEYWORDS = new Set(
  [TYPE_WORDS, TAG_WORDS, QUALIFIERS, SPECIFIERS, TYPE_OPERATORS, ATTRIBUTE_WORDS, STATEMENT_WORDS].flatMap((words) => [
    ...words,
  ]),
);

/** A word that is no keyword. */
export function isName(token: string | undefined): boolean {
  return token !== undefined && isWord(token) && !KEYWORDS.has(token);
}

export const Likeness = { Plain: 0, Capitals: 1, Reserved: 2, Macro: 3 } as const;

/** How much a name looks like a macro's: `FILE` may well be a type, `__init` a function, `MY_API` hardly either. */
export function macroLikeness(name: string): number {
  if (name.length > 1 && !/[a-z]/.test(name))
    return name.includes("_") || name === "FINAL" ? Likeness.Macro : Likeness.Capitals;
  return /^_[_A-Z]/.test(name) ? Likeness.Reserved : Likeness.Plain;
}
