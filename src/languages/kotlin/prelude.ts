/**
 * The part of Kotlin's library that carries types through a program, on top of Java's prelude, whose collections it
 * shares. It is all in one package, and its functions have no bodies.
 */
import { declarations } from "../jvm/shorthand.ts";

/** The operations on a `source` of T. A sequence counts as an `Iterable`. */
function operations(source: string): string {
  const on = `${source}<T>.#`;
  return declarations({
    [`fun <T> ${on}(test: (T) -> Any): List<T>`]: `filter filterNot takeWhile dropWhile takeLastWhile dropLastWhile
      sortedBy sortedByDescending distinctBy onEach`,
    [`fun <T> ${on}(vararg any: Any): List<T>`]: `take drop takeLast dropLast distinct sorted sortedDescending
      reversed asReversed shuffled filterNotNull slice plus minus orEmpty`,
    [`fun <T> ${on}(order: Comparator<T>): List<T>`]: "sortedWith",
    [`fun <T> ${on}(test: (Int, T) -> Any): List<T>`]: "filterIndexed forEachIndexed onEachIndexed",
    [`fun <T, R> ${on}(change: (T) -> R): List<R>`]: "map mapNotNull",
    [`fun <T, R> ${on}(change: (Int, T) -> R): List<R>`]: "mapIndexed mapIndexedNotNull",
    [`fun <T, R> ${on}(change: (T) -> Iterable<R>): List<R>`]: "flatMap",
    [`fun <T, C> ${on}(into: C, change: (T) -> Any): C`]: "mapTo mapNotNullTo filterTo flatMapTo associateTo",
    [`fun <R> ${source}<*>.#(): List<R>`]: "filterIsInstance",
    [`fun <T> ${source}<Iterable<T>>.#(): List<T>`]: "flatten",
    [`fun <T> ${on}(test: (T) -> Any = none): T`]: `first firstOrNull last lastOrNull single singleOrNull find findLast
      maxBy minBy maxByOrNull minByOrNull maxOrNull minOrNull random`,
    [`fun <T> ${on}(at: Int, otherwise: (Int) -> T = none): T`]:
      "get getOrNull getOrElse elementAt elementAtOrNull removeAt",
    [`fun <T> ${on}(): T`]: "component1 component2 component3 removeFirstOrNull removeLastOrNull",
    [`fun <T, R> ${on}(change: (T) -> R): R`]:
      "firstNotNullOf firstNotNullOfOrNull maxOf minOf maxOfOrNull minOfOrNull sumOf",
    [`fun <T> ${on}(test: (T) -> Any = none): Boolean`]:
      "any all none isEmpty isNotEmpty isNullOrEmpty removeAll retainAll",
    [`fun <T> ${on}(test: (T) -> Any = none): Int`]: "count indexOfFirst indexOfLast",
    [`fun <T> ${on}(action: (T) -> Any)`]: "forEach sortBy sortByDescending",
    [`fun <T, R> ${on}(seed: R, add: (R, T) -> R): R`]: "fold",
    [`fun <T> ${on}(add: (T, T) -> T): T`]: "reduce reduceOrNull",
    [`fun <T> ${on}(): List<T>`]: "toList toMutableList asList asIterable",
    [`fun <T> ${on}(vararg any: Any): Set<T>`]: "toSet toMutableSet toHashSet union intersect subtract",
    [`fun <T> ${on}(): Sequence<T>`]: "asSequence",
    [`fun <T> ${on}(): Array<T>`]: "toTypedArray",
    [`fun <T> ${on}(): List<IndexedValue<T>>`]: "withIndex",
    [`fun <T> ${on}(vararg size: Any): List<List<T>>`]: "chunked windowed",
    [`fun <T, R> ${on}(other: Iterable<R>): List<Pair<T, R>>`]: "zip",
    [`fun <T> ${on}(test: (T) -> Any): Pair<List<T>, List<T>>`]: "partition",
    [`fun <T, K> ${on}(key: (T) -> K): Map<K, List<T>>`]: "groupBy",
    [`fun <T, K> ${on}(key: (T) -> K): Map<K, T>`]: "associateBy",
    [`fun <T, V> ${on}(value: (T) -> V): Map<T, V>`]: "associateWith",
    [`fun <T, K, V> ${on}(entry: (T) -> Pair<K, V>): Map<K, V>`]: "associate",
    [`fun <T> ${on}(separator: Any = none, prefix: Any = none, postfix: Any = none, transform: (T) -> Any = none): String`]:
      "joinToString joinTo",
    [`val <T> ${on}: Int`]: "size lastIndex",
  });
}

