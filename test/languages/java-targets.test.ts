import { test } from "vitest";
import { check } from "../support/graph.ts";

test("a generic call takes its types from where it stands", () =>
  check(`
//- Main.java
import java.util.*;
import java.util.stream.Collectors;
class Pen { int size() { return 0; } Cup cup() { return null; } }
class Cup { int size() { return 0; } Cup cup() { return null; } }
class Main {
  void run(List<Pen> pens) {
    pens.sort(Comparator.comparing(pen -> pen.size())); // @calls Pen.size
    Comparator<Cup> order = Comparator.comparingInt(cup -> cup.size()); // @calls Cup.size
    pens.stream().collect(Collectors.toList()).get(0).size(); // @calls Pen.size
    var byCup = pens.stream().collect(Collectors.groupingBy(pen -> pen.cup())); // @calls Pen.cup
    byCup.forEach((cup, group) -> { cup.cup(); group.get(0).size(); }); // @calls Cup.cup Pen.size
  }
}
`));

test("a function's parameters and result pick the overload, in both directions", () =>
  check(`
//- Main.java
import java.util.*;
import java.util.function.*;
class Pen { void use() {} }
class Cup { void use() {} }
class Main {
  void each(Consumer<Pen> action) {}
  void each(BiConsumer<Cup, Pen> action) {}
  void later(Runnable task) {}
  void later(Supplier<Pen> task) {}
  static void keep(Pen pen) {}
  static void keep(Cup cup) {}
  void run(List<Cup> cups) {
    each((cup, pen) -> cup.use()); // @calls Main.each:7 Cup.use
    later(() -> { return new Pen(); }); // @calls Main.later:9 Pen
    later(() -> {}); // @calls Main.later:8
    cups.forEach(Main::keep); // @uses Main.keep:11
    later(() -> { return null; }); // @calls Main.later:9
  }
}
`));

test("outside types, array elements, null and type parameters tell overloads apart", () =>
  check(`
//- Main.java
import org.w3c.dom.*;
class Main {
  void put(int value) {}
  void put(Document value) {}
  void put(Node value) {}
  void put(String[] value) {}
  void put(Main[] value) {}
  void put(Object value) {}
  void fail(int code) {}
  void fail(String text) {}
  void fail(Throwable cause) {}
  void pad(int width) {}
  void pad(String text) {}
  <T> void run(Node node, Main[] all, T any, DOMException error) {
    put(node); // @calls Main.put:5
    put(all); // @calls Main.put:7
    put(any); // @calls Main.put:8
    fail(error); // @calls Main.fail:11
    pad(null); // @calls Main.pad:13
  }
}
`));

test("a call with another count of arguments goes to an overload from outside", () =>
  check(`
//- Main.java
class Main extends java.text.Format {
  String format(Object value, StringBuffer into) { return format(value); } // @calls none
  String toString(int width) { return toString(); } // @calls none
}
`));

test("overriding compares substituted types, and passes over private methods", () =>
  check(`
//- Main.java
class Cell<T> {
  void set(T value) {}
  <A> void write(A into) {}
  private void check() {}
}
class Count extends Cell<Integer> {
  void set(Integer value) {} // @implements Cell.set
  void set(int value) {} // @implements none
  void write(String text) {} // @implements none
  void check() {} // @implements none
}
`));

test("of two modules with the same class, an import means the nearer", () =>
  check(`
//- android/src/util/Text.java
package util;
public class Text { public static void pad() {} }
//- desktop/src/util/Text.java
package util;
public class Text { public static void pad() {} }
//- desktop/src/app/Main.java
package app;
import util.Text; // @imports desktop/src/util/Text.java
class Main { void run() { Text.pad(); } } // @calls desktop/src/util/Text.java::Text.pad
`));

test("an overload that needs no varargs wins, even by a looser type", () =>
  check(`
//- Main.java
class Main {
  void log(Object message) {}
  void log(String format, Object... values) {}
  void all(Object one) {}
  void all(Object... many) {}
  void run(String[] names) {
    log("plain"); // @calls Main.log:2
    all(names); // @calls Main.all:5
  }
}
`));

test("long argument lists and builder chains keep their types", () =>
  check(`
//- Main.java
class Pen { void use() {} }
class Cup { void use() {} }
interface Action { void on(Pen pen); }
class Main {
  static Action idle() { return null; }
  Main all(Action... actions) { return this; }
  Cup done() { return null; }
  void run() {
    all(${"idle(), ".repeat(3000)} pen -> pen.use()); // @calls Main.all Main.idle Pen.use
    all()${".all(idle())".repeat(50)}.done().use(); // @calls Main.all Main.idle Main.done Cup.use
  }
}
`));

test("a reference to a generic method gives what its arguments say", () =>
  check(`
//- Main.java
import java.util.*;
class Pen { void use() {} }
class Cup { void use() {} }
class Main {
  void run(Map<Cup, List<Optional<Pen>>> all) {
    all.entrySet().stream().map(Map.Entry::getValue).flatMap(List::stream).map(Optional::get)
      .map(Objects::requireNonNull).forEach(pen -> pen.use()); // @calls Pen.use
  }
}
`));

test("a class fits the outside type that it extends, and an unbounded parameter fits only Object", () =>
  check(`
//- Main.java
import org.xml.sax.Locator;
abstract class Main implements Locator {
  void put(Object any) {}
  void put(Locator where) {}
  void log(String text, Throwable cause) {}
  void log(String text, Object... values) {}
  <T> void run(T value) {
    put(this); // @calls Main.put:4
    log("", value); // @calls Main.log:6
  }
}
abstract class Leaf extends Main {
  void add(Locator where) {}
  void add(Main parent) {}
  void grow() { add(this); } // @calls Leaf.add:14
}
`));
