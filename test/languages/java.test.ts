import { describe, expect, test } from "vitest";
import { PRELUDE } from "../../src/languages/java/prelude.ts";
import { loadGrammar } from "../../src/languages/syntax/tree-sitter.ts";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

describe("packages and imports", () => {
  test("a package spans folders, and a single import beats it, which beats an import on demand", () =>
    check(`
//- main/shop/Cart.java
package shop;
public class Cart { public static void open() {} }
//- main/shop/Till.java
package shop;
public class Till { public static void open() {} }
//- main/depot/Cart.java
package depot;
public class Cart { public static void open() {} }
//- main/depot/Crate.java
package depot;
public class Crate { public static void open() {} }
//- main/depot/Unused.java
package depot;
public class Unused {}
//- main/bank/Till.java
package bank;
public class Till { public static void open() {} }
//- elsewhere/Main.java
package shop;
import bank.Till; // @imports main/bank/Till.java
import depot.*; // @imports main/depot/Crate.java
class Main {
  void run() {
    Till.open(); // @calls main/bank/Till.java::Till.open
    Crate.open(); // @calls Crate.open
    depot.Cart.open(); // @calls main/depot/Cart.java::Cart.open
    new depot.Cart(); // @calls main/depot/Cart.java::Cart
  }
}
//- elsewhere/Other.java
package shop;
import depot.*;
class Other {
  void run() { Cart.open(); } // @calls main/shop/Cart.java::Cart.open
}
`));

  test("an import from outside hides a namesake in the package, and a project type hides a standard one", () =>
    check(`
//- app/Document.java
package app;
class Document { void normalize() {} }
//- app/List.java
package app;
class List { int size() { return 0; } }
//- app/Outside.java
package app;
import org.w3c.dom.Document; // @imports none
import java.util.List;
class Outside {
  void run(Document document, List<app.Document> all) {
    document.normalize(); // @calls none
    all.size(); // @calls none
    all.get(0).normalize(); // @calls Document.normalize
  }
}
//- app/Inside.java
package app;
import java.util.*;
class Inside {
  void run(List own) { own.size(); } // @calls List.size
}
`));

  test("static imports bring in methods, fields and types, and a method of the class hides them", () =>
    check(`
//- util/Text.java
package util;
public class Text {
  public static final Text EMPTY = null;
  public static void pad() {}
  public static void trim() {}
  public void show() {}
  public static class Span { public void grow() {} }
}
//- util/Maths.java
package util;
public class Maths { public static void clamp() {} public static void pad() {} }
//- Main.java
import static util.Text.pad; // @imports util/Text.java
import static util.Text.trim;
import static util.Text.EMPTY;
import static util.Maths.*; // @imports util/Maths.java
import util.Text.Span;
class Main {
  void trim() {}
  void run(Span span) {
    pad(); // @calls Text.pad
    clamp(); // @calls Maths.clamp
    trim(); // @calls Main.trim
    EMPTY.show(); // @calls Text.show
    span.grow(); // @calls Text.Span.grow
  }
}
`));

  test("a field, a method and a type may share a name, and a constant is no package", () =>
    check(`
//- Main.java
class item { void use() {} }
class Config { final item DEFAULT = null; }
class Main {
  item item;
  Config config;
  Config item() { return null; }
  void run() {
    item.use(); // @calls item.use
    item().DEFAULT.use(); // @calls Main.item item.use
    config.DEFAULT.use(); // @calls item.use
    new item(); // @calls item
  }
}
`));
});

