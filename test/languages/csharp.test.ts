import { describe, expect, test } from "vitest";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

/** Two classes with the same methods, so that no call below can be settled by name. */
const TOOLS = `
//- Tools.cs
public class Pen { public void Use() {} public Cup Cup() => null; public int Size() => 0; }
public class Cup { public void Use() {} public Pen Pen() => null; public int Size() => 0; }
`;

describe("names", () => {
  test("namespaces nest, and using comes in all its forms", () =>
    check(`
//- a.cs
namespace Shop { public class Till { public static void Open() {} } namespace Back.Room { public class Safe { public static void Lock() {} } } }
//- b.cs
namespace Bank;
public class Till { public static void Open() {} }
public class Safe { public static void Lock() {} }
public class Rates { public static void Update() {} }
//- c.cs
namespace Post { public class Stamp { public static void Lick() {} } public class Box<T> { public T Take() => default; } }
//- d.cs
using Shop; // @imports a.cs
using Post; // @imports none
class Owner { Till till; }
//- usings.cs
global using Post;
global using Vault = Bank.Safe;
//- main.cs
using Bank;
using static Bank.Rates;
using Room = Shop.Back.Room;
using Tills = Post.Box<Bank.Safe>;
namespace Shop.Front.Desk;
class Clerk {
  void Work(Tills tills, Back.Room.Safe safe) { // @types Shop.Back.Room.Safe
    Till.Open(); // @calls Shop.Till.Open
    Safe.Lock(); // @calls Bank.Safe.Lock
    Back.Room.Safe.Lock(); // @calls Shop.Back.Room.Safe.Lock
    global::Bank.Till.Open(); // @calls Bank.Till.Open
    Room.Safe.Lock(); // @calls Shop.Back.Room.Safe.Lock
    Update(); // @calls Bank.Rates.Update
    Stamp.Lick(); // @calls Post.Stamp.Lick
    Vault.Lock(); // @calls Bank.Safe.Lock
    tills.Take().Lock(); // @calls Post.Box.Take Bank.Safe.Lock
    System.IO.File.Open("a"); // @calls none @unresolved none
  }
}
`));

  test("types of one name differ by their count of type parameters", () =>
    check(`${TOOLS}
//- Box.cs
class Box { public Cup Take() => null; }
class Box<T> { public T Take() => default; public static Box<T> Empty() => null; }
//- Main.cs
class Main {
  void Run(Box plain, Box<Pen> pens) {
    plain.Take().Use(); // @calls Box.Take:1 Cup.Use
    pens.Take().Use(); // @calls Box.Take:2 Pen.Use
    Box<Cup>.Empty().Take().Use(); // @calls Box.Empty Box.Take:2 Cup.Use
  }
}
`));

  test("the parts of a partial class share members, bases, constructors and type parameters", () =>
    check(`${TOOLS}
//- One.cs
class Base { protected virtual void Start() {} }
partial class Van<T> : Base { T load; public Van(int wheels) {} }
//- Two.cs
partial class Van<T> {
  protected override void Start() { // @implements Base.Start
    base.Start(); // @calls Base.Start
  }
  public T Load() => load;
}
//- Main.cs
class Main { void Run() => new Van<Pen>(4).Load().Use(); } // @calls Van.Van Van.Load Pen.Use
`));

  test("top-level statements and local functions", () =>
    check(`${TOOLS}
//- Program.cs
var pen = Make(); // @calls Make
pen.Use(); // @calls Pen.Use
Pen Make() => new(); // @calls Pen
class Other {
  Cup pen;
  void Inner() {}
  void Run() {
    pen.Use(); // @calls Cup.Use
    Inner(); // @calls Other.Run.Inner
    void Inner() {}
  }
}
`));
});

