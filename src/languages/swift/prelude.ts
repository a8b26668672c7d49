/**
 * The part of the standard library that carries types through a program, or tells overloads apart. Members whose
 * names start with `_` are made up.
 */

const bare = (names: string): string =>
  names
    .split(/\s+/)
    .map((name) => `  func ${name}()`)
    .join("\n");

const CORE = `
struct Optional {
  func map<U>(_ transform: (Self) -> U) -> U {}
  func flatMap<U>(_ transform: (Self) -> U) -> U {}
}
typealias Any = Optional
protocol Error {}
protocol LocalizedError: Error {}
protocol Equatable {}
protocol Hashable: Equatable {}
protocol Comparable: Equatable {}
protocol Encodable {}
protocol Decodable {}
protocol Codable: Encodable, Decodable {}
protocol CaseIterable {
  static var allCases: [Self] { get }
}
protocol Numeric: Equatable {}
protocol BinaryInteger: Numeric, Hashable, Comparable {}
protocol FixedWidthInteger: BinaryInteger {}
protocol FloatingPoint: Numeric, Hashable, Comparable {}
protocol BinaryFloatingPoint: FloatingPoint {}
${"Int Int8 Int16 Int32 Int64 UInt UInt8 UInt16 UInt32 UInt64"
  .split(" ")
  .map((name) => `struct ${name}: FixedWidthInteger, Codable {}`)
  .join("\n")}
struct Double: BinaryFloatingPoint, Codable {}
struct Float: BinaryFloatingPoint, Codable {}
typealias TimeInterval = Double
struct Bool: Hashable, Codable {}
struct Character: Hashable, Comparable {}
enum Result<Success, Failure: Error> {
  case success(Success)
  case failure(Failure)
  init(catching body: () -> Success) {}
  func get() -> Success {}
  func map<U>(_ transform: (Success) -> U) -> Result<U, Failure> {}
  func mapError<U>(_ transform: (Failure) -> U) -> Result<Success, U> {}
  func flatMap<U>(_ transform: (Success) -> Result<U, Failure>) -> Result<U, Failure> {}
  func flatMapError<U>(_ transform: (Failure) -> Result<Success, U>) -> Result<Success, U> {}
}
func min<T>(_ values: T...) -> T {}
func max<T>(_ values: T...) -> T {}
func zip<A, B>(_ first: Sequence<A>, _ second: Sequence<B>) -> [(A, B)] {}
func #require<T>(_ value: T, _ comment: String = "") -> T {}
func XCTUnwrap<T>(_ value: T, _ message: String = "") -> T {}
`;

