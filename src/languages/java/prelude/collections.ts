/** `java.util` and `java.util.concurrent`. */
import { PRIMITIVES } from "../primitives.ts";
import { methods, subclasses } from "./shorthand.ts";

/** Each can be made from a collection, whose elements it then has. */
function collections(basesByName: Record<string, string>): string {
  return Object.entries(basesByName)
    .map(([name, bases]) => `class ${name}<E> ${bases}, Serializable { ${name}(Collection<E> from) {} }`)
    .join("\n");
}

function maps(basesByName: Record<string, string>): string {
  return Object.entries(basesByName)
    .map(([name, bases]) => `class ${name}<K, V> ${bases}, Serializable { ${name}(Map<K, V> from) {} }`)
    .join("\n");
}

const WRAPPERS = ["Collection", "List", "Set", "SortedSet", "NavigableSet"]
  .flatMap((type) =>
    ["unmodifiable", "synchronized"].map((how) => `static <T> ${type}<T> ${how}${type}(${type}<T> all);`),
  )
  .join("\n");

export const COLLECTIONS = `
package java.util;

interface Iterator<E> { boolean hasNext(); E next(); default void remove(); default void forEachRemaining(Consumer<E> action); }
interface ListIterator<E> extends Iterator<E> { boolean hasPrevious(); E previous(); int nextIndex(); int previousIndex(); void set(E e); void add(E e); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); default Iterator<E> asIterator(); }
interface Spliterator<T> {
  boolean tryAdvance(Consumer<T> action); void forEachRemaining(Consumer<T> action); Spliterator<T> trySplit();
  long estimateSize(); int characteristics();
}
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object o); boolean add(E e); boolean remove(Object o); void clear();
  boolean addAll(Collection<E> all); boolean containsAll(Collection<?> all); boolean removeAll(Collection<?> all);
  boolean retainAll(Collection<?> all); boolean removeIf(Predicate<E> test);
  Object[] toArray(); <T> T[] toArray(T[] into); <T> T[] toArray(IntFunction<T[]> make);
  Stream<E> stream(); Stream<E> parallelStream();
}
interface List<E> extends Collection<E> {
  E get(int at); E set(int at, E e); E remove(int at); void add(int at, E e); boolean addAll(int at, Collection<E> all);
  int indexOf(Object o); int lastIndexOf(Object o); List<E> subList(int from, int to); List<E> reversed();
  ListIterator<E> listIterator(); ListIterator<E> listIterator(int at);
  void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> change);
  E getFirst(); E getLast(); E removeFirst(); E removeLast();
  static <T> List<T> of(T... all); static <T> List<T> copyOf(Collection<T> all);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... all); static <T> Set<T> copyOf(Collection<T> all); }
interface SortedSet<E> extends Set<E> {
  E first(); E last(); Comparator<E> comparator();
  SortedSet<E> headSet(E to); SortedSet<E> tailSet(E from); SortedSet<E> subSet(E from, E to);
}
interface NavigableSet<E> extends SortedSet<E> {
  E floor(E e); E ceiling(E e); E lower(E e); E higher(E e); E pollFirst(); E pollLast();
  NavigableSet<E> headSet(E to, boolean with); NavigableSet<E> tailSet(E from, boolean with);
  NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo);
  NavigableSet<E> descendingSet(); Iterator<E> descendingIterator();
}
interface Queue<E> extends Collection<E> { boolean offer(E e); E poll(); E peek(); E element(); E remove(); }
interface Deque<E> extends Queue<E> {
  E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast();
  void push(E e); void addFirst(E e); void addLast(E e); Iterator<E> descendingIterator();
}
interface RandomAccess {}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSequentialList<E> extends AbstractList<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
${collections({
  ArrayList: "extends AbstractList<E> implements RandomAccess",
  LinkedList: "extends AbstractList<E> implements Deque<E>",
  HashSet: "extends AbstractSet<E> implements Cloneable",
  LinkedHashSet: "extends HashSet<E> implements Cloneable",
  TreeSet: "extends AbstractSet<E> implements NavigableSet<E>",
  ArrayDeque: "extends AbstractCollection<E> implements Deque<E>",
  PriorityQueue: "extends AbstractQueue<E> implements Queue<E>",
})}
class Vector<E> extends AbstractList<E> { E elementAt(int at); E firstElement(); E lastElement(); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E push(E e); E pop(); E peek(); boolean empty(); }
class EnumSet<E> extends AbstractSet<E> {
  static <T> EnumSet<T> of(T... all); static <T> EnumSet<T> allOf(Class<T> type); static <T> EnumSet<T> noneOf(Class<T> type);
  static <T> EnumSet<T> copyOf(Collection<T> all); static <T> EnumSet<T> complementOf(EnumSet<T> all);
}

interface Map<K, V> {
  interface Entry<K, V> {
    K getKey(); V getValue(); V setValue(V value);
    static <A, B> Comparator<Entry<A, B>> comparingByKey(Object... order);
    static <A, B> Comparator<Entry<A, B>> comparingByValue(Object... order);
  }
  int size(); boolean isEmpty(); void clear(); boolean containsKey(Object key); boolean containsValue(Object value);
  V get(Object key); V getOrDefault(Object key, V otherwise); V put(K key, V value); V putIfAbsent(K key, V value);
  V remove(Object key); boolean remove(Object key, Object value); V replace(K key, V value); void putAll(Map<K, V> all);
  V computeIfAbsent(K key, Function<K, V> make); V computeIfPresent(K key, BiFunction<K, V, V> change);
  V compute(K key, BiFunction<K, V, V> change); V merge(K key, V value, BiFunction<V, V, V> join);
  void forEach(BiConsumer<K, V> action); void replaceAll(BiFunction<K, V, V> change);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
  static <A, B> Map<A, B> of(); static <A, B> Map<A, B> of(A key, B value, Object... more);
  static <A, B> Map<A, B> copyOf(Map<A, B> all); static <A, B> Map<A, B> ofEntries(Entry<A, B>... all);
  static <A, B> Entry<A, B> entry(A key, B value);
}
interface SortedMap<K, V> extends Map<K, V> {
  K firstKey(); K lastKey(); Comparator<K> comparator();
  SortedMap<K, V> headMap(K to); SortedMap<K, V> tailMap(K from); SortedMap<K, V> subMap(K from, K to);
}
interface NavigableMap<K, V> extends SortedMap<K, V> {
  ${["floor", "ceiling", "lower", "higher"].map((side) => `K ${side}Key(K key); Entry<K, V> ${side}Entry(K key);`).join(" ")}
  Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> pollFirstEntry(); Entry<K, V> pollLastEntry();
  NavigableMap<K, V> headMap(K to, boolean with); NavigableMap<K, V> tailMap(K from, boolean with);
  NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo);
  NavigableMap<K, V> descendingMap(); NavigableSet<K> navigableKeySet(); NavigableSet<K> descendingKeySet();
}
class AbstractMap<K, V> implements Map<K, V> {
  class SimpleEntry<K, V> implements Map.Entry<K, V> { SimpleEntry(K key, V value) {} }
  class SimpleImmutableEntry<K, V> implements Map.Entry<K, V> { SimpleImmutableEntry(K key, V value) {} }
}
${maps({
  HashMap: "extends AbstractMap<K, V> implements Cloneable",
  LinkedHashMap: "extends HashMap<K, V> implements Cloneable",
  TreeMap: "extends AbstractMap<K, V> implements NavigableMap<K, V>",
  EnumMap: "extends AbstractMap<K, V> implements Cloneable",
  IdentityHashMap: "extends AbstractMap<K, V> implements Cloneable",
  WeakHashMap: "extends AbstractMap<K, V> implements Map<K, V>",
  Hashtable: "implements Map<K, V>",
})}
class Properties extends Hashtable<Object, Object> { ${methods({ String: "getProperty" })} }

interface Comparator<T> {
  int compare(T a, T b);
  default Comparator<T> reversed(); default Comparator<T> thenComparing(Comparator<T> next);
  default <U> Comparator<T> thenComparing(Function<T, U> key);
  default <U> Comparator<T> thenComparing(Function<T, U> key, Comparator<U> order);
  static <A, U> Comparator<A> comparing(Function<A, U> key);
  static <A, U> Comparator<A> comparing(Function<A, U> key, Comparator<U> order);
  ${["Int", "Long", "Double"]
    .map(
      (type) => `static <A> Comparator<A> comparing${type}(To${type}Function<A> key);
  default Comparator<T> thenComparing${type}(To${type}Function<T> key);`,
    )
    .join("\n")}
  static <A> Comparator<A> naturalOrder(); static <A> Comparator<A> reverseOrder();
  static <A> Comparator<A> nullsFirst(Comparator<A> order); static <A> Comparator<A> nullsLast(Comparator<A> order);
}
class Optional<T> {
  static <U> Optional<U> of(U value); static <U> Optional<U> ofNullable(U value); static <U> Optional<U> empty();
  T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(); <X> T orElseThrow(Supplier<X> error);
  boolean isPresent(); boolean isEmpty(); void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
  Optional<T> filter(Predicate<T> test); Optional<T> or(Supplier<Optional<T>> other); Stream<T> stream();
  <U> Optional<U> map(Function<T, U> change); <U> Optional<U> flatMap(Function<T, Optional<U>> change);
}
class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> type, Object... loader); Optional<S> findFirst(); }
class Objects {
  static <T> T requireNonNull(T value, Object... message);
  static <T> T requireNonNullElse(T value, T other);
  static <T> T requireNonNullElseGet(T value, Supplier<T> other);
  ${methods({ boolean: "equals deepEquals isNull nonNull", int: "hash hashCode", String: "toString" })}
}
class Arrays {
  static <T> List<T> asList(T... all);
  static <T> Stream<T> stream(T[] all, int... range); IntStream stream(int[] all);
  static <T> T[] copyOf(T[] all, int length);
  static <T> T[] copyOfRange(T[] all, int from, int to);
  ${PRIMITIVES.map((type) => `${type}[] copyOf(${type}[] all, int length); ${type}[] copyOfRange(${type}[] all, int from, int to);`).join("\n")}
  static <T> void sort(T[] all, Comparator<T> order);
  ${methods({ boolean: "equals deepEquals", int: "hashCode binarySearch", String: "toString deepToString", void: "fill" })}
}
class Collections {
  ${WRAPPERS}
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> all);
  static <K, V> Map<K, V> synchronizedMap(Map<K, V> all);
  static <T> List<T> emptyList();
  static <T> Set<T> emptySet();
  static <K, V> Map<K, V> emptyMap();
  static <T> Iterator<T> emptyIterator();
  static <T> List<T> singletonList(T one);
  static <T> Set<T> singleton(T one);
  static <K, V> Map<K, V> singletonMap(K key, V value);
  static <T> List<T> nCopies(int count, T one);
  static <T> ArrayList<T> list(Enumeration<T> all);
  static <T> Set<T> newSetFromMap(Map<T, Boolean> map);
  static <T> void sort(List<T> all, Comparator<T> order);
  static <T> Comparator<T> reverseOrder(Comparator<T>... order);
  static <T> T min(Collection<T> all, Comparator<T>... order);
  static <T> T max(Collection<T> all, Comparator<T>... order);
}
class Date implements Comparable<Date>, Serializable { long getTime(); Instant toInstant(); }
class Calendar { ${methods({ Calendar: "getInstance", Date: "getTime", long: "getTimeInMillis", int: "get", TimeZone: "getTimeZone" })} }
class GregorianCalendar extends Calendar {}
class TimeZone { ${methods({ TimeZone: "getDefault getTimeZone", String: "getID" })} }
class Locale { Locale ROOT, US, ENGLISH; ${methods({ Locale: "getDefault forLanguageTag" })} }
class UUID implements Comparable<UUID>, Serializable { ${methods({ UUID: "randomUUID fromString" })} }
class Random { ${methods({ int: "nextInt", long: "nextLong", double: "nextDouble", float: "nextFloat", boolean: "nextBoolean" })} }
class BitSet {}
${subclasses({ RuntimeException: "NoSuchElementException ConcurrentModificationException" })}

package java.util.concurrent;

interface ConcurrentMap<K, V> extends Map<K, V> {}
interface ConcurrentNavigableMap<K, V> extends ConcurrentMap<K, V>, NavigableMap<K, V> {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> { static <T> Set<T> newKeySet(); }
class ConcurrentSkipListMap<K, V> extends AbstractMap<K, V> implements ConcurrentNavigableMap<K, V> {}
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long time, TimeUnit unit); void put(E e); }
interface BlockingDeque<E> extends BlockingQueue<E>, Deque<E> { E takeFirst(); E takeLast(); }
${collections({
  CopyOnWriteArrayList: "implements List<E>",
  CopyOnWriteArraySet: "implements Set<E>",
  ConcurrentSkipListSet: "implements NavigableSet<E>",
  ConcurrentLinkedQueue: "implements Queue<E>",
  ConcurrentLinkedDeque: "implements Deque<E>",
  ArrayBlockingQueue: "implements BlockingQueue<E>",
  LinkedBlockingQueue: "implements BlockingQueue<E>",
  LinkedBlockingDeque: "implements BlockingDeque<E>",
  PriorityBlockingQueue: "implements BlockingQueue<E>",
})}
class TimeUnit extends Enum<TimeUnit> {
  TimeUnit NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS;
  ${methods({ long: "convert toNanos toMicros toMillis toSeconds" })}
}
${subclasses({ Exception: "ExecutionException TimeoutException", RuntimeException: "CancellationException CompletionException" })}

package java.util.concurrent.atomic;

class AtomicReference<V> {
  AtomicReference(V value) {} V get(); void set(V value); V getAndSet(V value); boolean compareAndSet(V old, V value);
  V updateAndGet(UnaryOperator<V> change); V getAndUpdate(UnaryOperator<V> change);
}
class AtomicReferenceArray<E> { E get(int at); E getAndSet(int at, E value); int length(); }
class AtomicIntegerArray { ${methods({ int: "get length" })} }
class AtomicLongArray { ${methods({ long: "get", int: "length" })} }
class AtomicBoolean { ${methods({ boolean: "get getAndSet compareAndSet" })} }
class AtomicInteger extends Number { ${methods({ int: "get incrementAndGet decrementAndGet getAndIncrement addAndGet" })} }
class AtomicLong extends Number { ${methods({ long: "get incrementAndGet decrementAndGet getAndIncrement addAndGet" })} }
`;
