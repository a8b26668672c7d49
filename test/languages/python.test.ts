import { expect, test } from "vitest";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

const PETS = `
//- main.py
class Cat:
    def go(self): ...
class Dog:
    def go(self): ...`;

test("a name is local in the whole function that assigns it", () =>
  check(`${PETS}
def helper(): ...
def f(items):
    def later():
        pet.go() # @calls Dog.go
        sibling() # @calls f.sibling
    def sibling(): ...
    helper() # @calls none
    helper = items
    pet = Dog()
    previous = None
    for item in items:
        previous.go() # @calls Cat.go
        previous = Cat()
def g(items):
    [helper() for helper in items] # @calls none
    helper() # @calls helper
`));

test("global and nonlocal assign outside the function", () =>
  check(`${PETS}
shared = None
def start():
    global shared
    shared = Cat()
def use():
    shared.go() # @calls Cat.go
    pet = None
    def adopt():
        nonlocal pet
        pet = Dog()
    pet.go() # @calls Dog.go
`));

test("variables follow assignments, in functions and at the top level", () =>
  check(`${PETS}
pet = Cat()
pet.go() # @calls Cat.go
pet = Dog()
pet.go() # @calls Dog.go
def f(flag):
    a = Cat()
    if flag: a = Dog()
    a.go() # @calls Cat.go Dog.go
`));

test("a class's names are visible in its body, not in its methods", () =>
  check(`
//- main.py
def size(): ...
class Box:
    def size(self): ...
    default = size(None) # @calls Box.size
    def grow(self):
        size() # @calls size
`));

test("fields come from any method, from annotations and from descriptors", () =>
  check(`${PETS}
from dataclasses import dataclass, field
class Lazy:
    def __get__(self, owner, kind) -> Dog: ...
@dataclass
class Home:
    cats: list[Cat] = field(default_factory=list)
    guard = Lazy()
    guest = None
    def visit(this):
        this.guest.go() # @calls Dog.go
        this.cats[0].go() # @calls Cat.go
        this.guard.go() # @calls Dog.go
    def invite(self):
        self.guest, self.other = Dog(), Cat()
`));

test("properties are read like fields", () =>
  check(`${PETS}
from functools import cached_property
class Home:
    @property
    def cat(self) -> Cat: ...
    @cat.setter
    def cat(self, value): ...
    @cached_property
    def dog(self): return Dog()
    def f(self):
        self.cat = None
        self.cat.go() # @calls Cat.go
        self.dog.go() # @calls Dog.go @uses Home.dog
`));

test("super, method order, class and static methods, and __call__", () =>
  check(`
//- main.py
class Root:
    def __init__(self): ...
    def run(self): ...
class Left(Root): ... # @inherits Root
class Right(Root):
    def run(self): ...
class Both(Left, Right): # @inherits Left Right
    def __init__(self):
        super().__init__() # @calls Root.__init__
        super(Both, self).run() # @calls Right.run
        Root.run(self) # @calls Root.run
    def __call__(self): ...
    @staticmethod
    def check(other: Root):
        other.run() # @calls Root.run
    @classmethod
    def make(cls):
        cls.check(1) # @calls Both.check
        cls()() # @calls Both Both.__call__
`));

test("a class may extend the import that it replaces", () =>
  check(`
//- base.py
class Model: ...
//- main.py
from base import Model
class Model(Model): ... # @inherits base.py::Model
`));

test("of conditional definitions, the one for current Python is called", () =>
  check(`
//- main.py
import sys
if sys.version_info < (3, 8):
    def f(): ...
else:
    def f(): ...
f() # @calls f:5
if sys.version_info >= (3, 8):
    def g(): ...
else:
    def g(): ...
g() # @calls g:8
`));

test("decorators, and functions used as values", () =>
  check(`
//- main.py
def plain(f): return f
def retry(times): return plain # @uses plain
@plain # @decorators plain
@retry(3) # @decorators retry
def job(): ...
job = plain(job)
job() # @calls job
print(f"{job()!r:>{retry(1)}}") # @calls job retry
`));

test("symbols have labels, signatures, docstrings and complexity", async () => {
  const symbols = await symbolsOf(`
//- main.py
import enum, typing
class Color(enum.Enum): RED = 1
class Shape(typing.Protocol):
    @staticmethod
    async def area(a: int,
                   b=2) -> float:  # no part of the header
        """Gives the area.

        In detail:
            indented.
        """
        if a and b: return [x for x in a]
def _private(): ...
Shapes = list[Shape]
`);
  const named = Object.fromEntries(symbols.map((symbol) => [symbol.qualifiedName, symbol]));
  expect(named).toMatchObject({
    Color: { label: "CodeEnum" },
    Shape: { label: "CodeInterface", signature: "class Shape(typing.Protocol)" },
    Shapes: { label: "CodeType" },
    _private: { label: "CodeFunction", exported: false },
    "Shape.area": {
      label: "CodeMethod",
      line: 5,
      signature: "async def area(a: int, b=2) -> float",
      doc: "Gives the area.\n\nIn detail:\n    indented.",
      returnType: "float",
      decorators: ["staticmethod"],
      complexity: 4,
      exported: true,
    },
  });
});

test("a syntax error is reported, and the rest is read", async () => {
  const { edges, problems } = await graphOf("//- main.py\ndef a(): ...\nx = = 1 ?\ndef b():\n    a()\n");
  expect(problems).toHaveLength(1);
  expect(edges.filter((edge) => edge.type === "CALLS").map(({ from, to }) => [from.name, to.name])).toEqual([
    ["b", "a"],
  ]);
});

test("generated code with very long sums and conditions is read", () =>
  check(`
//- main.py
def a(): ...
x = a()${" + 1".repeat(10000)} # @calls a
y = a()${" and x".repeat(10000)} # @calls a
`));

test("a backslash continues a line", () =>
  check(`${PETS}
def f(a, cat: Cat):
    return a or \\
        cat.go() # @calls Cat.go
`));

test("a wrapper's call on what it wraps is not guessed to be its own method", () =>
  check(`
//- main.py
class Wrapper:
    def revert(self): ...
    def undo(self):
        self.inner.revert() # @calls none
`));
