import { describe, expect, test } from "vitest";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

/** Two types with the same method, so that only the receiver's type can pick one. */
const PETS = `
//- pets.go
package p
type Cat struct{ Friend *Dog }
func (c *Cat) Speak() {}
type Dog struct{}
func (d Dog) Speak() {}
func pair() (*Cat, Dog, error) { return nil, Dog{}, nil }
`;

describe("receivers", () => {
  test("locals take their types from results, literals and built-in functions", () =>
    check(`${PETS}
//- main.go
package p
func run(cats []*Cat, byName map[string]Dog, line chan *Cat, rest ...Dog) (named *Cat) {
	c, d, _ := pair()
	c.Speak() // @calls Cat.Speak
	d.Speak() // @calls Dog.Speak
	c.Friend.Speak() // @calls Dog.Speak
	(&Cat{}).Speak() // @calls Cat.Speak
	new(Dog).Speak() // @calls Dog.Speak
	make([]Cat, 1)[0].Speak() // @calls Cat.Speak
	append(cats, nil)[1:][0].Speak() // @calls Cat.Speak
	if found, ok := byName["a"]; ok { found.Speak() } // @calls Dog.Speak
	(<-line).Speak() // @calls Cat.Speak
	rest[0].Speak() // @calls Dog.Speak
	named.Speak() // @calls Cat.Speak
	select {
	case got := <-line: got.Speak() // @calls Cat.Speak
	}
	return
}
`));

  test("a scope hides a name, and := in the same scope keeps its type", () =>
    check(`${PETS}
//- main.go
package p
type Speaker interface{ Speak() }
func run(s Speaker, pair func()) {
	s, n := Dog{}, 1
	s.Speak() // @calls Speaker.Speak
	{
		s := &Cat{}
		s.Speak() // @calls Cat.Speak
	}
	s.Speak() // @calls Speaker.Speak
	pair() // @calls none
}
`));

  test("range gives keys and elements of containers, named containers and functions", () =>
    check(`${PETS}
//- main.go
package p
import "iter"
type Pack []Dog
type Index map[*Cat]Pack
func each(yield func(*Cat, Dog) bool) {}
func all() iter.Seq[*Cat] { return nil }
func run(index Index, line <-chan Dog) {
	for cat, pack := range index {
		cat.Speak() // @calls Cat.Speak
		for _, dog := range pack { dog.Speak() } // @calls Dog.Speak
	}
	for dog := range line { dog.Speak() } // @calls Dog.Speak
	for cat, dog := range each {
		cat.Speak() // @calls Cat.Speak
		dog.Speak() // @calls Dog.Speak
	}
	for cat := range all() {
		cat.Speak() // @calls Cat.Speak
	}
}
`));

  test("assertions and type switches narrow", () =>
    check(`${PETS}
//- main.go
package p
type Speaker interface{ Speak() }
func run(s Speaker) {
	if dog, ok := s.(Dog); ok { dog.Speak() } // @calls Dog.Speak
	switch v := s.(type) {
	case *Cat: v.Speak() // @calls Cat.Speak
	case Dog, *Dog: v.Speak() // @calls Speaker.Speak
	default: v.Speak() // @calls Speaker.Speak
	}
}
`));

  test("constants repeat the type above, and operators keep the typed operand's", () =>
    check(`
//- main.go
package p
type Mode int
func (m Mode) String() string { return "" }
type Other int
func (o Other) String() string { return "" }
const (
	Read Mode = 1 << iota
	Write
	scale = 2
)
func run() {
	Write.String() // @calls Mode.String
	(scale * Read | 1).String() // @calls Mode.String
}
`));

  test("a value from outside the project gives no edge", () =>
    check(`${PETS}
//- main.go
package p
import "example.org/zoo"
type Cage struct{ zoo.Base }
func (c Cage) Error() string { return "" }
func run(c Cage, err error) {
	animal, other := zoo.Pair()
	animal.Speak() // @calls none
	other.All[0].Speak() // @calls none
	for _, one := range animal { one.Speak() } // @calls none
	c.Speak() // @calls none
	err.Error() // @calls none
}
`));

  test("anonymous structs, local types and closures carry types", () =>
    check(`${PETS}
//- main.go
package p
type Maker func() *Cat
func run(maker Maker, makers map[string]func() Dog, key string) {
	for _, row := range []struct{ pet Dog }{{}} { row.pet.Speak() } // @calls Dog.Speak
	type local struct{ *Cat }
	local{}.Speak() // @calls Cat.Speak
	get := func() Dog { return Dog{} }
	get().Speak() // @calls Dog.Speak
	maker().Speak() // @calls Cat.Speak
	makers[key]().Speak() // @calls Dog.Speak
}
`));
});