const ENTRY = "Map.Entry<K, V>";

export const PRELUDE = `package kotlin

${["List", "Set", "Collection", "Iterable", "Iterator"].map((type) => `typealias Mutable${type}<T> = ${type}<T>`).join("\n")}
typealias MutableMap<K, V> = Map<K, V>
typealias Array<T> = \`$Array\`<T>
${["Byte", "Char", "Int", "Long", "Double"].map((type) => `typealias ${type}Array = \`$${type.toLowerCase()}Array\``).join("\n")}
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
data class IndexedValue<T>(val index: Int, val value: T)
interface Sequence<T> : Iterable<T>
class IntRange : Iterable<Int>
class Regex(pattern: Any, options: Any = none)
class KClass<T>(val java: Class<T>, val simpleName: String)
class Lazy<T>(val value: T) {
  fun getValue(owner: Any, property: Any): T
}
class Result<T> {
${declarations({
  "fun #(otherwise: (Throwable) -> Any = none): T": "getOrNull getOrThrow getOrElse",
  "fun #(action: (T) -> Any): Result<T>": "onSuccess",
  "fun #(action: (Throwable) -> Any): Result<T>": "onFailure recover",
  "fun <R> #(change: (T) -> R): Result<R>": "map mapCatching",
})}
}
interface CoroutineScope
interface Deferred<T> {
  fun await(): T
}
interface Flow<T>
interface StateFlow<T> : Flow<T> {
  val value: T
}
class MutableStateFlow<T>(value: T) : StateFlow<T>

