/** The SDK's types, and the few of Flutter's that carry a project's own: the signatures that pass types along. */

/** Members that share one header, with `#` for the name. */
function each(names: string, header: string): string {
  return names
    .split(" ")
    .map((name) => `${header.replace("#", () => name)};`)
    .join("\n");
}

/** Types that matter only as the targets of extensions. */
const BARE_TYPES =
  "bool Function StackTrace DateTime Duration Uri RegExp StringBuffer Type Exception Error File Directory BuildContext Widget Color ThemeData TextStyle";

export const PRELUDE = `
abstract class Object { String toString(); int get hashCode; Type get runtimeType; }
${BARE_TYPES.replace(/\w+/g, "abstract class $& {}\n")}
abstract class Enum { String get name; int get index; }
abstract class Comparable<T> { int compareTo(T other); }
abstract class num {
  ${each("+ - * %", "num operator #(num other)")}
  ${each("round floor ceil toInt", "int #()")}
  double toDouble(); num abs(); num clamp(); String toStringAsFixed();
}
abstract class int extends num { ${each("+ - * % ~/", "int operator #(num other)")} }
abstract class double extends num { ${each("+ - * /", "double operator #(num other)")} }
abstract class String {
  ${each("trim trimLeft trimRight substring toLowerCase toUpperCase replaceAll replaceFirst replaceRange padLeft padRight", "String #()")}
  ${each("startsWith endsWith", "bool #()")}
  ${each("+ []", "String operator #(Object other)")}
  List<String> split(); int get length;
}
abstract class Iterator<E> { E get current; bool moveNext(); }
abstract class Iterable<E> {
  ${each("$element first last single firstOrNull lastOrNull singleOrNull", "E get #")}
  ${each("where takeWhile skipWhile", "Iterable<E> #(bool Function(E) test)")}
  ${each("firstWhere lastWhere singleWhere firstWhereOrNull", "E #(bool Function(E) test)")}
  ${each("any every forEach", "bool #(bool Function(E) test)")}
  ${each("take skip followedBy", "Iterable<E> #()")}
  ${each("whereType cast", "Iterable<R> #<R>()")}
  Iterable<R> map<R>(R Function(E) change);
  Iterable<R> expand<R>(Iterable<R> Function(E) change);
  R fold<R>(R start, R Function(R, E) combine);
  E reduce(E Function(E, E) combine);
  Iterable<E> get nonNulls; Iterable<(int, E)> get indexed; Iterator<E> get iterator; int get length;
  E elementAt(); List<E> toList(); Set<E> toSet(); String join(); bool contains();
}
abstract class List<E> extends Iterable<E> {
  ${each("from of unmodifiable", "external factory List.#(Iterable<E> items)")}
  external factory List.filled(int length, E fill);
  external factory List.generate(int length, E Function(int) make);
  external factory List.empty();
  E operator [](int index); List<E> operator +(List<E> other);
  ${each("removeAt removeLast", "E #()")}
  ${each("removeWhere retainWhere indexWhere lastIndexWhere", "int #(bool Function(E) test)")}
  ${each("add addAll insert remove clear indexOf", "void #()")}
  void sort(int Function(E, E) compare); List<E> sublist(); Iterable<E> get reversed; Map<int, E> asMap();
}
abstract class Set<E> extends Iterable<E> {
  ${each("from of unmodifiable", "external factory Set.#(Iterable<E> items)")}
  ${each("union intersection difference", "Set<E> #()")}
  void removeWhere(bool Function(E) test); E lookup();
}
abstract class Queue<E> extends Iterable<E> { ${each("removeFirst removeLast", "E #()")} }
abstract class UnmodifiableListView<E> extends List<E> { UnmodifiableListView(Iterable<E> items); }
abstract class MapEntry<K, V> { MapEntry(K key, V value); K get key; V get value; }
abstract class Map<K, V> {
  ${each("from of unmodifiable", "external factory Map.#(Map<K, V> other)")}
  external factory Map.fromEntries(Iterable<MapEntry<K, V>> entries);
  V operator [](Object key); V remove(); V putIfAbsent(); V update(K key, V Function(V) change);
  Iterable<K> get keys; Iterable<V> get values; Iterable<MapEntry<K, V>> get entries;
  ${each("forEach removeWhere updateAll", "void #(void Function(K, V) action)")}
  Map<A, B> map<A, B>(MapEntry<A, B> Function(K, V) change); bool containsKey();
}
${"HashMap LinkedHashMap SplayTreeMap".replace(/\w+/g, "abstract class $&<K, V> extends Map<K, V> {}\n")}
${"HashSet LinkedHashSet SplayTreeSet".replace(/\w+/g, "abstract class $&<E> extends Set<E> {}\n")}
abstract class Expando<T> { T operator [](Object key); }
abstract class WeakReference<T> { WeakReference(T target); T get target; }
abstract class Future<T> {
  external factory Future(FutureOr<T> Function() compute);
  ${each("sync microtask", "external factory Future.#(FutureOr<T> Function() compute)")}
  external factory Future.value(FutureOr<T> value);
  external factory Future.delayed(Duration delay, FutureOr<T> Function() compute);
  external static Future<List<R>> wait<R>(Iterable<Future<R>> futures);
  T get $awaited;
  Future<R> then<R>(FutureOr<R> Function(T) next);
  ${each("catchError whenComplete timeout onError", "Future<T> #()")}
  Stream<T> asStream();
}
abstract class Completer<T> { external factory Completer.sync(); Future<T> get future; void complete(); }
abstract class StreamSubscription<T> { void onData(void Function(T) handle); void cancel(); }
abstract class Stream<T> {
  external factory Stream.value(T value);
  external factory Stream.fromIterable(Iterable<T> items);
  T get $element;
  ${each("first last single", "Future<T> get #")}
  ${each("where takeWhile skipWhile", "Stream<T> #(bool Function(T) test)")}
  ${each("take skip distinct asBroadcastStream handleError", "Stream<T> #()")}
  ${each("firstWhere forEach", "Future<T> #(bool Function(T) test)")}
  Stream<R> map<R>(R Function(T) change);
  Stream<R> asyncMap<R>(FutureOr<R> Function(T) change);
  StreamSubscription<T> listen(void Function(T) handle);
  Future<List<T>> toList();
}
abstract class StreamController<T> { external factory StreamController.broadcast(); Stream<T> get stream; void close(); }
abstract class State<T> { T get widget; BuildContext get context; }
abstract class ValueNotifier<T> { ValueNotifier(T value); T get value; }
`;