describe("classes", () => {
  test("constructors, this(...), super(...) and super methods", () =>
    check(`
//- Main.java
class Base {
  Base() {}
  Base(int size) {}
  void draw() {}
}
interface Shiny { default void draw() {} }
class Shape extends Base implements Shiny { // @inherits Base @implements Shiny
  Shape() { this("x"); } // @calls Shape.Shape:9
  Shape(String name) { super(1); } // @calls Base.Base:3
  public void draw() { // @implements Base.draw Shiny.draw
    super.draw(); // @calls Base.draw
    Shiny.super.draw(); // @calls Shiny.draw
    new Shape(); // @calls Shape.Shape:8
  }
}
`));

  test("inner classes see inherited members before those of the classes around them", () =>
    check(`
//- Main.java
class Base { void ping() {} static class Part { void fit() {} } }
class Outer extends Base {
  static class Part { void fit() {} }
  void ping() {}
  void pong() {}
  int size() { return 0; }
  class Inner extends Base {
    void run(Part part) {
      ping(); // @calls Base.ping
      pong(); // @calls Outer.pong
      Outer.this.ping(); // @calls Outer.ping
      Outer.super.ping(); // @calls Base.ping
      part.fit(); // @calls Base.Part.fit
    }
  }
  class Listed extends java.util.ArrayList<String> {
    void run() { size(); } // @calls none
  }
}
class User {
  void run(Outer outer) { outer.new Inner().run(null); } // @calls Outer.Inner Outer.Inner.run
}
`));

  test("a class may pass its own member type to its base", () =>
    check(`
//- app/Holder.java
package app;
class Holder<T> { T held() { return null; } }
//- app/Tree.java
package app;
import app.Tree.Leaf;
class Tree extends Holder<Leaf> { static class Leaf { void fall() {} } }
//- app/Bush.java
package app;
class Bush extends Holder<Bush.Leaf> { static class Leaf { void fall() {} } }
//- app/Main.java
package app;
class Main {
  void run(Tree tree, Bush bush) {
    tree.held().fall(); // @calls Holder.held Tree.Leaf.fall
    bush.held().fall(); // @calls Holder.held Bush.Leaf.fall
  }
}
`));

  test("methods of local and anonymous classes are nodes, override, and see captured variables", () =>
    check(`
//- Main.java
interface Task { void go(); }
class Pen { void use() {} }
class Cup { void use() {} }
class Main {
  static final Task IDLE = new Task() {
    public void go() {} // @implements Task.go
  };
  void run(Pen tool, Pen other) {
    class Step implements Task {
      public void go() { tool.use(); } // @calls Pen.use @implements Task.go
    }
    new Step().go(); // @calls Main.run.Step Main.run.Step.go
    var task = new Task() {
      public void go() { other.use(); extra(); } // @calls Cup.use Main.run.extra @implements Task.go
      void extra() {}
      Cup other;
    };
    task.extra(); // @calls Main.run.extra
    IDLE.go(); // @calls Task.go
  }
}
`));

  test("enums: constructors, constant bodies and implicit methods", () =>
    check(`
//- Main.java
enum State {
  OPEN(1) { // @calls State.State:7
    void step() { log(); } // @calls State.log @implements State.step
  },
  SHUT; // @calls State.State:6
  State() {}
  State(int code) {}
  void step() {}
  void log() {}
}
class Decoy { void step() {} }
class Main {
  void run() {
    State.OPEN.step(); // @calls State.step @uses State
    State.valueOf("OPEN").step(); // @calls State.step
    for (var state : State.values()) state.step(); // @calls State.step
  }
}
`));

  test("records: accessors, compact constructors and patterns", () =>
    check(`
//- Main.java
class Pen { void use() {} }
class Cup { void use() {} }
record Box<T>(T item) {}
record Desk(Pen pen, Box<Cup> box) {
  Desk { pen.use(); } // @calls Pen.use
  public Pen pen() { return pen; }
}
class Main {
  void run(Object any, Cup cup) {
    var desk = new Desk(null, null); // @calls Desk.Desk
    desk.pen(); // @calls Desk.pen
    desk.box().item().use(); // @calls Cup.use
    new Box<>(cup).item().use(); // @calls Box Cup.use
    if (any instanceof Desk(var pen, Box(var inner))) {
      pen.use(); // @calls Pen.use
      inner.use(); // @calls Cup.use
    }
  }
}
`));

  test("annotations decorate, and types in signatures are used", () =>
    check(`
//- Main.java
@interface Audit { Class<?> by() default Object.class; }
class Clerk {}
class Failure extends Exception {}
@Audit // @decorators Audit
class Main {
  @Audit(by = Clerk.class) // @decorators Audit @types Clerk @calls none
  void first() {}
  java.util.List<Clerk[]> second() throws Failure { return null; } // @types Clerk Failure
}
`));

  test("Lombok's accessors and builders carry types", () =>
    check(`
//- Main.java
import lombok.*;
class Pen { void use() {} }
class Cup { void use() {} void build() {} }
@Data @Builder class Desk { Pen pen; }
class Shelf { @Getter Cup cup; }
class Main {
  void run(Shelf shelf) {
    Desk.builder().pen(null).build().getPen().use(); // @calls Pen.use
    val cup = shelf.getCup();
    cup.use(); // @calls Cup.use
  }
}
`));
});

