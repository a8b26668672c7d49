import { expect, test } from "vitest";
import { PRELUDE } from "../../src/languages/rust/prelude.ts";
import { loadGrammar } from "../../src/languages/syntax/tree-sitter.ts";
import { check, graphOf, symbolsOf } from "../support/graph.ts";
import { PETS } from "./rust-pets.ts";

test("fields, methods and associated functions of one name stay apart", () =>
  check(`${PETS}
struct Home { pet: Cat, pair: (Cat, Dog) }
struct Kennel(u8, Dog);
impl Home {
    fn pet(&self) -> &Dog { &self.pair.1 }
    fn run(&self, kennel: Kennel) {
        self.pet.speak(); // @calls Cat.speak
        self.pet().speak(); // @calls Home.pet Dog.speak
        Self::pet(self).speak(); // @calls Home.pet Dog.speak
        self.pair.1.speak(); // @calls Dog.speak
        kennel.1.speak(); // @calls Dog.speak
        Kennel(1, Dog).1.speak(); // @calls Dog.speak
        Cat::default().clone().speak(); // @calls Cat.speak
    }
}
`));

test("a later let shadows an earlier one, and a local hides a function", () =>
  check(`${PETS}
fn feed() {}
fn run(pet: Cat) {
    { let pet = Dog::new(); pet.speak(); } // @calls Dog.new Dog.speak
    pet.speak(); // @calls Cat.speak
    let feed = || Dog;
    feed().speak(); // @calls Dog.speak
}
`));

test("smart pointers, guards and Deref pass calls on", () =>
  check(`${PETS}
use std::{cell::RefCell, ops::Deref, rc::Rc, sync::{self, Arc}};
struct Collar(Dog);
impl Deref for Collar { type Target = Dog; fn deref(&self) -> &Self::Target { &self.0 } }
fn run(a: Rc<RefCell<Cat>>, b: Arc<sync::Mutex<Dog>>, c: Box<Collar>, f: Box<dyn Fn(u8) -> Cat + Send>) {
    a.clone().borrow_mut().speak(); // @calls Cat.speak
    Arc::clone(&b).lock().unwrap().speak(); // @calls Dog.speak
    c.speak(); // @calls Dog.speak
    Box::new(Cat).speak(); // @calls Cat.speak
    std::mem::take(&mut Dog).speak(); // @calls Dog.speak
    f(1).speak(); // @calls Cat.speak
}
`));

test("? and .await unwrap, through aliases and well-known crates", () =>
  check(`${PETS}
use anyhow::{anyhow, Result};
type Outcome<T> = std::result::Result<T, Dog>;
async fn adopt() -> Outcome<Cat> { todo!() }
fn find() -> Result<Dog> { todo!() }
fn read() -> std::io::Result<Option<Cat>> { todo!() }
async fn run() {
    let cat = adopt().await?; // @awaits adopt
    cat.speak(); // @calls Cat.speak
    find()?.speak(); // @calls find Dog.speak
    read()?.unwrap().speak(); // @calls read Cat.speak
    adopt().await.map_err(|e| e.speak()); // @calls adopt Dog.speak
    tokio::spawn(adopt()); // @awaits adopt
}
`));

test("patterns bind the parts of enums, structs, tuples and slices", () =>
  check(`${PETS}
enum Pet<T> { Tame(u8, T), Wild { leader: Dog }, Gone }
struct Home { cat: Cat }
use Pet::Wild;
fn run(pet: Pet<Cat>, boxed: Box<Pet<Dog>>, home: Option<Home>, all: &[(Cat, Dog)]) {
    match &pet {
        Pet::Tame(_, x) if true => x.speak(), // @calls Cat.speak
        Pet::Wild { leader: x } => x.speak(), // @calls Dog.speak
        Pet::Gone => {}
    }
    if let Wild { ref leader } = *boxed { leader.speak(); } // @calls Dog.speak
    let Some(Home { cat, .. }) = home else { return };
    cat.speak(); // @calls Cat.speak
    if let [(_, x), ..] = all { x.speak(); } // @calls Dog.speak
    if let Pet::Wild { leader } = outside::get() { leader.speak(); } // @calls Dog.speak
}
`));

