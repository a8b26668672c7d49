/** From text to search terms. Passages and queries are split by the same rule; the store stems both. */
import { splitWords } from "../../model/words.ts";

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
const ONE_WORD = /^[A-Z]?[a-z]+$/;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]+/gu;
/** Anything longer is data, such as a hash or base64. */
const LONGEST_IDENTIFIER = 80;

/** Left out of a sentence, where they would match a method named `a` or `to`. */
export const STOP_WORDS = new Set(
  "a an and are by do does for from how in is it of on or that the to what where with".split(" "),
);

function overlappingPairs(run: string): string {
  const characters = [...run];
  const pairs = characters.slice(1).map((character, position) => characters[position] + character);
  return ` ${pairs.join(" ") || run} `;
}

/** The words of each identifier in the text. */
export function identifiersIn(text: string): string[][] {
  const identifiers = text.replace(UNSPACED, overlappingPairs).match(IDENTIFIER) ?? [];
  return identifiers
    .filter((identifier) => identifier.length <= LONGEST_IDENTIFIER)
    .map((identifier) => (ONE_WORD.test(identifier) ? [identifier] : splitWords(identifier)));
}

/** `parseHeader` gives `parse Header parseHeader`, so that it is found by its words, and better by its whole name. */
export function termsOf(text: string): string {
  let terms = "";
  for (const words of identifiersIn(text)) {
    terms += words.length > 1 ? `${words.join(" ")} ${words.join("")} ` : `${words[0] ?? ""} `;
  }
  return terms;
}
