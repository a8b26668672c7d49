/**
 * The part of Scala's library that carries types through a program. It is all in one package, mutable collections
 * share the names of immutable ones, and its methods have no bodies.
 */
import { declarations } from "../jvm/shorthand.ts";

/** What anything that holds values of A can do. `kind` names the type of a result, `own` if its values are kept. */
function container(kind: string, own = `${kind}[A]`): string {
  return declarations({
    [`def #[B](change: A => B): ${kind}[B]`]: "map collect",
    [`def #[B](change: A => Iterable[B]): ${kind}[B]`]: "flatMap",
    [`def #(test: A => Any): ${own}`]: "filter filterNot withFilter takeWhile dropWhile sortBy distinctBy tapEach",
    [`def #: ${own}`]: "tail init reverse distinct sorted view",
    [`def #(any: Any*): ${own}`]: `take drop takeRight dropRight slice updated diff intersect appended prepended concat
      ++ :+ +: :: ::: + - -- += ++= -= orElse`,
    [`def #(test: (A, A) => Any): ${own}`]: "sortWith",
    [`def #: ${kind}[(A, Int)]`]: "zipWithIndex",
    [`def #[B](other: Iterable[B]): ${kind}[(A, B)]`]: "zip",
    [`def #(test: A => Any): (${own}, ${own})`]: "partition span",
    [`def #(size: Int*): Iterator[${own}]`]: "grouped sliding",
    [`def #[K](key: A => K): Map[K, ${own}]`]: "groupBy",
  });
}

const ELEMENTS = declarations({
  "def #: A": "head last min max sum",
  "def #: Option[A]": "headOption lastOption",
  "def #(action: A => Any): Unit": "foreach",
  "def #(test: A => Any): Boolean": "exists forall",
  "def #(test: A => Any): Int": "count indexWhere",
  "def #(test: A => Any): Option[A]": "find findLast maxByOption minByOption",
  "def #(key: A => Any): A": "maxBy minBy",
  "def #[B](change: A => B): Option[B]": "collectFirst",
  "def #[B](seed: B)(add: (B, A) => B): B": "foldLeft",
  "def #[B](seed: B)(add: (A, B) => B): B": "foldRight",
  "def #(add: (A, A) => A): A": "reduce reduceLeft reduceRight",
  "def #: Boolean": "isEmpty nonEmpty",
  "def #(value: Any): Boolean": "contains",
  "def #: Int": "size length",
  "def #(marks: String*): String": "mkString",
  "def #: Iterator[A]": "iterator",
  "def #: IndexedSeq[A]": "toIndexedSeq",
  "def #: Seq[A]": "toSeq toBuffer",
  "def #: List[A]": "toList",
  "def #: Vector[A]": "toVector",
  "def #: Set[A]": "toSet",
  "def #: Array[A]": "toArray",
});

function collection(name: string, base: string, members = ""): string {
  return `trait ${name}[A] extends ${base}[A] {
${container(name)}
${members}
}
${factory(name)}`;
}

function factory(name: string): string {
  return `object ${name} {
${declarations({
  [`def #[A](all: A*): ${name}[A]`]: "apply empty",
  [`def #[A](all: Iterable[A]): ${name}[A]`]: "from",
  [`def #[A](count: Int)(make: A): ${name}[A]`]: "fill",
  "def #[A](all: Iterable[A]): Option[A]": "unapply",
})}
}`;
}

function extractor(name: string, parameters: string, of: string, value: string): string {
  return `object ${name} {
def apply[${parameters}](value: ${value}): ${of}[${parameters}]
def unapply[${parameters}](whole: ${of}[${parameters}]): Option[${value}]
}`;
}

const VALUE = declarations({
  "def #: A": "get orNull",
  "def #(other: Any): A": "getOrElse",
  "def #: Option[A]": "toOption",
});

const MAP_MEMBERS = declarations({
  "def #(key: K, other: Any*): V": "apply getOrElse getOrElseUpdate",
  "def #(key: K): Option[V]": "get remove",
  "def #: Set[K]": "keys keySet",
  "def #: Iterable[V]": "values",
  "def #(any: Any*): Map[K, V]": "updated removed + - ++ -- +=",
  "def #(test: ((K, V)) => Any): Map[K, V]": "filter filterNot",
  "def #[W](change: V => W): Map[K, W]": "mapValues",
});

export const PRELUDE = `package scala