test("loops and iterator adapters carry their items", () =>
  check(`${PETS}
use std::collections::HashMap;
struct Litter;
impl Iterator for Litter { type Item = Cat; fn next(&mut self) -> Option<Cat> { None } }
fn chase(cat: &Cat) -> Option<Dog> { None }
fn run(cats: Vec<Cat>, by: HashMap<Cat, Vec<Dog>>, some: impl Iterator<Item = Dog>) {
    for (_, x) in cats.iter().enumerate() { x.speak(); } // @calls Cat.speak
    for (_, x) in &by { x[0].speak(); } // @calls Dog.speak
    by.values().flat_map(|v| v.iter()).for_each(|x| x.speak()); // @calls Dog.speak
    cats.iter().filter_map(chase).last().unwrap().speak(); // @calls Dog.speak @uses chase
    let dogs: Vec<_> = Litter.map(|_| Dog).collect();
    dogs[0].speak(); // @calls Dog.speak
    let found = cats.iter().map(chase).collect::<Option<Vec<_>>>();
    found?[0].speak(); // @calls Dog.speak
    some.zip(Litter).any(|(_, x)| x.speak()); // @calls Cat.speak
}
`));

test("a type that a later statement or the context settles", () =>
  check(`${PETS}
struct Bowl;
impl Default for Bowl { fn default() -> Self { Bowl } }
struct Home { bowl: Bowl }
fn run(name: impl Into<Dog>) {
    let mut all = Vec::new();
    all.push(Cat);
    all[0].speak(); // @calls Cat.speak
    let mut best = None;
    best = Some(Dog);
    best.unwrap().speak(); // @calls Dog.speak
    name.into().speak(); // @calls Dog.speak
    Home { bowl: Default::default() }; // @calls Bowl.default
}
`));

test("bounds, where clauses, dyn and impl lead to the trait's method", () =>
  check(`${PETS}
trait Named { fn name(&self) -> Cat; }
trait Loud: Named { fn shout(&self) { self.name(); } fn make() -> Self; } // @inherits Named @calls Named.name
impl Named for Dog { fn name(&self) -> Cat { Cat } }
impl Loud for Dog { fn make() -> Dog { Dog } }
fn each<F, R>(f: F) -> R where F: FnMut(&Dog) -> R { todo!() }
fn run<T: Clone + Loud>(a: T, b: &dyn Named, c: impl Loud + Send) {
    a.clone().name().speak(); // @calls Named.name Cat.speak
    b.name(); // @calls Named.name
    c.shout(); // @calls Loud.shout
    T::make().shout(); // @calls Loud.make Loud.shout
    Dog.shout(); // @calls Loud.shout
    <Dog as Named>::name(&Dog); // @calls Dog.name
    each(|x| x.name()).speak(); // @calls each Dog.name Cat.speak
}
`));

test("the argument chooses among impls, and standard ones are not ours", () =>
  check(`${PETS}
struct Tag;
impl From<Cat> for Tag { fn from(_: Cat) -> Tag { Tag } }
impl From<Dog> for Tag { fn from(_: Dog) -> Tag { Tag } }
impl From<Tag> for String { fn from(_: Tag) -> String { todo!() } }
impl Tag { fn push(&self, n: u8) {} fn status(&self) {} }
fn run() {
    Tag::from(Dog); // @calls Tag.from:4
    Tag::from(Cat); // @calls Tag.from:3
    String::from(Tag); // @calls String.from
    String::from("tag").push(1); // @calls none
    std::process::Command::new("ls").status(); // @calls none
}
`));

test("a trait implemented for a standard type is found on it", () =>
  check(`${PETS}
use std::io;
trait Tame { fn tame(&self) -> Cat { Cat } }
impl Tame for io::Error {}
impl Tame for [Dog] { fn tame(&self) -> Cat { Cat } }
fn run(error: io::Error, dogs: Vec<Dog>) {
    error.tame().speak(); // @calls Tame.tame Cat.speak
    dogs.tame(); // @calls slice.tame
}
`));

test("calls in macro arguments keep their lines", () =>
  check(`${PETS}
macro_rules! tri { ($e:expr) => { match $e { Ok(value) => value, Err(e) => return Err(wrap(e)) } }; } // @uses wrap
fn wrap() {}
fn load() -> Result<Dog, ()> { todo!() }
fn run(cat: Cat, pet: Option<Dog>) {
    println!(
        "{} {x}",
        cat.speak(), // @calls Cat.speak
        x = format!("{:?}",
            Dog::new()), // @calls Dog.new
    );
    vec![Cat::new(); 2][0].speak(); // @calls Cat.new Cat.speak
    tri!(load()).speak(); // @calls load Dog.speak @uses tri
    matches!(pet, Some(x) if x.speak()); // @calls Dog.speak
    json!({
        "a": [{ "b": Cat::new() // @calls Cat.new
            .speak() }], // @calls Cat.speak
    });
    quote! { wrap(); }; // @calls none
}
`));

