import { expect, test } from "vitest";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

test("imports go through pubspec.yaml, exports, prefixes, show and hide", () =>
  check(`
//- pkg/pubspec.yaml
name: shop
//- pkg/lib/shop.dart
import 'src/inner.dart';
export 'src/a.dart' hide save;
export 'src/b.dart' show save;
//- pkg/lib/src/a.dart
void save() {}
void load() {}
void _own() {}
//- pkg/lib/src/b.dart
void save() {}
void load() {}
class Box { void open() {} }
//- pkg/lib/src/inner.dart
void inner() {}
//- bin/main.dart
import 'dart:math' as math;
import 'package:shop/shop.dart'; // @imports pkg/lib/shop.dart
import '../pkg/lib/src/b.dart' deferred as b show load, Box; // @imports pkg/lib/src/b.dart
import 'package:other/shop.dart'; // @imports none
void main(b.Box box) { // @types Box
  save(); // @calls pkg/lib/src/b.dart::save
  load(); // @calls pkg/lib/src/a.dart::load
  b.load(); // @calls pkg/lib/src/b.dart::load
  const b.Box().open(); // @calls Box Box.open
  inner(); _own(); // @calls none
  math.Random().open(); // @calls none @unresolved none
}
`));

test("parts share their library's names and imports", () =>
  check(`
//- tools.dart
void tool() {}
//- shop.dart
library my.shop;
import 'tools.dart';
part 'a.dart'; // @imports a.dart
part 'b.dart';
void _own() => _fromA(); // @calls _fromA
//- a.dart
part of 'shop.dart';
void _fromA() { _own(); tool(); fromB(); } // @calls _own tool fromB
//- b.dart
part of my.shop; // @imports shop.dart
void fromB() => _fromA(); // @calls _fromA
//- main.dart
import 'shop.dart';
void main() { fromB(); tool(); } // @calls fromB
`));

test("mixins come before the superclass, and the last one first", () =>
  check(`
//- a.dart
class Base { void a() {} void b() {} }
mixin First { void a() {} }
mixin Second on Base { void a() { b(); } } // @calls Base.b @inherits Base
abstract interface class Shape { void b(); }
class Thing extends Base with First, Second implements Shape { // @inherits Base First Second
  @override
  void b() { // @implements Base.b Shape.b
    a(); // @calls Second.a
    super.b(); // @calls Base.b
  }
}
`));

test("constructors: unnamed, named, factory, redirecting and super", () =>
  check(`
//- a.dart
void parse() {}
class Result {
  final Result? error;
  Result(this.error);
  Result.error() : this(null); // @calls Result.Result
  factory Result.parse() = Good.made; // @calls Good.made
  static Result make() => Result.error();
  void show() {
    parse(); // @calls parse
    make().error?.show(); // @calls Result.make Result.show
  }
}
class Good extends Result {
  Good.made() : super.error(); // @calls Result.error
  void show() {}
}
enum Size { big(1); const Size(int n); void show() {} } // @calls Size Size.Size
void main() {
  new Good.made().show(); // @calls Good.made Good.show
  Size.big.show(); // @calls Size.show
  Size.values.first.show(); // @calls Size.show
  [null].map(Result.new).first.show(); // @uses Result @calls Result.show
}
`));

const PETS = `
//- pets.dart
class Cat { void speak() {} Dog get friend => Dog(); set name(String text) {} Dog operator +(Cat other) => friend; }
class Dog { void speak() {} }
//- main.dart
import 'pets.dart';`;

test("generics, closures and typedefs carry types", () =>
  check(`${PETS}
class Box<T> { final T item; Box(this.item); Box.of(this.item); R use<R>({required R Function(T) by}) => by(item); }
typedef Handler = void Function(Cat cat);
typedef Handler Wrapper(Dog dog);
Wrapper wrap() => (dog) => (cat) {
  dog.speak(); // @calls Dog.speak
  cat.speak(); // @calls Cat.speak
};
void main(List<Cat> cats, Map<String, Dog> dogs) {
  Box(Cat()).item.speak(); // @calls Box Cat Cat.speak
  final box = Box.of(cats[0]);
  box.use(by: (cat) => cat.friend).speak(); // @calls Box.use Dog.speak @uses Cat.friend
  for (final dog in cats.map((cat) => cat + cat)) dog.speak(); // @calls Cat.+ Dog.speak
  dogs.forEach((_, dog) => dog.speak()); // @calls Dog.speak
  [for (var cat in cats) if (true) cat.friend].last.speak(); // @calls Dog.speak
  void local() {}
  local(); // @calls main.local
}
`));