trait Iterable[A] {
${container("Iterable")}
${ELEMENTS}
}
${factory("Iterable")}
${collection("Seq", "Iterable", "def apply(at: Int): A\ndef lift(at: Int): Option[A]")}
${collection("IndexedSeq", "Seq")}
${collection("List", "Seq")}
${collection("Vector", "IndexedSeq")}
${collection("Set", "Iterable")}
${collection("Iterator", "Iterable", "def next(): A\ndef hasNext: Boolean")}
${["Buffer", "ListBuffer", "ArrayBuffer", "LazyList", "Queue"].map((name) => `class ${name}[A] extends Seq[A]\n${factory(name)}`).join("\n")}
${collection("Option", "Iterable", `${VALUE}\ndef isDefined: Boolean\ndef fold[B](other: B)(change: A => B): B\ndef toRight[L](left: L): Either[L, A]`)}
${collection("Try", "Iterable", `${VALUE}\ndef recover(change: Throwable => Any): Try[A]\ndef toEither: Either[Throwable, A]`)}
trait Future[A] extends Iterable[A] {
${container("Future")}
${declarations({ "def #(change: Throwable => Any): Future[A]": "recover recoverWith", "def #(action: Try[A] => Any): Future[A]": "onComplete andThen" })}
}
object Future {
${declarations({ "def #[A](value: A): Future[A]": "apply successful", "def #[A](all: Iterable[Future[A]]): Future[Seq[A]]": "sequence" })}
}
object Await {
def result[A](future: Future[A], limit: Any): A
}
trait Either[L, A] extends Iterable[A] {
${VALUE}
def map[B](change: A => B): Either[L, B]
def flatMap[B](change: A => Either[L, B]): Either[L, B]
def fold[B](left: L => B, right: A => B): B
}
trait Map[K, V] extends Iterable[(K, V)] {
${MAP_MEMBERS}
}
class HashMap[K, V] extends Map[K, V]
${["Map", "HashMap"].map((name) => `object ${name} {\n${declarations({ [`def #[K, V](all: (K, V)*): ${name}[K, V]`]: "apply empty" })}\n}`).join("\n")}
${extractor("Some", "A", "Option", "A")}
${extractor("Success", "A", "Try", "A")}
${extractor("Right", "L, A", "Either", "A")}
${extractor("Left", "L, A", "Either", "L")}
${["::", "+:"].map((name) => `object ${name} {\ndef unapply[A](all: Seq[A]): Option[(A, Seq[A])]\n}`).join("\n")}
val None: Option[Nothing]
val Nil: List[Nothing]
class StringContext
class DynamicVariable[A](val value: A) {
def withValue[B](other: A)(body: B): B
}
object Using {
def resource[A, B](value: A)(use: A => B): B
def apply[A, B](value: A)(use: A => B): Try[B]
}
type Array[A] = \`$Array\`[A]
def Array[A](all: A*): Array[A]

extension [A](array: Array[A]) {
${container("Array")}
${ELEMENTS}
def apply(at: Int): A
}
extension [A](all: java.lang.Iterable[A]) def asScala: Seq[A]
extension [A](all: Iterable[Iterable[A]]) def flatten: Seq[A]
extension [K, V](all: Iterable[(K, V)]) def toMap: Map[K, V]
extension (text: String) {
${declarations({ "def #(any: Any*): String": "stripMargin stripPrefix stripSuffix take drop takeRight dropRight capitalize", "def #: Int": "toInt" })}
}
extension (start: Int) {
${declarations({ "def #(end: Int): Seq[Int]": "to until" })}
}
`;