test("items inside macro calls are read", () =>
  check(`${PETS}
cfg_feature! {
    impl Cat { fn purr(&self) { self.speak(); } } // @calls Cat.speak
}
lazy_static! { static ref FIRST: Dog = Dog::new(); } // @calls Dog.new
thread_local!(static MINE: Cat = Cat::new());
either! { stable: { fn calm() {} },
    unstable: { fn calm() {} } }
bitflags! { pub struct Mood: u8 { const CALM = 1; } }
impl Mood { fn speak(&self) {} }
pin_project! { struct Nap { #[pin] cat: Cat } }
fn run(mood: Mood, nap: std::pin::Pin<&mut Nap>) {
    nap.project().cat.as_mut().speak(); // @calls Cat.speak
    Cat.purr(); // @calls Cat.purr
    calm(); // @calls calm:7
    FIRST.speak(); // @calls Dog.speak
    MINE.with(|x| x.speak()); // @calls Cat.speak
    mood.speak(); // @calls Mood.speak
}
`));

test("a file's simple item macros are expanded", () =>
  check(`${PETS}
macro_rules! home { ($name:ident, $pet:ty) => {
    struct $name;
    impl $name { fn pet(&self) -> $pet { todo!() } }
}; }
home!(Basket, Cat);
home!(Kennel, Dog);
macro_rules! fed { ($($pet:ty),* $(,)?) => { $( impl $pet { fn feed(&self) {} } )* } }
fed!(Cat, Dog,);
macro_rules! endless { ($name:ident) => { fn $name() {} endless!($name); } }
endless!(rest);
fn run(home: Kennel) { // @types Kennel:7
    home.pet().speak(); // @calls Kennel.pet:4 Dog.speak
    Basket.pet().feed(); // @calls Basket.pet Cat.feed:8
    rest(); // @calls rest:11
}
`));

test("a type and its impl block may both lie in a function", () =>
  check(`${PETS}
fn run() {
    Visitor.speak(); // @calls run.Visitor.speak
    struct Visitor;
    impl Visitor { fn speak(&self) { Cat.speak(); } } // @calls Cat.speak
}
`));

test("nodes have their docs, attributes, signatures and complexity", async () => {
  const symbols = await symbolsOf(`
//- src/lib.rs
/// Holds bread.
#[derive(Debug)]
/// Keeps it warm.
pub struct Oven<T> { tray: T }
impl<T> Oven<T> {
    // Not a doc comment.
    #[inline]
    pub(crate) async fn bake(&self, n: u8) -> Option<u8> {
        if n > 1 && n < 9 { return None; }
        match n { 0 => None, _ => Some(self.weigh()?) }
    }
}
mod tools {
    //! Small things.
    trait Knife { fn cut(&self); }
    type Size = u8;
}
`);
  const byName = Object.fromEntries(symbols.map((symbol) => [symbol.qualifiedName, symbol]));
  expect(byName).toMatchObject({
    Oven: { label: "CodeClass", doc: "Holds bread.\nKeeps it warm.", signature: "pub struct Oven<T>", line: 4 },
    "Oven.bake": {
      label: "CodeMethod",
      signature: "pub(crate) async fn bake(&self, n: u8) -> Option<u8>",
      doc: "",
      returnType: "Option<u8>",
      decorators: ["inline"],
      complexity: 5,
      exported: true,
    },
    tools: { label: "CodeModule", doc: "Small things.", exported: false },
    "tools.Knife": { label: "CodeInterface" },
    "tools.Knife.cut": { label: "CodeMethod", signature: "fn cut(&self)" },
    "tools.Size": { label: "CodeType" },
  });
});

test("broken code is reported and read on", async () => {
  const { edges, problems } = await graphOf(`
//- src/lib.rs
fn a() { let = ; b(); }
impl for { fn
fn b() {}
`);
  expect(JSON.stringify(problems)).toContain("syntax error");
  expect(edges.some((edge) => edge.type === "DEFINES" && edge.to.name === "a")).toBe(true);
});

test("long chains and cycles end", () =>
  check(`${PETS}
trait A: B {} trait B: A {}
type Loop = Vec<Loop>;
struct Ring; impl std::ops::Deref for Ring { type Target = Ring; fn deref(&self) -> &Ring { self } }
fn run(a: &dyn A, ring: Ring, all: Loop) {
    a.speak(); ring.speak(); all[0][0].speak(); // @calls none
    Cat::new()${".clone()".repeat(10_000)}; // @calls Cat.new
}
`));

test("the prelude has no syntax error", async () => {
  const parse = await loadGrammar("rust");
  const { errorLine } = parse(PRELUDE);
  expect(errorLine && PRELUDE.split("\n")[errorLine - 1]).toBeUndefined();
});

test("macro calls nested past the limit are reported", async () => {
  const { problems } = await graphOf(`
//- src/lib.rs
fn run() { ${"wrap!(".repeat(40)}run()${")".repeat(40)}; }
`);
  expect(JSON.stringify(problems)).toContain("macro calls nest more than 16 deep");
});
