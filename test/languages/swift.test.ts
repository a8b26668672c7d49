import { describe, expect, test } from "vitest";
import { mask } from "../../src/languages/swift/mask.ts";
import { PRELUDE } from "../../src/languages/swift/prelude.ts";
import { loadGrammar } from "../../src/languages/syntax/tree-sitter.ts";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

/** Two types with the same methods, so that no call below can be settled by name. */
const TOOLS = `
//- Tools.swift
class Pen {
  func use() {}
  func cup() -> Cup { fatalError() }
  static func make() -> Pen { fatalError() }
}
class Cup {
  func use() {}
  func pen() -> Pen? { nil }
  static func make() -> Cup { fatalError() }
}
`;

describe("modules", () => {
  test("a target sees its own files and what it imports, and nothing else", () =>
    check(`
//- Package.swift
let package = Package(name: "Kit", targets: [
  .target(name: "Core"), .target(name: "Aside"),
  .executableTarget(name: "App", dependencies: [.target(name: "Core")]),
])
//- Sources/Aside/Load.swift
public func load() {}
public func hidden() {}
//- Sources/Core/Load.swift
public func load() {}
//- Sources/App/Parts/Start.swift
func start() {}
//- Sources/App/App.swift
import Core // @imports Sources/Core/Load.swift
func run() {
  start() // @calls start
  load() // @calls Sources/Core/Load.swift::load
  Core.load() // @calls Sources/Core/Load.swift::load
  hidden() // @calls none
}
//- Tests/AsideTests/LoadTests.swift
@testable import Aside // @imports Sources/Aside/Load.swift
func test() { load() } // @calls Sources/Aside/Load.swift::load
`));

  test("folders that are no targets are one module, whatever its path", () =>
    check(`
//- Package.swift
let package = Package(targets: [.target(name: "Kit", path: "Sources"), .testTarget(name: "KitTests")])
//- Sources/Cache/Store.swift
func store() {}
//- Sources/Views/Show.swift
func show() { store() } // @calls store
//- Tests/KitTests/ShowTests.swift
import Kit // @imports Sources/Views/Show.swift
func test() { show() } // @calls show
`));

  test("private names stay in their file", () =>
    check(`
//- A.swift
private func tidy() {}
fileprivate func sweep() {}
private extension String { func squeezed() {} }
//- B.swift
private func tidy() {}
func run() {
  tidy() // @calls B.swift::tidy
  sweep() // @calls none
  "a".squeezed() // @calls none
}
`));

  test("both branches of #if are read, and the first wins", () =>
    check(`
//- A.swift
#if os(Linux)
func open() {}
#else
func open() { close() } // @calls close
#endif
func close() {
  if #available(iOS 13, *) { open() } // @calls open:2
  #expect(ready(#"a "quoted" \\(word)"#, #file)) // @calls ready
}
func ready(_ a: String, _ b: String) {}
`));
});