describe("nodes", () => {
  test("symbols have their signature, Javadoc, annotations, visibility and complexity", async () => {
    const symbols = await symbolsOf(`
//- Cart.java
/** Holds items. */
public class Cart {
  /**
   * Adds them up.
   */
  @Deprecated
  public <T> int total(java.util.List<T> items, int... extra) throws Exception {
    for (T item : items) if (item == null || extra.length > 0) return 1;
    return switch (extra[0]) { case 1, 2 -> 3; default -> 4; };
  }
  int total() { return 0; }
  public interface Line { void print(); }
  private enum Kind { A }
}
`);
    const byLine = Object.fromEntries(symbols.map((symbol) => [symbol.line, symbol]));
    expect(byLine[2]).toMatchObject({ label: "CodeClass", signature: "public class Cart", doc: "Holds items." });
    expect(byLine[7]).toMatchObject({
      id: "Cart.java::Cart#total(java.util.List,int...)",
      signature: "public <T> int total(java.util.List<T> items, int... extra) throws Exception",
      doc: "Adds them up.",
      decorators: ["Deprecated"],
      returnType: "int",
      startLine: 6,
      endLine: 10,
      complexity: 5,
      exported: true,
    });
    expect(byLine[11]).toMatchObject({ id: "Cart.java::Cart#total()", exported: false });
    expect(byLine[13]).toMatchObject({ label: "CodeEnum", exported: false });
    expect(symbols.find(({ name }) => name === "print")).toMatchObject({ signature: "void print()", exported: true });
  });

  test("initialisers belong to their class, and lambdas to their method", async () => {
    const { edges } = await graphOf(`
//- Main.java
class Main {
  static int a() { return 0; }
  int field = a();
  static { a(); }
  { a(); }
  void run() { Runnable task = () -> a(); }
}
`);
    const calls = edges.filter(({ type }) => type === "CALLS").map(({ from, line }) => `${from.name}:${line}`);
    expect(calls.sort()).toEqual(["Main:3", "Main:4", "Main:5", "run:6"]);
  });

  test("a file in mid-edit keeps its other methods and calls", () =>
    check(`
//- Main.java
class Main {
  void first() {}
  void broken() { int x = ; first(); } // @calls Main.first
  void last() { first(); } // @calls Main.first
}
`));

  test("chains of thousands of links are read", () =>
    check(`
//- Main.java
class Main {
  Main next() { return this; }
  String word() { return ""; }
  void last() {}
  void run(int n) {
    next()${".next()".repeat(5000)};
    String text = ${'"a" + '.repeat(5000)} word(); // @calls Main.word
    ${"if (n == 1) n++; else ".repeat(5000)} last(); // @calls Main.last
  }
}
`));
});

test("the prelude has no syntax error", async () => {
  const { errorLine } = (await loadGrammar("java"))(PRELUDE);
  expect(errorLine && PRELUDE.split("\n")[errorLine - 1]).toBeUndefined();
});