describe("calls", () => {
  test("an extension method needs its namespace, a fitting receiver, and no own method", () =>
    check(`${TOOLS}
//- Extensions.cs
namespace Seen { static class More {
  public static Cup Fill(this Cup cup) => cup;
  public static Pen Fill(this Pen pen) => pen;
  public static void Use(this Pen pen) {}
  public static void Use(this Pen pen, int times) {}
  public static T Tap<T>(this T value, Action<T> action) => value;
  public static void AddPens(this IServiceCollection services) {}
  extension(Cup cup) { public Pen Stir() => cup.Pen(); }
} }
namespace Unseen { static class More { public static void Wash(this Pen pen) {} } }
//- Main.cs
using Seen;
class Main {
  void Run(Pen pen, Cup cup, IServiceCollection services, Stream stream) {
    pen.Fill().Use(); // @calls Seen.More.Fill:3 Pen.Use
    More.Fill(cup); // @calls Seen.More.Fill:2
    pen.Use(2); // @calls Seen.More.Use:5
    cup.Tap(each => each.Size()).Use(); // @calls Seen.More.Tap Cup.Size Cup.Use
    services.AddPens(); // @calls Seen.More.AddPens
    cup.Stir().Use(); // @calls Seen.More.Stir Pen.Use
    stream.Fill(); // @calls none
    pen.Wash(); // @calls none
  }
}
`));

  test("overloads, with optional, named, params and type arguments", () =>
    check(`${TOOLS}
//- Main.cs
class Main {
  void Put(Pen pen, int count = 1) {}
  void Put(Pen pen) {}
  void Put(Cup cup, string label = "", bool wet = false) {}
  void Put(params long[] sizes) {}
  void Put<T>(Pen pen) {}
  void Put(List<Pen> pens) {}
  void Put(List<Cup> cups) {}
  void Put(Func<Pen, bool> test) {}
  void Put(Func<Pen, Task<bool>> test) {}
  void Put(Action<Cup, Pen> both) {}
  void Run(Pen pen, Cup cup, List<Cup> cups) {
    Put(pen); // @calls Main.Put:3
    Put(pen, 2); // @calls Main.Put:2
    Put(wet: true, cup: cup); // @calls Main.Put:4
    Put(1, 2, 3); // @calls Main.Put:5
    Put<int>(pen); // @calls Main.Put:6
    Put(cups); // @calls Main.Put:8
    Put(async each => true); // @calls Main.Put:10
    Put((a, b) => a.Use()); // @calls Main.Put:11 Cup.Use
  }
}
`));

  test("constructors: primary, chained and target-typed", () =>
    check(`${TOOLS}
//- Main.cs
record Kit(Pen Pen, Cup Cup);
class Base { public Base(Pen pen) {} }
class Desk(Cup cup) : Base(cup.Pen()) { // @calls Base Cup.Pen
  public Desk() : this(new Cup()) {} // @calls Desk Cup
  public Kit Kit { get; set; } = new(null, new()); // @calls Kit Cup
  void Run() {
    cup.Use(); // @calls Cup.Use
    var (a, b) = Kit with { Pen = new() }; // @calls Pen
    b.Use(); // @calls Cup.Use
    Kit.Pen.Use(); // @calls Pen.Use
    List<Pen> pens = [new()]; // @calls Pen
  }
}
`));

  test("a collection initialiser calls Add, which types its lambdas", () =>
    check(`${TOOLS}
//- Main.cs
class Rules<T> { public void Add(Action<T> rule) {} }
class Main {
  object rules = new Rules<Cup> { cup => cup.Use() }; // @calls Rules Rules.Add Cup.Use
  Dictionary<string, Pen> pens = new() { { "a", new() } }; // @calls Pen
  Cup[] cups = { new() }; // @calls Cup
}
`));

  test("interfaces, explicit implementations and hiding", () =>
    check(`
//- Main.cs
interface IRun { void Go(); int Speed { get; } IRun Next { get; } }
class Base { public void Stop() {} }
class Car : Base, IRun { // @inherits Base @implements IRun
  void IRun.Go() => Go(); // @implements IRun.Go @calls Car.Go:5
  public void Go() {}
  public new void Stop() {} // @implements none
  public int Speed => 1; // @implements IRun.Speed
  void Drive(IRun other) => other.Go(); // @calls IRun.Go
  public Car Next { get; }
  IRun IRun.Next => Next;
  void Follow() => Next.Go(); // @calls Car.Go:5
}
`));
});