describe("calls", () => {
  test("labels, defaults, variadics and trailing closures choose the overload", () =>
    check(`${TOOLS}
//- A.swift
func move(to place: Int) {}
func move(by step: Int, fast: Bool = false) {}
func move(_ steps: Int..., last: Pen) {}
func move(after delay: Int = 0, done: (Cup) -> Void, failed: (Pen) -> Void = { _ in }) {}
func put(_ pen: Pen) {}
func put(_ cup: Cup) {}
func run() throws {
  move(to: 1) // @calls move:1
  move(by: 1) // @calls move:2
  move(1, 2, 3, last: pen) // @calls move:3
  move { $0.use() } // @calls move:4 Cup.use
  try move(after: 1) { cup in // @calls move:4
    cup.use() // @calls Cup.use
  } failed: { $0.use() } // @calls Pen.use
  move(towards: 1) // @calls none
  put(Cup()) // @calls put:6 Cup
}
`));

  test("initialisers", () =>
    check(`${TOOLS}
//- A.swift
class Base {
  init(size: Int) {}
  convenience init(name: String) { self.init(size: 1) } // @calls Base.init:2
}
class Leaf: Base { // @inherits Base
  init() { super.init(size: 2) } // @calls Base.init:2
}
struct Pair { var size = 0; let cup: Cup }
func run() {
  _ = Base(name: "a") // @calls Base.init:3
  _ = Base.init(size: 1) // @calls Base.init:2
  let leaf: Leaf = .init() // @calls Leaf.init
  _ = Pair(cup: .make()) // @calls Pair Cup.make
}
`));

  test("a suffix belongs to the operand before it", () =>
    check(`${TOOLS}
//- A.swift
func run(pen: Pen, cup: Cup) async {
  _ = 1 + pen.cup().use() // @calls Pen.cup Cup.use
  _ = !cup.use() && pen.use() // @calls Cup.use Pen.use
  _ = true ? 1 : cup.use() // @calls Cup.use
  (cup.pen() ?? pen).use() // @calls Cup.pen Pen.use
  try await pen.cup().use() // @calls Pen.cup Cup.use @awaits Cup.use
  async let late = pen.use() // @awaits Pen.use
}
`));

  test("an implicit member is one of the expected type", () =>
    check(`${TOOLS}
//- A.swift
func take(pen: Pen? = nil, cups: [Cup] = []) {}
func fresh() -> Cup { .make() } // @calls Cup.make
func run(first: Pen = .make()) -> Pen { // @calls Pen.make
  take(pen: .make()) // @calls take Pen.make
  take(cups: [.make()]) // @calls take Cup.make
  var cup: Cup
  cup = .make() // @calls Cup.make
  put(.make()) // @calls put:14 Cup.make
  let tray: Tray = [.make()] // @calls Cup.make
  let late: Cup = { return .make() }() // @calls Cup.make
  return .make() // @calls Pen.make
}
func put(_ size: Int) {}
func put(_ cup: Cup) {}
struct Tray { init(arrayLiteral cups: Cup...) {} }
`));

  test("a property and a method may share a name", () =>
    check(`${TOOLS}
//- A.swift
class Desk {
  var tool: Pen { Pen.make() } // @calls Pen.make @types Pen
  var maker: () -> Cup
  subscript(i: Int) -> Cup { maker() }
  func run() {
    tool.use() // @calls Pen.use @uses Desk.tool:2
    tool(at: 1).use() // @calls Desk.tool:14 Cup.use
    maker().use() // @calls Cup.use
    self[0].use() // @calls Cup.use @uses Desk.subscript
    onDone?(1) // @calls none
  }
}
extension Desk {
  func tool(at place: Int) -> Cup { later(run) } // @uses Desk.run
  var onDone: ((Int) -> Void)? { nil }
  func onDone(_ code: Int) {}
}
`));

  test("locals hide members, and local functions may come later", () =>
    check(`
//- A.swift
func step() {}
func run(jump: () -> Void) {
  step() // @calls run.step
  jump() // @calls none
  func step() {}
}
func jump() {}
`));
});

