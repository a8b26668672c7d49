import { test } from "vitest";
import { check } from "../support/graph.ts";
import { PETS } from "./rust-pets.ts";

test("a type implements a trait, and its methods the trait's, however the types are spelt", () =>
  check(`
//- src/lib.rs
trait Same { fn same(&self, other: &Self); fn make() -> Self; }
struct Cat;
impl Cat { fn make() {} } // @implements none
impl Same
for Cat {
    fn same(&self, other: &Cat) {} // @implements Same.same
    fn make() -> Cat { Cat } // @implements Same.make
}
`));

test("a type's own method hides a trait's, which its path still reaches", () =>
  check(`${PETS}
trait Loud { fn speak(&self); }
trait Soft { fn speak(&self); }
impl Soft for Cat { fn speak(&self) {} }
impl Loud for Cat {
    fn speak(&self) { self.speak(); } // @calls src/lib.rs::Cat.speak
}
fn run(any: impl Loud) {
    Loud::speak(&Cat); // @calls src/user.rs::Cat.speak:6
    Loud::speak(&any); // @calls Loud.speak
}
`));

test("a blanket impl lends its methods to all that meet its bound", () =>
  check(`${PETS}
trait Typed { fn parse(&self); }
trait Erased { fn parse(&self); fn erase(&self); }
impl<P: Typed> Erased for P {
    fn parse(&self) { Typed::parse(self); } // @calls Typed.parse:2
    fn erase(&self) {}
}
trait Tap { fn tap(self) -> Self where Self: Sized { self } }
impl<T> Tap for T {}
impl Typed for Cat { fn parse(&self) {} }
fn run() {
    Cat.erase(); // @calls Typed.erase
    Dog.tap().speak(); // @calls Tap.tap Dog.speak
}
`));

test("associated types are bound by name", () =>
  check(`${PETS}
trait Shelter { type Guard; type Guest; fn guest(&self) -> Self::Guest { todo!() } }
struct Barn;
impl Shelter for Barn { type Guest = Cat; type Guard = Dog; }
fn run<S: Shelter<Guest = Dog>>(s: S, guard: <Barn as Shelter>::Guard) {
    Barn.guest().speak(); // @calls Shelter.guest Cat.speak
    s.guest().speak(); // @calls Shelter.guest Dog.speak
    guard.speak(); // @calls Dog.speak
}
`));

test("a parameter's associated type follows its argument, and takes bounds", () =>
  check(`${PETS}
trait Named { fn name(&self); }
trait Link { type Target; }
impl Link for Cat { type Target = Dog; }
struct List<L>(L);
impl<L: Link> List<L> { fn last(&self) -> &L::Target { todo!() } }
fn head<I: IntoIterator>(all: I) -> I::Item where I::Item: Named {
    for x in all { x.name(); } // @calls Named.name
}
fn run(list: List<Cat>, cats: Vec<Cat>) {
    list.last().speak(); // @calls List.last Dog.speak
    head(cats).speak(); // @calls head Cat.speak
}
impl Dog { fn name(&self) {} }
`));

test("an impl block holds for its own type arguments, which calls and literals infer", () =>
  check(`${PETS}
struct Cage<T> { inner: T }
impl<T> Cage<T> { fn of(inner: T) -> Self { Cage { inner } } }
impl Cage<Cat> { fn open(&self) {} }
impl Cage<Dog> { fn open(&self) {} }
impl<T> Cage<Vec<T>> { fn first(&self) -> &T { &self.inner[0] } }
fn run(many: Cage<Vec<Dog>>, nested: Vec<Option<Cat>>) {
    Cage::of(Dog).open(); // @calls Cage.of Cage.open:5
    Cage { inner: Cat }.inner.speak(); // @calls Cat.speak
    many.first().speak(); // @calls Cage.first Dog.speak
    for x in nested.iter().flatten() { x.speak(); } // @calls Cat.speak
}
`));

test("a function has the methods of a blanket impl over Fn", () =>
  check(`${PETS}
trait Parser { fn parse_next(&self) -> Cat { Cat } }
impl<F: FnMut(u8)> Parser for F {}
fn digit(_: u8) {}
fn run() { digit.parse_next().speak(); } // @calls Parser.parse_next Cat.speak
`));