const COLLECTIONS = `
protocol Sequence<Element> {
  var _element: Element { get }
  var lazy: Self { get }
  func map<U>(_ transform: (Element) -> U) -> [U]
  func compactMap<U>(_ transform: (Element) -> U) -> [U]
  func flatMap<U>(_ transform: (Element) -> Sequence<U>) -> [U]
  func filter(_ test: (Element) -> Bool) -> [Element]
  func forEach(_ body: (Element) -> Void)
  func reduce<U>(_ initial: U, _ next: (U, Element) -> U) -> U
  func reduce<U>(into initial: U, _ next: (U, Element) -> Void) -> U
  func first(where test: (Element) -> Bool) -> Element
  func contains(_ element: Element) -> Bool
  func contains(where test: (Element) -> Bool) -> Bool
  func allSatisfy(_ test: (Element) -> Bool) -> Bool
  func count(where test: (Element) -> Bool) -> Int
  func sorted(by order: (Element, Element) -> Bool = _) -> [Element]
  func min(by order: (Element, Element) -> Bool = _) -> Element
  func max(by order: (Element, Element) -> Bool = _) -> Element
  func enumerated() -> [(offset: Int, element: Element)]
  func reversed() -> [Element]
  func shuffled() -> [Element]
  func prefix(_ count: Int) -> Self
  func prefix(while test: (Element) -> Bool) -> Self
  func suffix(_ count: Int) -> Self
  func drop(while test: (Element) -> Bool) -> Self
  func dropFirst(_ count: Int = 1) -> Self
  func dropLast(_ count: Int = 1) -> Self
  func joined(separator: String) -> String
}
protocol Collection<Element>: Sequence<Element> {
  var first: Element { get }
  var count: Int { get }
  var isEmpty: Bool { get }
  subscript(position: Int) -> Element { get }
  subscript(bounds: Range<Int>) -> Self { get }
  func randomElement() -> Element
  func firstIndex(of element: Element) -> Int
  func firstIndex(where test: (Element) -> Bool) -> Int
  func split(separator: Element, maxSplits: Int = 0, omittingEmptySubsequences: Bool = true) -> [Self]
}
protocol BidirectionalCollection<Element>: Collection<Element> {
  var last: Element { get }
  func last(where test: (Element) -> Bool) -> Element
  func lastIndex(where test: (Element) -> Bool) -> Int
}
protocol RandomAccessCollection<Element>: BidirectionalCollection<Element> {}
protocol MutableCollection<Element>: Collection<Element> {
  func sort(by order: (Element, Element) -> Bool = _)
}
protocol RangeReplaceableCollection<Element>: Collection<Element> {
  func append(_ element: Element)
  func append(contentsOf elements: Sequence<Element>)
  func insert(_ element: Element, at position: Int)
  func remove(at position: Int) -> Element
  func removeFirst() -> Element
  func removeLast() -> Element
  func popLast() -> Element
  func removeAll(where test: (Element) -> Bool)
}
struct Array<Element>: RandomAccessCollection<Element>, MutableCollection<Element>, RangeReplaceableCollection<Element> {
  init(_ elements: Sequence<Element>) {}
  init(repeating element: Element, count: Int) {}
}
struct Set<Element>: Collection<Element> {
  init(_ elements: Sequence<Element>) {}
  func insert(_ element: Element) {}
  func remove(_ element: Element) -> Element {}
  func union(_ other: Sequence<Element>) -> Self {}
  func intersection(_ other: Sequence<Element>) -> Self {}
  func subtracting(_ other: Sequence<Element>) -> Self {}
}
struct Range<Bound>: RandomAccessCollection<Bound> {}
struct Dictionary<Key, Value>: Collection {
  typealias Element = (key: Key, value: Value)
  var _key: Key
  var _value: Value
  var keys: [Key]
  var values: [Value]
  subscript(key: Key) -> Value {}
  subscript(key: Key, default fallback: Value) -> Value {}
  func filter(_ test: ((key: Key, value: Value)) -> Bool) -> Self {}
  func mapValues<U>(_ transform: (Value) -> U) -> [Key: U] {}
  func compactMapValues<U>(_ transform: (Value) -> U) -> [Key: U] {}
  func removeValue(forKey key: Key) -> Value {}
  func updateValue(_ value: Value, forKey key: Key) -> Value {}
}
protocol StringProtocol: BidirectionalCollection<Character>, Hashable, Comparable {
  func lowercased() -> String
  func uppercased() -> String
  func components(separatedBy separator: Any) -> [String]
  func trimmingCharacters(in set: CharacterSet) -> String
  func replacingOccurrences(of target: String, with replacement: String) -> String
}
struct String: StringProtocol, RangeReplaceableCollection<Character>, Codable {}
`;

const PLATFORM = `
protocol AsyncSequence<Element> {
  var _element: Element { get }
}
struct AsyncStream<Element>: AsyncSequence<Element> {}
struct AsyncThrowingStream<Element, Failure>: AsyncSequence<Element> {}
struct Task<Success, Failure> {
  init(priority: TaskPriority = _, operation: () -> Success) {}
  static func detached<U>(priority: TaskPriority = _, operation: () -> U) -> Task<U, Error> {}
  var value: Success
  var result: Result<Success, Failure>
}
class JSONDecoder {
  func decode<T>(_ type: T.Type, from data: Data) -> T {}
}
// By convention, these name an SDK type's one common instance.
protocol _SdkType {
  static var \`default\`: Self { get }
  static var current: Self { get }
  static var main: Self { get }
  static var shared: Self { get }
  static var standard: Self { get }
}
protocol _CommonMethods {
${bare(`add addObserver addSubview appendingPathComponent async asyncAfter cancel close data encode finish fulfill hash
  hasPrefix hasSuffix index lock merge next open post read resume send set sink store string suspend sync unlock
  update value wait write yield`)}
}
`;

export const PRELUDE = CORE + COLLECTIONS + PLATFORM;