describe("types", () => {
  test("optionals, casts and patterns", () =>
    check(`${TOOLS}
//- A.swift
enum Slot { case empty, held(Pen, with: Cup) }
func run(cup: Cup?, any: Any, slot: Slot, result: Result<Pen, Error>) {
  cup?.pen()!.use() // @calls Cup.pen Pen.use
  cup.map { $0.use() } // @calls Cup.use
  if let cup = cup?.pen(), true { cup.use() } // @calls Cup.pen Pen.use
  guard let cup, let pen = any as? Pen else { return }
  cup.use() // @calls Cup.use
  pen.use() // @calls Pen.use
  if case .success(let found) = result { found.use() } // @calls Pen.use
  switch slot {
  case let .held(_, with: second): second.use() // @calls Cup.use
  case Slot.held(let first, _): first.use() // @calls Pen.use
  case let other as Cup: other.use() // @calls Cup.use
  default: break
  }
  do {} catch let failure as Pen { failure.use() } // @calls Pen.use
}
`));

  test("collections and tuples", () =>
    check(`${TOOLS}
//- A.swift
typealias Shelf = [String: Cup]
func run(pens: [Pen], shelf: Shelf, pair: (pen: Pen, Cup)) {
  for pen in pens { pen.use() } // @calls Pen.use
  for (_, cup) in shelf { cup.use() } // @calls Cup.use
  for (_, pen) in pens.enumerated() { pen.use() } // @calls Pen.use
  shelf.forEach { name, cup in cup.use() } // @calls Cup.use
  shelf["a"]?.use() // @calls Cup.use
  pens.map { $0.cup() }.first?.use() // @calls Pen.cup Cup.use
  pens.first { $0.use() }?.cup() // @calls Pen.use Pen.cup
  [Cup]().last?.use() // @calls Cup.use
  pair.pen.use() // @calls Pen.use
  pair.1.use() // @calls Cup.use
}
`));

  test("generic parameters reach extensions, bounds and conformances", () =>
    check(`${TOOLS}
//- A.swift
struct Box<Item> { let item: Item }
protocol Source {
  associatedtype Output
  func read() -> Output
}
struct Tap: Source { typealias Output = Cup }
func build<T>(_ type: T.Type) -> T {}
//- B.swift
extension Box { func open() -> Item { item } }
extension Box where Item == Cup { func drink() { item.use() } } // @calls Cup.use
extension Source { func again() -> Output { read() } } // @calls Source.read
func run<P>(pen: P, tap: Tap) where P: Pen {
  pen.use() // @calls Pen.use
  Box(item: pen).open().use() // @calls Box Box.open Pen.use
  Box<Cup>(item: x).item.use() // @calls Box Cup.use
  build(Cup.self).use() // @calls build Cup.use
  tap.again().use() // @calls Source.again Cup.use
}
`));

  test("protocols, defaults and conformances", () =>
    check(`
//- A.swift
protocol Shape {
  func draw(at place: Int)
  func area()
}
extension Shape {
  func area() {} // @implements Shape.area:3
}
struct Dot {
  func draw(at place: Int) {} // @implements Shape.draw
  func draw(in place: Int) {} // @implements none
}
extension Dot: Shape {} // @implements Shape
actor Board {
  func run(shape: any Shape, dot: Dot) {
    shape.area() // @calls Shape.area:3
    dot.area() // @calls Shape.area:6
    dot.draw(at: 1) // @calls Dot.draw:9
  }
}
`));

  test("extensions of standard and SDK types", () =>
    check(`${TOOLS}
//- A.swift
extension Collection { func second() -> Element {} }
extension String { func use() {} }
extension URL { func use() { tidy() } } // @calls URL.tidy
extension Notification.Name { static func use() {} }
extension Pen {}
extension UserDefaults { var pen: Pen { fatalError() } }
//- B.swift
extension URL { func tidy() {} }
extension UIView { func use() {} }
class Panel: UIView {}
func run(pens: [Pen], date: Date, panel: Panel) {
  pens.second().use() // @calls Collection.second Pen.use
  "a".uppercased().use() // @calls String.use
  URL(string: "a")?.use() // @calls URL.use
  Notification.Name.use() // @calls Name.use
  panel.use() // @calls UIView.use
  date.tidy() // @calls none
  UserDefaults.standard.pen.use() // @calls Pen.use
  try #require(pens.first).use() // @calls Pen.use
}
`));

  test("attributes decorate, and a wrapper is a type use", () =>
    check(`
//- A.swift
@globalActor actor Disk {}
@propertyWrapper struct Clamped {}
struct Form {
  @Clamped(to: 1) var size = 0 // @types Clamped
  @Disk func save() {} // @decorators Disk
}
`));
});

test("nodes carry their header, doc and complexity", async () => {
  const nodes = await symbolsOf(`
//- A.swift
/// Counts.
@discardableResult
public func count(of items: [Int]) -> Int {
  guard a && b else { return 0 }
  for item in items where item > 0 {}
}
`);
  expect(nodes.find(({ name }) => name === "count")).toMatchObject({
    line: 3,
    signature: "public func count(of items: [Int]) -> Int",
    doc: "Counts.",
    returnType: "Int",
    decorators: ["discardableResult"],
    complexity: 4,
    exported: true,
  });
});

test("a file that is cut off anywhere is still read", async () => {
  const whole = `func first() {}
class A<T: P>: B where T == C { @W(a: 1) var x: (a: T, B) { get { if let a, case .b(let c) = d { e(f: .g) { $0[1] } } } }
init?(a b: Int = 1) { for case let (a, b) in c { switch a { case .b where c: try await \\.a ?? -b default: () } } } }`;
  const files = Array.from({ length: 70 }, (_, i) => `//- F${i}.swift\n${whole.slice(0, 16 + i * 3.5)}\n`);
  const { nodes } = await graphOf(`\n${files.join("")}`);
  expect(nodes.filter(({ name }) => name === "first")).toHaveLength(files.length);
});

test("the prelude has no syntax error", async () => {
  expect((await loadGrammar("swift"))(PRELUDE, mask(PRELUDE).masked).errorLine).toBeUndefined();
});
