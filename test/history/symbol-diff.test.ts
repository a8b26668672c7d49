import { expect, test } from "vitest";
import { diffFiles } from "../../src/engines/history/symbol-diff.ts";
import { readSettings } from "../../src/workspace/settings.ts";

const CART = `export class Cart {
  items = [];
  /** Sums. */
  total(): number {
    return 1;
  }
  clear() {}
}
export function save(cart) {
  return cart;
}
`;
const SAVE = CART.slice(CART.indexOf("export function"));
const cart = (from, to) => ["a.ts", CART, CART.replace(from, to)];
const PYTHON =
  "class A:\n    def f(self):\n        if x:\n            a()\n        b()\n\n    def g(self):\n        return 'é'\n";

const CASES = {
  "moved lines": [["a.ts", CART, `// A note\n\n${SAVE}${CART.replace(SAVE, "")}`], []],
  "a body": [cart("return 1", "return 2"), ["~Cart#total()"]],
  "a signature": [cart("save(cart)", "save(cart, force)"), ["~save() signature"]],
  "a field": [cart("items = []", "items = [1]"), ["~Cart#"]],
  "a doc comment": [cart("Sums.", "Adds."), ["~Cart#total()"]],
  "a new method with its comment": [cart("  clear", "\n  /**\n   * New.\n   */\n  add() {}\n  clear"), ["+Cart#add()"]],
  "a renamed function": [cart("save", "store"), ["+store()", "-save()"]],
  "neighbours on one line": [
    [
      "a.ts",
      "class A { f() { return 1 } g() { return 1 } h() {} }",
      "class A { f() { return 1 } g() { return 2 } h() {} }",
    ],
    ["~A#g()"],
  ],
  "a new overload": [
    ["A.java", "class A {\n  void f(int a) {}\n}", "class A {\n  void f(long a) {}\n  void f(int a) {}\n}"],
    ["+A#f(long)"],
  ],
  indentation: [["a.py", PYTHON, PYTHON.replace("        b()", "            b()")], ["~A#f()"]],
  "CRLF and UTF-16": [["a.py", PYTHON, Buffer.from(`\ufeff${PYTHON.replaceAll("\n", "\r\n")}`, "utf16le")], []],
  "Latin-1": [["a.py", PYTHON, Buffer.from(PYTHON, "latin1")], []],
};

test("only a symbol whose own text differs is modified", async () => {
  const pairs = Object.values(CASES).map(([[path, before, after]]) => ({
    before: { path, content: before },
    after: { path, content: after },
  }));
  const diffs = await diffFiles(readSettings({}), pairs);
  for (const [at, [name, [, expected]]] of Object.entries(CASES).entries()) {
    const { added, removed, modified, before } = diffs[at];
    expect(before.symbols.length, name).toBeGreaterThan(0);
    expect(
      [
        ...added.map(({ descriptor }) => `+${descriptor}`),
        ...removed.map(({ descriptor }) => `-${descriptor}`),
        ...modified.map(({ after, signatureChanged }) => `~${after.descriptor}${signatureChanged ? " signature" : ""}`),
      ],
      name,
    ).toEqual(expected);
  }
});