${declarations({
  "fun <T, R> T.#(block: (T) -> R): R": "let use",
  "fun <T, R> T.#(block: T.() -> R): R": "run",
  "fun <T> T.#(block: T.() -> Unit): T": "apply",
  "fun <T> T.#(block: (T) -> Any): T": "also takeIf takeUnless",
  "fun <T, R> #(receiver: T, block: T.() -> R): R": "with",
  "fun <R> #(block: () -> R): R": "run",
  "fun <R> #(lock: Any, block: () -> R): R": "synchronized",
  "fun <R> #(block: () -> R): Result<R>": "runCatching",
  "fun <T> #(mode: Any = none, make: () -> T): Lazy<T>": "lazy",
  "fun <T> #(value: T, message: () -> Any = none): T": "requireNotNull checkNotNull",
  "fun #(vararg any: Any): Nothing": "error TODO",
  "fun #(times: Int, action: (Int) -> Unit)": "repeat",
  "fun <A, B> A.#(other: B): Pair<A, B>": "to",
  "fun Int.#(end: Int): IntRange": "rangeTo until downTo",
  "fun <T> #(vararg all: T): List<T>": "listOf mutableListOf arrayListOf listOfNotNull emptyList",
  "fun <T> #(vararg all: T): Set<T>": "setOf mutableSetOf hashSetOf linkedSetOf emptySet",
  "fun <T> #(vararg all: T): Array<T>": "arrayOf emptyArray",
  "fun <T> #(vararg all: T): Sequence<T>": "sequenceOf emptySequence",
  "fun <T> #(vararg all: T): T": "maxOf minOf",
  "fun <T> #(seed: T, next: (T) -> T): Sequence<T>": "generateSequence",
  "fun <K, V> #(vararg all: Pair<K, V>): Map<K, V>": "mapOf mutableMapOf hashMapOf linkedMapOf emptyMap",
  "fun <T> #(block: List<T>.() -> Unit): List<T>": "buildList",
  "fun <T> #(block: Set<T>.() -> Unit): Set<T>": "buildSet",
  "fun <K, V> #(block: Map<K, V>.() -> Unit): Map<K, V>": "buildMap",
  "fun #(block: StringBuilder.() -> Unit): String": "buildString",
  "fun <R> #(context: Any = none, block: CoroutineScope.() -> R): R":
    "runBlocking withContext coroutineScope withTimeout",
  "fun <R> CoroutineScope.#(context: Any = none, block: CoroutineScope.() -> R): Deferred<R>": "async launch",
  "fun <T> Flow<T>.#(action: (T) -> Any): Flow<T>": "collect collectLatest onEach filter",
  "fun <T, R> Flow<T>.#(change: (T) -> R): Flow<R>": "map mapNotNull",
  "fun <T> Flow<T>.#(): T": "first firstOrNull single",
  "fun CharSequence.#(vararg any: Any): String": `trim trimStart trimEnd trimIndent trimMargin lowercase uppercase take drop
    takeLast dropLast padStart padEnd removePrefix removeSuffix substringBefore substringAfter substringBeforeLast
    substringAfterLast orEmpty ifEmpty ifBlank replaceFirstChar reversed`,
  "fun CharSequence.#(vararg any: Any): Boolean": "isNotEmpty isNotBlank isNullOrEmpty isNullOrBlank toBoolean",
  "fun CharSequence.#(at: Int = 0): Char": "get first last single",
  "fun Any.#(radix: Int = 10): Int": "toInt toIntOrNull",
  "fun Any.#(radix: Int = 10): Long": "toLong toLongOrNull",
  "fun Any.#(): Double": "toDouble toDoubleOrNull",
  "val CharSequence.#: Int": "length",
  "val Enum<*>.#: String": "name",
  [`fun <K, V> ${ENTRY}.#(): K`]: "component1",
  [`fun <K, V> ${ENTRY}.#(): V`]: "component2",
  [`val <K, V> Map<K, V>.#: Set<${ENTRY}>`]: "entries",
  "val <K, V> Map<K, V>.#: Set<K>": "keys",
  "val <K, V> Map<K, V>.#: Collection<V>": "values",
  [`fun <K, V> Map<K, V>.#(): Iterator<${ENTRY}>`]: "iterator",
  "fun <K, V> Map<K, V>.#(key: K, otherwise: () -> V = none): V": "getValue getOrPut getOrElse",
  "fun <K, V> Map<K, V>.#(vararg any: Any): Map<K, V>": "toMap toMutableMap plus minus orEmpty",
  [`fun <K, V> Map<K, V>.#(test: (${ENTRY}) -> Any): Map<K, V>`]: "filter filterNot forEach onEach",
  [`fun <K, V> Map<K, V>.#(test: (${ENTRY}) -> Any): Boolean`]: "any all none",
  "fun <K, V> Map<K, V>.#(test: (K) -> Any): Map<K, V>": "filterKeys",
  "fun <K, V> Map<K, V>.#(test: (V) -> Any): Map<K, V>": "filterValues",
  [`fun <K, V, R> Map<K, V>.#(change: (${ENTRY}) -> R): List<R>`]: "map mapNotNull",
  [`fun <K, V, R> Map<K, V>.#(change: (${ENTRY}) -> Iterable<R>): List<R>`]: "flatMap",
  [`fun <K, V, R> Map<K, V>.#(change: (${ENTRY}) -> R): Map<K, R>`]: "mapValues",
  [`fun <K, V, R> Map<K, V>.#(change: (${ENTRY}) -> R): Map<R, V>`]: "mapKeys",
  "fun <K, V> Iterable<Pair<K, V>>.#(): Map<K, V>": "toMap",
})}
${operations("Iterable")}
${operations("Array")}
`;
