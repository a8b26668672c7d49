import fc from "fast-check";
import { expect, test } from "vitest";
import { parseWithGrammar, readModule } from "../../src/languages/python/extractor.ts";
import { parsePlainPython } from "../../src/languages/python/parser/index.ts";
import { PRELUDE } from "../../src/languages/python/prelude.ts";
import { FactsBuilder } from "../../src/model/facts-builder.ts";
import { encodeFacts } from "../../src/model/facts-encoder.ts";

const SAMPLE = `"""Doc."""
from __future__ import annotations
import os.path as osp, sys
from ..a.b import (c as d, e,)
from . import *
größe: "Box[int]" = 0x1F + 1_0.5e-3j ** -2 // 3 << 1 | ~4  # type: ignore
a = b = c, *d = [x.y for x, (z, w) in pairs() if z if not w for k in z], {1, 2}, {**m, "k": v()}
t = f"{user.name()!r:>{width()}} {{plain}} {total()=}" 'and' rb"\\d" f'''{table["k"].get()}
'''
@app.route("/x", methods=["GET"])
@cached
async def load(self, a, /, b: int = 1, *rest: str, c=lambda x, y=2: x.go(), **more) -> list[Item] | None:
\tglobal größe
\tasync with open_it() as (p, q), other() as r:
\t\tasync for row in r.rows[1:, ::2]: await row.save(*rest, key=1, **more); continue
\twith (first() as one, second() as two):
\t\tyield from one.items() if two is not None and a not in b < 3 else ()
\tx = yield
class Box[T: Item, *Ts](Base, metaclass=Meta):
    def __init__(self, *, size):
        self.items: list[Item] = []
        self.size += sum(i.weight() for i in self.items) \\
            or 0

        # between statements
        while (item := self.take()):
            if isinstance(item, Gift): item.wrap()
            elif item: break
            else:
                raise Odd(item) from None
        else:
            del self.items[0], self.size
        try:
            assert size, explain()
        except (A, B) as error:
            error.log()
        except* C:
            pass
        else:
            return {k: k.v() for k in size}, ...
        finally:
            self.close()
`;

async function factsBy(parse, text) {
  const builder = new FactsBuilder("sample.py", "python");
  readModule(await parse(text, builder), builder);
  const facts = builder.finish();
  return { nodes: facts.nodes, doc: facts.doc, problems: facts.problems, encoded: encodeFacts(facts, "python") };
}

test.each([
  ["every plain construct", SAMPLE],
  ["the prelude", PRELUDE],
  ["a file with no last line end", "def f(): g()"],
  ["an empty file", ""],
])("the fast parser gives the grammar's facts for %s", async (_, text) => {
  expect(await factsBy(parsePlainPython, text)).toEqual(await factsBy(parseWithGrammar, text));
});

test.each([
  "def f(:\n  pass",
  "if a:\nb()",
  "a()\n  b()",
  "if a:\n    b()\n  c()",
  "x = 'open\n",
  "x = f'{a'",
  "f(a b)",
  "x = (1,\n",
  "print 'old'",
  "match x:\n  case 1: pass",
  "type Pair = tuple[int, int]",
  "<<<<<<< HEAD\n",
  `x = ${"[".repeat(100_000)}`,
])("it leaves to the grammar what it cannot read (%#)", (text) => {
  expect(parsePlainPython(text)).toBeUndefined();
});

test("any cut of valid code is either read or left to the grammar", () => {
  const position = fc.nat(SAMPLE.length);
  const property = fc.property(position, position, (from, to) => {
    const text = SAMPLE.slice(0, from) + SAMPLE.slice(to);
    const tree = parsePlainPython(text);
    if (tree) readModule(tree, new FactsBuilder("cut.py", "python"));
    expect(tree?.root.end ?? text.length).toBe(text.length);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