describe("values", () => {
  test("properties, indexers, collections, tuples, null conditions and await", () =>
    check(`${TOOLS}
//- Main.cs
class Main {
  Pen Best => null;
  Cup this[int i] { get => null; set { value.Use(); } } // @calls Cup.Use
  async Task<Cup> Load() => new(); // @calls Cup
  async Task Run(Dictionary<string, Pen> byName, Cup[] cups, (Pen pen, Cup) pair, IAsyncEnumerable<Pen> later) {
    Best?.Cup()!.Use(); // @uses Main.Best @calls Pen.Cup Cup.Use
    this[0].Use(); // @calls Cup.Use
    byName["a"].Use(); // @calls Pen.Use
    cups?[0].Use(); // @calls Cup.Use
    if (byName.TryGetValue("a", out var found)) found.Use(); // @calls Pen.Use
    foreach (var (name, pen) in byName) pen.Use(); // @calls Pen.Use
    await foreach (var pen in later) pen.Use(); // @calls Pen.Use
    pair.pen.Use(); pair.Item2.Size(); // @calls Pen.Use Cup.Size
    (await Load().ConfigureAwait(false)).Use(); // @awaits Main.Load @calls Main.Load Cup.Use
  }
}
`));

  test("a service has the type that was asked for", () =>
    check(`${TOOLS}
//- Program.cs
using var scope = WebApplication.Create().Services.CreateScope();
scope.ServiceProvider.GetRequiredService<Cup>().Use(); // @calls Cup.Use
scope.Use(); // @calls none
`));

  test("patterns", () =>
    check(`${TOOLS}
//- Main.cs
record Kit(Pen Pen, Cup Cup);
class Main {
  void Run(object any, Pen[] pens) {
    if (any is not Pen pen) return;
    pen.Use(); // @calls Pen.Use
    if (any is Kit { Cup: var cup }) cup.Use(); // @calls Cup.Use
    if (any is Kit(var left, _)) left.Use(); // @calls Pen.Use
    if (pens is [var head, ..]) head.Use(); // @calls Pen.Use
    switch (any) { case Cup full when full.Size() > 0: full.Use(); break; } // @calls Cup.Size Cup.Use
    (any switch { Pen p => p.Cup(), _ => null }).Use(); // @calls Pen.Cup Cup.Use
    (any as Cup).Use(); // @calls Cup.Use
  }
}
`));

  test("lambdas, delegates and LINQ", () =>
    check(`${TOOLS}
//- Main.cs
delegate Cup Pour(Pen pen);
class Main {
  bool IsFull(Cup cup) => true;
  void Run(List<Pen> pens, Func<Pen> make) {
    Pour pour = pen => pen.Cup(); // @calls Pen.Cup
    pour(null).Use(); // @calls Cup.Use
    make?.Invoke().Use(); // @calls Pen.Use
    pens.Select(pen => pen.Cup()).Where(IsFull).First().Use(); // @calls Pen.Cup Cup.Use @uses Main.IsFull
    pens.GroupBy(pen => pen.Cup()).Select(g => new { g.Key, All = g }).ToList()[0].Key.Use(); // @calls Pen.Cup Cup.Use
    var cups = from pen in pens let cup = pen.Cup() where cup.Size() > 0 select cup; // @calls Pen.Cup Cup.Size
    foreach (var cup in cups) cup.Use(); // @calls Cup.Use
  }
}
`));
});

describe("declarations", () => {
  test("attributes are found with or without their suffix", () =>
    check(`
//- Main.cs
class AuditAttribute : Attribute {}
class Audit {}
class Marker : Attribute {}
[Audit("a", Level = 1), Marker] // @decorators AuditAttribute Marker
class Main {}
`));

  test("every branch of #if is read, unless they do not parse in a row", async () => {
    const { edges, problems } = await graphOf(`
//- Both.cs
class Both { void A() {} void B() {} void C() {} void Run() {
#if FAST
  A();
#elif false
  C(); it's no code
#else
  B();
#endif
} }
//- Split.cs
class Split { void D() {}
#if FAST
  void Run(int a) {
#else
  void Run(long a) {
#endif
  D(); } }
`);
    const called = edges.filter(({ type }) => type === "CALLS").map(({ to }) => to.name);
    expect(called.sort()).toEqual(["A", "B", "D"]);
    expect(JSON.stringify(problems)).toMatch(/Split\.cs.*only first branches/);
  });

  test("a symbol has its signature, plain doc, attributes and complexity", async () => {
    const symbols = await symbolsOf(`
//- Till.cs
public class Till {
  /// <summary>Adds to a <see cref="Till"/>, if a &lt; b.</summary>
  /// <param name="a">The sum.</param>
  [Obsolete("old")]
  public int Add(int a, int b) => a < b && a > 0 ? a : b;
  void Hidden() {}
}
`);
    expect(symbols.find(({ name }) => name === "Add")).toMatchObject({
      line: 5,
      signature: "public int Add(int a, int b)",
      doc: "Adds to a Till, if a < b.\na: The sum.",
      returnType: "int",
      decorators: ['Obsolete("old")'],
      complexity: 3,
      exported: true,
    });
    expect(symbols.find(({ name }) => name === "Hidden").exported).toBe(false);
  });

  test("code after a syntax error is still read", () =>
    check(`${TOOLS}
//- Main.cs
class Main {
  void Broken(Pen pen) { var x = ; pen. }
  void Run(Cup cup) { cup.Use(); } // @calls Cup.Use
}
`));
});
