import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("imports bring in exported names", () =>
  check(`
//- src/shop/tax.nim
proc rate*(): int = 1
proc rate*(a: int): int = 2
proc secret() = discard
proc skipped*() = discard
template traced*(body) = body
//- src/shop/part.nim
proc inner() = outer() # @calls outer
//- src/shop.nim
import shop/[tax] # @imports src/shop/tax.nim
export tax
include shop/part
proc outer*() = inner() # @calls inner
//- tests/a.nim
import shop except skipped
proc run(outer: proc ()) {.traced.} = # @decorators traced
  echo rate() # @calls rate:1
  echo 3.rate # @calls rate:2
  secret() # @calls none
  skipped() # @calls none
  outer() # @calls none
//- tests/b.nim
from ../src/shop/tax as t import nil
from shop import outer
await t.rate(1) # @awaits rate:2
outer() # @calls outer
rate() # @calls none
`));

test("the first argument's type picks the routine", () =>
  check(`
//- a.nim
type
  Shape* = ref object of RootObj
    size*: int
  Circle* = ref object of Shape # @inherits Shape
method draw*(s: Shape) {.base.} = discard
method draw*(c: Circle) = discard # @implements Shape.draw
proc add*(s: Shape, n: int) = discard
proc newCircle*(): Circle = Circle() # @calls Circle @types Circle
//- b.nim
type Pen* = object
proc draw*(p: Pen) = discard
proc size*(p: Pen): int = 1
type Path* = distinct string
proc fileExists*(p: Path): bool {.borrow.}
//- main.nim
import a, b
proc run(p: Pen, all: seq[Shape], numbers: var seq[int]) =
  let c = newCircle()
  c.draw() # @calls Circle.draw
  draw p # @calls Pen.draw
  echo fileExists(getHomeDir()), "a".draw() # @calls none
  echo {fileExists(Path("a")): 1} # @calls Path.fileExists Path
  c.add 1 # @calls Shape.add
  numbers.add 1 # @calls none
  echo c.size # @calls none
  echo p.size # @calls Pen.size
  for s in all: s.draw # @calls Shape.draw
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.nim
proc sum*(a: bool): int =
  ## Adds up.
  if a and a: 1 else: 2
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "proc sum*(a: bool): int", doc: "Adds up.", complexity: 3, returnType: "int" },
  ]);
});
