import { describe, test } from "vitest";
import { check } from "../support/graph.ts";

/** Two classes with the same methods, so that no call below can be settled by name. */
const TOOLS = `
//- Pen.java
class Pen { void use() {} Cup cup() { return null; } int size() { return 0; } }
//- Cup.java
class Cup { void use() {} Cup cup() { return null; } int size() { return 0; } }
`;

describe("receivers", () => {
  test("locals, arrays, varargs, casts, loops, resources and catches", () =>
    check(`${TOOLS}
//- Main.java
import java.util.*;
class Failure extends Exception { void use() {} }
class Main {
  Cup tool;
  void run(Object any, Pen[][] grid, Map<Pen, Cup> byPen, Pen... pens) {
    tool.use(); // @calls Cup.use
    { Pen tool = null, more[] = null;
      tool.use(); // @calls Pen.use
      more[0].use(); // @calls Pen.use
    }
    tool.use(); // @calls Cup.use
    grid[0][1].use(); // @calls Pen.use
    pens.clone()[0].use(); // @calls Pen.use
    ((Cup) any).use(); // @calls Cup.use
    for (var entry : byPen.entrySet()) entry.getValue().use(); // @calls Cup.use
    try (var pen = pens[0]) { pen.use(); } // @calls Pen.use
    catch (Failure failure) { failure.use(); } // @calls Failure.use
    byPen.size(); // @calls none @unresolved none
  }
}
`));

  test("a pattern's variable is in scope where the match is certain", () =>
    check(`${TOOLS}
//- Main.java
class Main {
  Cup tool;
  void run(Object any) {
    if (any instanceof Pen tool && tool.size() > 0) tool.use(); // @calls Pen.size Pen.use
    else tool.use(); // @calls Cup.use
    var chosen = switch (any) {
      case Pen tool when tool.size() > 0 -> tool.cup(); // @calls Pen.size Pen.cup
      default -> { yield tool.cup(); } // @calls Cup.cup
    };
    chosen.use(); // @calls Cup.use
    if (!(any instanceof Pen tool)) return;
    tool.use(); // @calls Pen.use
  }
}
`));

  test("generics: bases, bounds, wildcards, inference and explicit arguments", () =>
    check(`${TOOLS}
//- Main.java
import java.util.*;
class Box<T> { T item; }
class PenBox extends Box<Pen> {}
class CupBox<C extends Cup> { C item; }
class Main {
  <T> T make(Class<T> type) { return null; }
  <P extends Pen & Comparable<P>> void run(PenBox box, CupBox<?> any, Box<? extends Cup> some, P bounded, Pen[] pens) {
    box.item.use(); // @calls Pen.use
    any.item.use(); // @calls Cup.use
    some.item.use(); // @calls Cup.use
    bounded.use(); // @calls Pen.use
    make(Cup.class).use(); // @calls Main.make Cup.use
    Collections.<Pen>emptyList().get(0).use(); // @calls Pen.use
    new ArrayList<>(Arrays.asList(pens)).get(0).use(); // @calls Pen.use
    List.of(some.item).get(0).use(); // @calls Cup.use
  }
}
`));
});

describe("lambdas", () => {
  test("parameters come from the call, the declaration, the cast or the return type", () =>
    check(`${TOOLS}
//- Main.java
import java.util.*;
import java.util.function.*;
interface Visitor<T> { void visit(T value); boolean equals(Object other); default void skip() {} }
class Main {
  <T> void with(Visitor<T> visitor, T value) {}
  Function<Pen, Consumer<Cup>> run(Map<Pen, Cup> byPen, Pen one) {
    byPen.forEach((pen, cup) -> cup.use()); // @calls Cup.use
    with(pen -> pen.use(), one); // @calls Main.with Pen.use
    Visitor<Cup> visitor = cup -> cup.use(); // @calls Cup.use
    Object any = (Visitor<Pen>) pen -> pen.use(); // @calls Pen.use
    visitor.visit(null); // @calls Visitor.visit
    return pen -> cup -> { pen.size(); cup.use(); }; // @calls Pen.size Cup.use
  }
}
`));

  test("results flow through streams, optionals and futures", () =>
    check(`${TOOLS}
//- Main.java
import java.util.*;
import java.util.concurrent.CompletableFuture;
class Main {
  void run(List<Pen> pens) {
    pens.stream().map(pen -> pen.cup()).forEach(cup -> cup.use()); // @calls Pen.cup Cup.use
    pens.stream().map(Pen::cup).findFirst().get().use(); // @calls Cup.use @uses Pen.cup
    Optional.of(1).map(n -> { return pens.get(n); }).ifPresent(pen -> pen.use()); // @calls Pen.use
    CompletableFuture.supplyAsync(Cup::new).join().use(); // @calls Cup.use @uses Cup
  }
}
`));
});

describe("overloads", () => {
  test("primitives widen before they box, and operators have types", () =>
    check(`
//- Main.java
class Main {
  void put(int a) {}
  void put(long a) {}
  void put(double a) {}
  void put(char a) {}
  void put(String a) {}
  void put(Integer a) {}
  void put(Object a) {}
  long total;
  String name;
  void run(short small, Integer boxed, Long wide) {
    put(small); // @calls Main.put:2
    put(1L); // @calls Main.put:3
    put(1f); // @calls Main.put:4
    put(name.charAt(0)); // @calls Main.put:5
    put('a' + 1); // @calls Main.put:2
    put(total * 2); // @calls Main.put:3
    put(name + 1); // @calls Main.put:6
    put(boxed); // @calls Main.put:7
    put(wide); // @calls Main.put:8
    put(small > 1); // @calls Main.put:8
  }
}
`));

  test("the most specific class wins, inherited overloads join in, and varargs come last", () =>
    check(`
//- Main.java
import java.io.*;
class Base { void load(InputStream in) {} }
class Main extends Base {
  void load(File file) {}
  void load(byte[] bytes) {}
  void load(char[] chars) {}
  void load(CharSequence text) {}
  void load(String... parts) {}
  void run(FileInputStream in, File file, String text) {
    load(in); // @calls Base.load
    load(file.getParentFile()); // @calls Main.load:4
    load(text.getBytes()); // @calls Main.load:5
    load(new char[1]); // @calls Main.load:6
    load(text); // @calls Main.load:7
    load(text, text); // @calls Main.load:8
    load(text.split(",")); // @calls Main.load:8
  }
}
`));
});
