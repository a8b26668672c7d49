import { expect, test } from "vitest";
import { countTokens } from "../../src/engines/tokens.ts";

test("tokens are the encoding's, not words or characters", () => {
  expect(["", "hello world", "parseHTTPHeader(x);"].map(countTokens)).toEqual([0, 2, 5]);
});

test("a special token is plain text, and a very long run is counted whole", () => {
  expect(countTokens("<|endoftext|>")).toBe(7);
  expect(countTokens("a".repeat(2 ** 20))).toBe(2 ** 17);
});
