/** Real token counts, in the o200k_base encoding. Its tables are large, so they load with the first count. */
import { createRequire } from "node:module";
import type * as Encoding from "gpt-tokenizer/encoding/o200k_base";

/** Source may spell a special token such as `<|endoftext|>`, on which the library throws by default. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
const REMEMBERED_WORDS = 20_000;
/** Merging takes time in the square of a run's length, so a longer run is counted in parts. */
const LONG_RUN = /[\p{L}\p{M}]{256}|[^\p{L}\p{N}]{256}/gu;

let encoding: typeof Encoding | undefined;

function loadEncoding(): typeof Encoding {
  const loaded = createRequire(import.meta.url)("gpt-tokenizer/encoding/o200k_base") as typeof Encoding;
  loaded.setMergeCacheSize(REMEMBERED_WORDS);
  return loaded;
}

/** Exact, but for a token or so in each run of 256 letters, or of 256 spaces and signs. */
export function countTokens(text: string): number {
  encoding ??= loadEncoding();
  let count = 0;
  let start = 0;
  for (const run of text.matchAll(LONG_RUN)) {
    const end = run.index + run[0].length;
    count += encoding.countTokens(text.slice(start, end), AS_PLAIN_TEXT);
    start = end;
  }
  return count + encoding.countTokens(text.slice(start), AS_PLAIN_TEXT);
}
