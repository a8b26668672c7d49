import { expect, test } from "vitest";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

const PETS = `
//- pets/Pets.kt
package pets
open class Pet { fun feed() {} }
class Cat : Pet() { fun purr(): Cat = this }
class Dog : Pet() { fun bark(): Dog = this }
class Decoy { fun feed() {}; fun purr() {}; fun bark() {} }
`;

test("packages, imports and aliases", () =>
  check(`
//- a/Disk.kt
package disk
fun flush() {}
val size = 1
object Cache { fun drop() {} }
//- b/Net.kt
package net
fun save() {}
fun flush() {}
class Socket
//- Main.kt
package app
import disk.flush as save // @imports a/Disk.kt
import disk.Cache.drop
import net.* // @imports b/Net.kt
fun quit(socket: Socket) { // @types Socket
  save() // @calls a/Disk.kt::flush
  flush() // @calls b/Net.kt::flush
  disk.flush() // @calls a/Disk.kt::flush
  drop() // @calls Cache.drop
  println() // @calls none
}
//- Size.kt
import disk.size // @imports a/Disk.kt
`));

test("constructors, companions, objects, factories and invoke", () =>
  check(`
//- Shop.kt
interface Priced { fun price(): Int }
abstract class Maker { fun make() {} }
open class Item(val id: Int)
class Ticket(fare: Int) : Item(fare), Priced { // @inherits Item:3 @implements Priced @calls Item:3
  constructor(code: String) : this(code.length) // @calls Ticket
  override fun price() = 1 // @implements Priced.price
  fun again() = issue() // @calls Ticket.Companion.issue
  class Stub { fun tear() {} }
  companion object : Maker() {
    fun issue() = Ticket(1)
  }
}
fun Item(name: String, size: Int) = Item(size)
object Till { operator fun invoke(sum: Int) = Ticket(sum) }
enum class Zone { CITY; fun next() = this }
fun sell() {
  Ticket("a") // @calls Ticket.Ticket
  Ticket.issue().price() // @calls Ticket.Companion.issue Ticket.price
  Ticket.make() // @calls Maker.make
  Ticket.Stub().tear() // @calls Ticket.Stub Ticket.Stub.tear
  Item("a", 1) // @calls Item:13
  Till(1).again() // @calls Till.invoke Ticket.again
  Zone.CITY.next() // @calls Zone.next
}
`));

test("extensions are chosen by receiver and by import, and lose to members", () =>
  check(`${PETS}
//- care/Care.kt
package care
import pets.*
fun Cat.groom() = this
fun Dog.groom() = this
fun Cat.feed() {}
val Cat.friend: Dog get() = Dog()
infix fun Cat.meets(dog: Dog) = dog
operator fun Cat.plus(other: Cat) = Dog()
fun Cat.rest() = groom().purr() // @calls groom:3 Cat.purr
fun visit(cat: Cat?, dog: Dog) {
  dog.groom().bark() // @calls groom:4 Dog.bark
  cat?.feed() // @calls Pet.feed
  cat!!.friend.bark() // @calls friend Dog.bark
  (cat meets dog).bark() // @calls meets Dog.bark
  (cat + cat).bark() // @calls plus Dog.bark
}
//- Other.kt
import care.rest as nap // @imports care/Care.kt
fun other(cat: pets.Cat) {
  cat.nap() // @calls rest
  cat.groom() // @calls none
}
`));

test("lambdas, receivers, scope functions and collections", () =>
  check(`${PETS}
//- pets/Play.kt
package pets
fun walk(miles: Int = 1, fast: Boolean = false, block: Dog.(Cat) -> Unit) {}
inline fun <reified T> pick(test: () -> Unit): T = TODO()
fun interface Watcher { fun see(cat: Cat) }
typealias Litter = List<Cat>
data class Home(val cat: Cat, val dog: Dog)
class Owner(cats: Litter, val byName: Map<String, Dog>) {
  val first = cats.first()
  val spare by lazy { Dog() }
  fun bark() {}
  fun play(cats: Litter, home: Home) {
    walk(fast = true) { bark(); it.purr() } // @calls walk Dog.bark Cat.purr
    first.let { bark(); it }.purr() // @calls Owner.bark Cat.purr
    with(spare) { bark() } // @calls Dog.bark
    spare.apply { this@Owner.bark() }.feed() // @calls Owner.bark Pet.feed
    cats.filter { true }.map { home.dog }.forEach { it.bark() } // @calls Dog.bark
    for ((_, dog) in byName) dog.bark() // @calls Dog.bark
    byName["a"]?.bark() // @calls Dog.bark
    val (cat, _) = home.copy(dog = spare)
    cat.purr() // @calls Cat.purr
    pick<Cat> { }.purr() // @calls pick Cat.purr
    if (!walk { }) spare ?: pick<Dog>(::walk).bark() // @calls walk pick Dog.bark
    Watcher { it.purr() } // @calls Watcher Cat.purr
    cats.map(Cat::purr) // @uses Cat Cat.purr @calls none
  }
}
`));

