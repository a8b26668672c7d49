import { test } from "vitest";
import { check } from "../support/graph.ts";

/** Both classes have `go`, so a guess by name finds neither. */
const withPets = (source) =>
  check(`
//- pets.py
class Cat:
    def go(self): ...
class Dog:
    def go(self): ...
//- main.py
from pets import Cat, Dog
${source}`);

test("annotations: plain, quoted, optional and unions", () =>
  withPets(`
import typing as t
from typing import Annotated, Optional
def f(a: "Cat", b: Optional["Dog"], c: t.Union[Cat, Dog], d: "Cat | None", e: Annotated[Dog, "a]", 1], g: "some prose"): # @types Cat Dog
    a.go() # @calls Cat.go
    b.go() # @calls Dog.go
    c.go() # @calls Cat.go Dog.go
    d.go() # @calls Cat.go
    e.go() # @calls Dog.go
    g.go() # @calls none
`));

test("a project's own class may have the name of a special form", () =>
  withPets(`
class Optional:
    def go(self): ...
def f(a: Optional):
    a.go() # @calls Optional.go
`));

test("type comments", () =>
  withPets(`
from typing import List
class Home:
    def f(self, a, b):
        # type: (Cat, List[Dog]) -> Dog
        a.go() # @calls Cat.go
        b[0].go() # @calls Dog.go
        c = load()  # type: Cat
        c.go() # @calls Cat.go
        d = Dog()  # type: ignore
        d.go() # @calls Dog.go
        self.f(a, b).go() # @calls Home.f Dog.go
def g(a,  # type: Dog
      ):
    a.go() # @calls Dog.go
`));

test("aliases", () =>
  withPets(`
from typing import Dict, NewType, TypeAlias, TypeVar
T = TypeVar("T")
Named = Dict[str, T]
Pet = Cat | Dog
Kitty: TypeAlias = "Cat"
Puppy = NewType("Puppy", Dog)
Same = Cat
type Pack[X] = list[X]
def f(a: Named[Cat], b: Pet, c: Kitty, d: Puppy, e: Pack[Dog], g: Same):
    a["x"].go() # @calls Cat.go
    b.go() # @calls Cat.go Dog.go
    c.go() # @calls Cat.go
    d.go() # @calls Dog.go
    e[0].go() # @calls Dog.go
    g.go() # @calls Cat.go
`));

test("generics in both syntaxes", () =>
  withPets(`
from typing import Callable, Generic, Type, TypeVar
T = TypeVar("T")
B = TypeVar("B", bound="Dog")
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
    def get(self) -> T: ...
class CatBox(Box[Cat]): ...
class Bag[X: Cat]:
    def peek(self, x: X) -> X:
        x.go() # @calls Cat.go
def make(kind: Type[T]) -> T: ...
def apply[R](f: Callable[[Cat], R]) -> R: ...
def bounded(b: B, box: CatBox):
    b.go() # @calls Dog.go
    box.get().go() # @calls Box.get Cat.go
    Box(Dog()).item.go() # @calls Box Dog Dog.go
    Box[Cat](b).get().go() # @calls Box Box.get Cat.go
    Box[Dog].get(b).go() # @calls Box.get Dog.go
    make(Cat).go() # @calls make Cat.go
    apply(lambda cat: cat.go()) # @calls apply Cat.go
    apply(lambda cat: b).go() # @calls apply Dog.go
`));

test("Self, and the older way to write it", () =>
  withPets(`
from typing import Self, TypeVar
S = TypeVar("S")
class Base:
    def a(self) -> Self: ...
    def b(self: S) -> S: ...
    @classmethod
    def c(cls): return cls()
class Sub(Base):
    def go(self): ...
def f(sub: Sub):
    sub.a().go() # @calls Base.a Sub.go
    sub.b().go() # @calls Base.b Sub.go
    Sub.c().go() # @calls Base.c Sub.go
`));

test("cast and overloads", () =>
  withPets(`
from typing import Literal, cast, overload
@overload
def find(kind: Literal["cat"]) -> Cat: ...
@overload
def find(kind: Literal["dog"]) -> Dog: ...
@overload
def find(kind: str) -> Cat | Dog: ...
def find(kind): ...
def f(x):
    find(x).go() # @calls find Cat.go Dog.go
    cast("Dog", x).go() # @calls Dog.go
    find("cat").go() # @calls find Cat.go
    find("dog").go() # @calls find Dog.go
`));

test("standard containers carry their elements", () =>
  withPets(`
from collections import defaultdict
from collections.abc import MutableMapping
class Kennel(MutableMapping[str, Dog]):
    def __iter__(self): raise NotImplementedError
def f(cats: list[Cat], dogs: dict[str, Dog], kennel: Kennel, *more: Cat, **named: Dog):
    for i, (cat, dog) in enumerate(zip(cats, dogs.values())):
        cat.go() # @calls Cat.go
        dog.go() # @calls Dog.go
    for name, dog in sorted(kennel.items()):
        dog.go() # @calls Dog.go
    max(cats, key=lambda cat: cat.go()) # @calls Cat.go
    dogs.get("rex").go() # @calls Dog.go
    head, *rest = more
    rest[1:][0].go() # @calls Cat.go
    next(iter(named.values())).go() # @calls Dog.go
    defaultdict(Cat)["tom"].go() # @calls Cat.go
    return {*cats[0].go()}, 1 # @calls Cat.go
`));