describe("embedding and interfaces", () => {
  test("the shallowest promoted method wins, and an embedded type is a field", () =>
    check(`${PETS}
//- main.go
package p
type Basket struct{ Cat }
type Home struct {
	Basket // @inherits Basket
	*Dog // @inherits Dog
}
func run(h Home) {
	h.Speak() // @calls Dog.Speak
	h.Cat.Speak() // @calls Cat.Speak
}
`));

  test("a defined type has the fields of its origin but not the methods, and an alias has both", () =>
    check(`${PETS}
//- main.go
package p
type Loud struct{ Cat }
func (Loud) Speak() {}
type Plain Loud
type Same = Loud
func run(p Plain, s Same) {
	p.Friend.Speak() // @calls Dog.Speak
	p.Speak() // @calls Cat.Speak
	s.Speak() // @calls Loud.Speak
}
`));

  test("a type implements the interfaces whose methods it has, with the same types", async () => {
    const { edges } = await graphOf(`
//- go.mod
module m
//- store/store.go
package store
import "io"
type Key string
type Getter interface{ Get(k Key, into ...byte) (n int, err error) }
type Store interface { Getter; io.Closer }
//- disk/disk.go
package disk
import "m/store"
type Disk struct{}
func (d *Disk) Get(store.Key, ...uint8) (int, error) { return 0, nil }
type Closing struct{ Disk }
func (Closing) Close() error { return nil }
type Copy Disk
type OtherResult struct{ Disk }
func (OtherResult) Get(store.Key, ...byte) int { return 0 }
`);
    const implementations = edges.filter(({ type }) => type === "IMPLEMENTS");
    expect(implementations.map(({ from, to }) => `${from.name}:${from.line} ${to.name}:${to.line}`).sort()).toEqual([
      "Closing:5 Getter:4",
      "Closing:5 Store:5",
      "Disk:3 Getter:4",
      "Get:4 Get:4",
    ]);
  });
});

test("a namesake type, a nearer field or an ambiguous method satisfies no interface", () =>
  check(`
//- go.mod
module m
//- a/a.go
package a
type File struct{}
type Opener interface{ Open() *File }
type Disk struct{} // @implements Opener
func (Disk) Open() *File { return nil }
type Tape struct{ open bool }
func (Tape) Open() *File { return nil }
type Hidden struct { Disk; Open bool } // @implements none
type Both struct { Disk; Tape } // @implements none
//- b/b.go
package b
type File struct{}
type Web struct{} // @implements none
func (Web) Open() *File { return nil }
`));

test("type arguments decide whether generic methods satisfy an interface", () =>
  check(`
//- a.go
package a
type User struct{}
type Order struct{}
type Repo[T any] interface { Get(id int) T; Put([]T) }
type Users interface{ Get(id int) User }
type Table[Row any] struct{} // @implements Repo
func (Table[R]) Get(id int) (row R) { return }
func (Table[R]) Put([]R) {}
type UserTable struct{ Table[User] } // @implements Repo Users Users.Get
type OrderTable struct{ Table[Order] } // @implements Repo
type Names interface{ Get(id int) string }
type Counts struct{ Table[int] } // @implements Repo
type Mixed struct{} // @implements none
func (Mixed) Get(id int) Order { return Order{} }
func (Mixed) Put([]User) {}
`));

test("an unexported method satisfies only its own package's interface", () =>
  check(`
//- a/a.go
package a
type Sealed interface{ seal() }
type Inside struct{} // @implements Sealed
func (Inside) seal() {}
//- b/b.go
package b
type Outside struct{} // @implements none
func (Outside) seal() {}
`));

describe("generics", () => {
  test("type arguments flow through functions, methods and constraints", () =>
    check(`${PETS}
//- main.go
package p
type Speaker interface{ Speak() }
type Box[T Speaker] struct{ item T }
func (b *Box[U]) Get() U {
	b.item.Speak() // @calls Speaker.Speak
	return b.item
}
func Zero[T any]() (zero T) { return }
func Convert[A, B any](a A, f func(A) B) B { return f(a) }
func Head[S ~[]E, E any](s S) E { return s[0] }
func run(box Box[Dog], cats []*Cat) {
	box.Get().Speak() // @calls Box.Get Dog.Speak
	Zero[Dog]().Speak() // @calls Zero Dog.Speak
	Zero[*Cat]().Speak() // @calls Zero Cat.Speak
	Head[[]*Cat](cats) // @calls Head
	Head(cats).Speak() // @calls Head Cat.Speak
	Convert(1, func(int) Dog { return Dog{} }).Speak() // @calls Convert Dog.Speak
	Convert[int, Dog](1, nil).Speak() // @calls Convert Dog.Speak
}
`));

  test("project types survive the standard library's generics", () =>
    check(`${PETS}
//- main.go
package p
import ("maps"; "slices"; "sync/atomic")
func run(dogs map[string]Dog, current *atomic.Pointer[Cat]) {
	slices.Collect(maps.Values(dogs))[0].Speak() // @calls Dog.Speak
	current.Load().Speak() // @calls Cat.Speak
}
`));
});