test("smart casts hold only where their test does", () =>
  check(`${PETS}
//- pets/Vet.kt
package pets
class Box(val pet: Pet)
fun see(pet: Pet, box: Box) {
  if (pet is Cat && pet.purr() != null) pet.feed() // @calls Cat.purr Pet.feed
  pet.purr() // @calls none
  when (box.pet) {
    is Cat -> box.pet.purr() // @calls Cat.purr
    is Dog -> box.pet.bark() // @calls Dog.bark
  }
  if (pet !is Dog) return
  pet.bark() // @calls Dog.bark
}
fun Pet.greet() { if (this is Cat) purr() } // @calls Cat.purr
`));

test("Java and Kotlin call each other", () =>
  check(`
//- User.java
public class User {
  private User boss;
  public User getBoss() { return boss; }
  public void setBoss(User boss) {}
  void run(Badge badge) {
    TextKt.shout(this); // @calls shout
    badge.getOwner().getBoss(); // @calls User.getBoss
    Badge.print(); // @calls Badge.Companion.print
    Desk.INSTANCE.open(); // @calls Desk.open
  }
}
//- text.kt
fun User.shout() {
  val top = boss // @calls User.getBoss
  top.boss = this // @calls User.setBoss
}
class Badge(val owner: User) { companion object { @JvmStatic fun print() {} } }
object Desk { fun open() {} }
`));

test("annotations, suspend calls and outside receivers", () =>
  check(`
//- Api.kt
import okhttp3.Call
annotation class Route(val path: String)
class Job { fun cancel() {} }
@Route("/a") // @decorators Route
suspend fun load() {}
@Route("/b") // @decorators Route
class Page {
  suspend fun show(call: Call) {
    load() // @awaits load
    call.cancel() // @calls none
    "\${Job()} @Route" // @calls Job @awaits none
  }
}
`));

test("syntax that the grammar lacks is read all the same", async () => {
  const fixture = `${PETS}
//- pets/Odd.kt
package pets
interface Walker { fun walk() }
class Leash
internal constructor(val dog: Dog, other: Walker) : Walker by other {
  var open = false; private set
  fun pull(pet: Pet) {
    open = true
    when (pet) {
      is Cat if open -> pet.purr() // @calls Cat.purr
      else -> dog.bark() // @calls Dog.bark
    }
  }
}
context(dog: Dog)
fun tug(leash: Leash) = leash.pull(Cat()) // @calls Leash.pull Cat
`;
  await check(fixture);
  expect((await graphOf(fixture)).problems).toEqual([]);
});

test("a lambda in parentheses has the receiver of the overload that takes it", () =>
  check(`${PETS}
//- pets/Names.kt
package pets
fun Cat.name(text: String, loud: Boolean = false, then: () -> Unit) {}
inline fun Cat.name(noinline text: Dog.() -> Any = { bark() }, loud: Boolean = false, then: () -> Unit) {} // @calls Dog.bark
fun Cat.call(then: () -> Unit) = name({ bark() }, then = then) // @calls name:3 Dog.bark
`));

test("extensions may differ in their receivers' type arguments", () =>
  check(`${PETS}
//- pets/Herd.kt
package pets
fun List<Cat>.herd() {}
fun List<Dog>.herd() {}
fun drive(dogs: List<Dog>) = dogs.herd() // @calls herd:3
`));

test("the superclass's companion is in view", () =>
  check(`
//- Shape.kt
open class Shape { companion object { fun unit() = 1 } }
class Decoy { fun unit() = 2 }
class Square : Shape() { fun side() = unit() } // @calls Shape Shape.Companion.unit
`));

test("symbols carry their details", async () => {
  const symbols = await symbolsOf(`
//- A.kt
/** Adds up. */
@Deprecated("old")
fun sum(a: Int, b: Int = 0): Int = if (a > 0 && b > 0) a + b else 0
private class Hidden { fun inside() {} }
`);
  expect(symbols.find(({ name }) => name === "sum")).toMatchObject({
    label: "CodeFunction",
    line: 3,
    signature: "fun sum(a: Int, b: Int = 0): Int",
    doc: "Adds up.",
    decorators: ['Deprecated("old")'],
    complexity: 3,
    exported: true,
  });
  expect(symbols.find(({ name }) => name === "inside")).toMatchObject({ label: "CodeMethod", exported: false });
});

test("a broken file is reported, and read on", async () => {
  const { nodes, problems } = await graphOf("//- A.kt\nfun before() {}\nval = )\nfun after() {}\n");
  expect(nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(["before", "after"]));
  expect(problems).toMatchObject([{ kind: "warning" }]);
});