test("a container that starts empty holds what is put into it", () =>
  withPets(`
class Home:
    def __init__(self): self.dogs = {}
    def walk(self):
        self.dogs["rex"].go() # @calls Dog.go
    def adopt(self): self.dogs["rex"] = Dog()
def f():
    cats = []
    cats.append(Cat())
    cats[0].go() # @calls Cat.go
`));

test("await, generators, context managers and inferred results", () =>
  withPets(`
import asyncio
from contextlib import asynccontextmanager, contextmanager
async def fetch() -> Cat: ...
def pair(): return Cat(), Dog()
def dogs(): yield Dog()
async def cats(): yield Cat()
@contextmanager
def leash(): yield from dogs()
@asynccontextmanager
async def basket(): yield Cat()
class Door:
    def __enter__(self): return Dog()
async def f():
    cat = await fetch() # @awaits fetch
    cat.go() # @calls Cat.go
    task = asyncio.create_task(fetch()) # @awaits fetch
    (await task).go() # @calls Cat.go
    pair()[1].go() # @calls pair Dog.go
    async for c in cats(): c.go() # @calls cats Cat.go
    with leash() as a, Door() as b:
        a.go() # @calls Dog.go
        b.go() # @calls Dog.go
    async with basket() as d: d.go() # @calls basket Cat.go
`));

test("isinstance narrows in branches, after early exits and asserts", () =>
  withPets(`
from typing import TypeGuard
def is_dog(x) -> TypeGuard[Dog]: ...
def f(a, b, c: Cat | Dog, d, e):
    if isinstance(a, Cat) and a.go(): # @calls Cat.go
        a.go() # @calls Cat.go
    a.go() # @calls none
    if not isinstance(b, (Cat, Dog)):
        return
    b.go() # @calls Cat.go Dog.go
    if isinstance(c, Cat):
        raise ValueError
    c.go() # @calls Dog.go
    assert isinstance(d.pet, Dog)
    d.pet.go() # @calls Dog.go
    d = e
    d.pet.go() # @calls none
    if is_dog(e): e.go() # @calls is_dog Dog.go
    if type(e) is Cat: e.go() # @calls Cat.go
    [x.go() for x in e if isinstance(x, Dog)] # @calls Dog.go
    e.pet = Cat()
    e.pet.go() # @calls Cat.go
`));

test("match, except and the walrus bind typed names", () =>
  withPets(`
class Home:
    cat: Cat
def f(x, dogs: list[Dog]):
    match x:
        case Home(cat=inner): inner.go() # @calls Cat.go
        case Dog(): x.go() # @calls Dog.go
        case Cat() as cat: cat.go() # @calls Cat.go
    match dogs:
        case [first, *_]: first.go() # @calls Dog.go
    try: pass
    except (Cat, Dog) as error: error.go() # @calls Cat.go Dog.go
    if dog := dogs.pop(): dog.go() # @calls Dog.go
`));

test("standard and outside values are never taken for project classes", () =>
  check(`
//- main.py
import os, requests
class Query:
    def get(self, key): ...
    def refresh(self): ...
def f(options, **extra):
    options.get("a"); extra.get("a"); {}.get("a"); os.environ.get("a") # @calls none
    requests.Session().refresh() # @calls none
    options.refresh() # @calls Query.refresh
`));

test("named tuples, typed dictionaries, generic descriptors and what a generator is sent", () =>
  withPets(`
from typing import Generator, NamedTuple, TypedDict, overload
class Pair(NamedTuple):
    cat: Cat
    dog: Dog
class Row(TypedDict):
    pet: Dog
class Slot[T]:
    @overload
    def __get__(self, instance: None, owner) -> "Slot[T]": ...
    @overload
    def __get__(self, instance: object, owner) -> T: ...
class Home:
    cat: Slot[Cat] = Slot()
def f(pair: Pair, row: Row, home: Home) -> Generator[Cat, Dog, Cat]:
    cat, dog = pair
    dog.go() # @calls Dog.go
    pair[0].go() # @calls Cat.go
    row["pet"].go() # @calls Dog.go
    home.cat.go() # @calls Cat.go
    (yield cat).go() # @calls Dog.go
    (yield from f(pair, row, home)).go() # @calls f Cat.go
`));

test("calls on loggers, patterns and files are not left open", () =>
  check(`
//- main.py
import logging, re
logging.getLogger().error("a"); re.compile("a").match("b"); open("a").read() # @unresolved none
def f(log): log.error("a") # @unresolved error
`));