describe("kinds of reference", () => {
  test("a conversion and a literal use a type and call nothing", () =>
    check(`${PETS}
//- main.go
package p
func run(x any) {
	_ = Dog(x) // @calls none @types Dog
	_ = Cat{} // @calls none @types Cat
	(*Cat)(x).Speak() // @calls Cat.Speak
}
`));

  test("go spawns, defer calls, and a function as a value is used", () =>
    check(`${PETS}
//- main.go
package p
type Hooks struct{ pair, run func() }
func run(c *Cat, take func(any)) {
	go c.Speak() // @awaits Cat.Speak
	defer c.Speak() // @calls Cat.Speak
	go func() { pair() }() // @calls pair
	take(c.Speak) // @uses Cat.Speak
	take(Dog.Speak) // @uses Dog.Speak
	take(Hooks{pair: nil, run: pair}) // @uses pair
	take(Hooks{pair: nil}) // @uses none
	(*Cat).Speak(c) // @calls Cat.Speak
}
`));

  test("a package's own function hides a built-in one", () =>
    check(`
//- a.go
package p
func min(a, b int) int { return a }
//- b.go
package p
func run() {
	min(1, 2) // @calls min
	max(1, 2) // @calls none
}
`));

  test("new takes a value as well as a type", async () => {
    const fixture = `${PETS}
//- main.go
package p
func adopt(age int) Dog { return Dog{} }
func run() {
	new(adopt(1 + 2)).Speak() // @calls adopt Dog.Speak
	new(Cat).Speak() // @calls Cat.Speak
	make([]Dog, *new(3))[0].Speak() // @calls Dog.Speak
}
`;
    await check(fixture);
    expect((await graphOf(fixture)).problems).toEqual([]);
  });

  test("long chains of calls, operators and branches are read to their end", () =>
    check(`${PETS}
//- main.go
package p
func run(ok bool) {
	outside${".next()".repeat(5000)}.last(pair()) // @calls pair
	_ = ${"1 + ".repeat(5000)}len(pair()) // @calls pair
	if pet := new(Cat); ok {}${" else if ok {}".repeat(5000)} else if pet := pet.Friend; ok { pet.Speak() } // @calls Dog.Speak
}
`));

  test("code after a syntax error is still read", () =>
    check(`${PETS}
//- main.go
package p
func broken() { x := ) }
func run(c Cat) { c.Speak() } // @calls Cat.Speak
`));
});

test("nodes carry their signature, doc, visibility and complexity", async () => {
  const symbols = await symbolsOf(`
//- main.go
package p

// Ring holds items.
type Ring[T any] struct{ items []T }

type (
	// id names a ring.
	id = string
)

// Put adds one.
//
//go:noinline
func (r *Ring[T]) Put(item T) (ok bool) {
	for range r.items {
		if ok && r != nil {
		}
	}
	switch {
	case ok:
	default:
	}
	return
}

var now = func() int { return 0 }

func init() {}
func init() {}
`);
  const named = (name) => symbols.filter((symbol) => symbol.name === name);
  expect(named("Ring")).toMatchObject([
    { label: "CodeClass", signature: "type Ring[T any] struct", doc: "Ring holds items." },
  ]);
  expect(named("id")).toMatchObject([
    { label: "CodeType", signature: "type id = string", doc: "id names a ring.", exported: false },
  ]);
  expect(named("Put")).toMatchObject([
    {
      label: "CodeMethod",
      qualifiedName: "Ring.Put",
      signature: "func (r *Ring[T]) Put(item T) (ok bool)",
      returnType: "(ok bool)",
      doc: "Put adds one.",
      exported: true,
      complexity: 5,
    },
  ]);
  expect(named("now")).toMatchObject([{ label: "CodeFunction", signature: "var now = func() int" }]);
  expect(named("init")).toHaveLength(2);
});