test("cascades, null-aware calls and await", () =>
  check(`${PETS}
Future<Cat> fetch() async => Cat();
later() async => Dog();
void main(Cat? maybe, Stream<Dog> dogs) async {
  final cat = Cat()
    ..name = 'a' // @uses Cat.name=
    ..friend.speak(); // @calls Dog.speak
  cat.speak(); // @calls Cat.speak
  maybe?.friend.speak(); // @calls Dog.speak
  (maybe ?? cat)!.speak(); // @calls Cat.speak
  (await fetch()).speak(); // @awaits fetch @calls fetch Cat.speak
  (await later()).speak(); // @calls later Dog.speak
  (await fetch().then((cat) async => cat.friend)).speak(); // @calls fetch Dog.speak
  await for (final dog in dogs) dog.speak(); // @calls Dog.speak
}
`));

test("tests and patterns promote", () =>
  check(`${PETS}
void main(Object pet, (Cat, {Dog dog}) pair) {
  if (pet is Cat) pet.speak(); // @calls Cat.speak
  pet is Dog && pet.speak(); // @calls Dog.speak
  if (pet case Cat(:var friend)) friend.speak(); // @calls Dog.speak
  switch (pet) {
    case Dog dog when true: dog.speak(); // @calls Dog.speak
  }
  var found = switch (pet) { Cat() => pet.friend, _ => null };
  found?.speak(); // @calls Dog.speak
  var (first, dog: second) = pair;
  first.speak(); // @calls Cat.speak
  second.speak(); // @calls Dog.speak
  try {} on Cat catch (error) { error.speak(); } // @calls Cat.speak
  if (pet is! Dog) return;
  pet.speak(); // @calls Dog.speak
}
`));

test("extensions add methods and getters to their own target", () =>
  check(`${PETS}
extension Loud on Cat { void shout() => speak(); static void reset() {} } // @calls Cat.speak
extension on String { void shout() {} }
extension Ends<T> on Iterable<T> { T get second => first; }
extension type Tag(Dog dog) { void show() => dog.speak(); } // @calls Dog.speak
void main(List<Cat> cats) {
  cats.second.shout(); // @calls Cat.shout @uses Iterable.second
  'a'.trim().shout(); // @calls String.shout
  Loud.reset(); // @calls Loud.reset
}
`));

test("an extension is matched by name on a value from another package", () =>
  check(`
//- a.dart
import 'package:args/args.dart';
class Own { void plain() {} }
extension on ArgParser { void addFlags() {} }
extension on String { void shout() {} }
extension on Own { void mine() {} }
void main(ArgParser parser) {
  parser.addFlags(); // @calls ArgParser.addFlags
  parser.usage().shout(); // @calls String.shout
  parser.shout(); parser.plain(); parser.usage().mine(); // @calls none
}
`));

test("annotations decorate", () =>
  check(`
//- a.dart
class Route { const Route(); const Route.get(String path); }
@Route() // @decorators Route
class Api {
  @Route.get('/a') // @decorators Route.get
  void list() {}
}
`));

test("nodes have their details", async () => {
  const symbols = await symbolsOf(`
//- a.dart
class Cart {
  /// Adds up.
  @override
  static Future<int> total(int a, {int b = 1}) async => a > 0 && b > 0 ? 1 : 2;
  void _hidden() {}
}
`);
  const named = Object.fromEntries(symbols.map((symbol) => [symbol.name, symbol]));
  expect(named.total).toMatchObject({
    label: "CodeMethod",
    signature: "static Future<int> total(int a, {int b = 1})",
    doc: "Adds up.",
    returnType: "Future<int>",
    decorators: ["override"],
    complexity: 3,
    exported: true,
  });
  expect(named._hidden.exported).toBe(false);
});

test("a broken file is reported, and the rest is read", async () => {
  const { nodes, problems } = await graphOf("//- a.dart\nvoid bad() { var = ; }\nvoid fine() {}\n");
  expect(nodes.map(({ name }) => name)).toContain("fine");
  expect(problems.map(({ path }) => path)).toEqual(["a.dart"]);
});
