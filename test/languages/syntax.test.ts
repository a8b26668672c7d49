import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Parser } from "web-tree-sitter";
import pinned from "../../grammars/pinned.json" with { type: "json" };
import { docBefore } from "../../src/languages/syntax/doc-comments.ts";
import { loadGrammar, loadLanguage } from "../../src/languages/syntax/tree-sitter.ts";

const LONG_NAME = "n".repeat(300);
const SAMPLES = [
  `// Greets 👋\nimport { a as b } from "c";\nexport class Box<T> extends Base {\n  /* é */ size = 1;\n  open(x?: T): void { return b(\`\${x}😀\`, <p id="1">hi</p>) + -1; }\n}\n`,
  `# 👋\nfrom . import a as b\n@wrap\nclass Box(Base):\n    """Doc."""\n    async def open(self, *x: int) -> str:\n        if x is not None and b not in x:  # why\n            return f"{x!r}😀"\n`,
  `// 👋\npackage box\nimport z "a/b"\ntype Box[T any] struct{ *z.Base; a, b []T }\nconst x, y = 1, 2\nfunc (b *Box[T]) Open(n ...int) error {\n\tswitch v := n.(type) { case int, nil: go f(v, \`😀\`) /* why */ }\n}\n`,
  `/** 👋 */\npackage a.b;\n@Wrap public class Box<T> extends Base implements I {\n  int[] size = {1}; // why\n  void open(T... x) { run(y -> y + "😀", Box::new); }\n}\n`,
  `//! 👋\nuse a::{b as c, *};\n/// Doc.\n#[derive(Debug)]\nimpl<'a, T: Clone> Open for Box<T> {\n    fn open(&mut self) -> u8 { println!("😀 {}", self.0?); match x { Some(_) => 1, _ => 2 } }\n}\n`,
  `#include <a.h>\n#define MAX(a) (a) // 👋\n#ifdef X\ntypedef struct box { int (*open)(char *, ...); } box;\n#endif\nnamespace n { template <class T> int Box<T>::open() const { return p->f("😀")[1]; } }\n`,
  `${"\n".repeat(40)}${LONG_NAME}${" ".repeat(300)}(${LONG_NAME})`,
  "",
  "\0",
];
const PUNCTUATION = new Set(["", "(", ")", "{", "}", "[", "]", ",", ";", "\n", '"', "'"]);

/** What the view promises, read through the public API. */
function walkCursor(cursor, comments) {
  const children = [];
  const tokens = [];
  if (!cursor.gotoFirstChild()) return { children, tokens };
  do {
    const { nodeTypeId, startIndex: start, endIndex: end } = cursor;
    const type = cursor.tree.language.types[nodeTypeId] ?? "ERROR";
    const node = { type, field: cursor.currentFieldName ?? "", start, end };
    if (!cursor.nodeIsNamed) {
      if (!PUNCTUATION.has(type)) tokens.push({ ...node, children: [], tokens: [] });
    } else if (type.endsWith("comment")) comments.push({ start, end });
    else if (type !== "line_continuation") children.push({ ...node, ...walkCursor(cursor, comments) });
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return { children, tokens };
}

function walkView(parent) {
  const plain = (node) => ({
    type: node.type,
    field: node.fieldName,
    start: node.start,
    end: node.end,
    ...walkView(node),
  });
  return { children: parent.children.map(plain), tokens: parent.tokens.map(plain) };
}

describe.each(Object.keys(pinned))("the view of %s", (name) => {
  test("equals a cursor's walk on whole, foreign, spliced and CRLF text", async () => {
    const parse = await loadGrammar(name);
    const parser = new Parser().setLanguage(loadLanguage(name));
    const compare = (text) => {
      const tree = parser.parse(text);
      const cursor = tree.walk();
      const comments = [];
      const view = parse(text);
      expect(walkView(view.root)).toEqual(walkCursor(cursor, comments));
      expect(view.comments).toEqual(comments);
      expect(view.errorLine !== undefined).toBe(tree.rootNode.hasError);
      cursor.delete();
      tree.delete();
    };
    for (const sample of SAMPLES) {
      compare(sample);
      compare(sample.replaceAll("\n", "\r\n"));
    }
    const spliced = fc
      .tuple(fc.constantFrom(...SAMPLES), fc.nat(200), fc.nat(200))
      .map(([sample, cut, resume]) => sample.slice(0, cut) + sample.slice(resume));
    fc.assert(fc.property(spliced, compare), { seed: 1, numRuns: 30 });
  });
});

test("a tree that outgrows the parser's first memory is read whole", async () => {
  const parse = await loadGrammar("go");
  const { root } = parse(`package p\n${"var a = f(b, c)\n".repeat(45_000)}`);
  expect(root.children).toHaveLength(45_001);
  expect(root.children.at(-1)).toMatchObject({ text: "var a = f(b, c)", line: 45_001 });
});

test("nesting deeper than the call stack is read", async () => {
  const parse = await loadGrammar("go");
  let depth = 0;
  const { root } = parse(`var a = ${"(".repeat(30_000)}1${")".repeat(30_000)}\n`);
  for (let node = root; node; node = node.children.at(-1)) if (node.type === "parenthesized_expression") depth++;
  expect(depth).toBe(30_000);
});

test("a line continuation is no child", async () => {
  const parse = await loadGrammar("python");
  const sum = parse("a + \\\n  b\n").root.children[0].children[0];
  expect(sum.children.map((operand) => operand.text)).toEqual(["a", "b"]);
});

test("the first syntax error has a line", async () => {
  const parse = await loadGrammar("go");
  expect(parse("package p\n\nfunc a() {}\nfunc b() { x := ) }\nfunc c() { ) }\n").errorLine).toBe(4);
});

test("a doc comment is the unbroken run of whole-line comments above", async () => {
  const parse = await loadGrammar("go");
  const tree = parse("// Apart.\n\n// One.\n// Two.\nvar a int // Trailing.\nvar b int\n/* Block. */\nvar c int\n");
  const docs = tree.root.children.map((node) => docBefore(tree.text, tree.comments, node.start));
  expect(docs).toEqual(["One.\nTwo.", "", "Block."]);
});

test("an emoji is read whole wherever the parser's chunks end", async () => {
  const parse = await loadGrammar("rust");
  for (const padding of [4083, 4084, 4085, 4086, 5107, 5108, 5109]) {
    expect(parse(`${" ".repeat(padding)}fn a() { '😀'; }`).errorLine, `after ${padding} spaces`).toBeUndefined();
  }
});
