import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

const PETS = `
//- Pets.scala
package pets
sealed trait Pet { def feed(): Unit = () }
case class Cat(friend: Dog) extends Pet { def purr: Cat = this }
class Dog extends Pet { def bark(): Dog = this }
class Decoy { def feed() = 1; def purr = 1; def bark() = 1 }
`;

test("packages, package objects and imports", () =>
  check(`
//- Disk.scala
package app.disk
object Store { def flush() = 1; def drop() = 1; class Page { def turn() = 1 } }
//- Net.scala
package net { class Socket { def open() = 1 }; object Wire { def save() = 1; def send() = 1 } }
//- package.scala
package object app { def log(text: String) = 1; type Line = net.Socket }
//- Main.scala
package app
package main
import disk.Store // @imports Disk.scala
import Store.{flush => save, _}
import net.*
object Main {
  def quit(line: Line, page: Store.Page, socket: Socket) = { // @types Line Store.Page Socket
    save() // @calls Store.flush
    drop() // @calls Store.drop
    log("a") // @calls log
    line.open() // @calls Socket.open
    page.turn() // @calls Store.Page.turn
    _root_.net.Wire.save() // @calls Wire.save
    import Wire.send as post
    post() // @calls Wire.send
  }
  def later() = post() // @calls none
}
//- Dial.scala
import net._ // @imports Net.scala
class Dial(socket: Socket)
`));

test("companions, apply, constructors and traits", () =>
  check(`
//- Shop.scala
trait Priced { def price: Int }
class Item(id: Int)
class Ticket(fare: Int) extends Item(fare) with Priced { // @inherits Item @implements Priced @calls Item
  def this(code: String) = this(1) // @calls Ticket:3
  def price = fare // @implements Priced.price
  def apply(seat: Int): Row = Row(seat) // @calls Row
}
object Ticket { def apply(fare: Int) = new Ticket(fare) }
case class Row(seat: Int) { def +(other: Row) = this; def ::(n: Int) = this; def next(n: Int) = this }
object Till {
  def last = new Ticket("a") // @calls Ticket.Ticket
  def pay(sum: Int)(then: Row => Int)(implicit log: String): Row = Row(sum)
  def sell(row: Row) = {
    Ticket(1).price // @calls Ticket.apply:8 Ticket.price
    last(2).copy(seat = 3).next(1) // @calls Till.last Ticket.apply:6 Row.next
    (1 :: row) + row next 2 // @calls Row.:: Row.+ Row.next
    pay(1) { r => r.next(1).seat } + row // @calls Till.pay Row.next Row.+
    List(1).map(row.next) // @uses Row.next @calls none
  }
}
`));

test("lambdas, patterns and for comprehensions", () =>
  check(`${PETS}
//- Play.scala
package pets
import scala.concurrent.Future
object Named { def unapply(pet: Pet): Option[(String, Dog)] = None }
class Box[A] { def map[B](f: A => B): Box[B] = ???; def flatMap[B](f: A => Box[B]): Box[B] = ???; def get: A = ??? }
class Owner(cats: List[Cat], byName: Map[String, Dog], box: Box[Cat]) {
  def play(pet: Pet, maybe: Option[Cat]) = {
    cats.filter(_ != null).map(_.friend).foreach(dog => dog.bark()) // @calls Dog.bark
    byName.foreach { case (_, dog) => dog.bark() } // @calls Dog.bark
    byName("a").bark() // @calls Dog.bark
    pet match {
      case Cat(dog) => dog.bark() // @calls Dog.bark
      case dog: Dog => dog.feed() // @calls Pet.feed
      case Named(_, dog) => dog.bark() // @calls Named.unapply Dog.bark
    }
    maybe match { case Some(cat) => cat.purr } // @calls Cat.purr
    cats match { case head :: _ => head.purr } // @calls Cat.purr
    val dogs = for {
      cat <- box // @calls Box.flatMap
      other <- box // @calls Box.map
    } yield cat.friend
    dogs.get.bark() // @calls Box.get Dog.bark
    Future { dogs.get.bark() }.map(_.feed()) // @awaits Dog.bark
  }
}
`));

test("extension methods, implicit classes, enums and givens", () =>
  check(`${PETS}
//- Care.scala
package care
import pets.*
object Syntax {
  implicit class Grooming(cat: Cat) { def groom = cat.friend }
}
extension (dog: Dog)
  def groom: Dog = dog.bark() // @calls Dog.bark
  def wash(times: Int) = groom // @calls groom
private[care] enum Mood:
  case Calm
  case Wild(dog: Dog)
  def flip = this
trait Show[A] { def show(a: A): String }
given Show[Dog] with
  def show(dog: Dog) = "" // @implements Show.show
//- Visit.scala
package care
import care.Syntax.*
def visit(cat: pets.Cat) =
  cat.groom.wash(1).bark() // @calls Syntax.Grooming.groom wash Dog.bark
  Mood.Calm.flip // @calls Mood.flip
  Mood.Wild(cat.friend).flip // @calls Mood.Wild Mood.flip
`));

test("Scala, Java and Kotlin call each other", () =>
  check(`
//- User.java
public class User {
  public String name() { return ""; }
  void run() { Badge.print().show(); } // @calls Badge.print Badge.show
}
//- Desk.kt
object Desk { fun open() = Badge.print() } // @calls Badge.print
//- Badge.scala
import okhttp3.Call
class route(path: String) extends scala.annotation.StaticAnnotation
class Badge {
  @route("/a") // @decorators route
  def show() = new User().name // @calls User User.name
  def close(call: Call) = call.show() // @calls none
}
object Badge { def print() = { Desk.open(); new Badge } } // @calls Desk.open Badge:3
`));

test("a lower-case class is constructed, and an implicit class with a supertype extends nothing", () =>
  check(`
//- Shell.scala
package os
case class proc(words: String*) { def call() = 1 }
trait Source { def size: Int }
object Source { implicit class Text(text: String) extends Source { def size = 1 } } // @implements Source:3 Source.size
//- Main.scala
import os.Source._
def run() = os.proc("ls", "-l").call() // @calls proc proc.call
def measure() = "a".size // @calls none
`));

test("an overload that needs its defaults loses to one that does not", () =>
  check(`
//- Read.scala
trait Readable
class Path extends Readable
def read(from: Path, at: Int = 0) = 1
def read(from: Readable) = 2
def all(path: Path) = read(path) // @calls read:4
def rest(path: Path) = read(path, at = 1) // @calls read:3
`));

test("the last trait that is mixed in wins", () =>
  check(`
//- Log.scala
class Log(name: String) { def write() = 1 }
trait Loud extends Log { override def write() = 2 }
trait Quiet extends Log { override def write() = 3 }
class Both extends Log("a") with Loud with Quiet { def run() = write() } // @calls Log Quiet.write
`));

test("symbols carry their details", async () => {
  const symbols = await symbolsOf(`
//- A.scala
class Sum
object Sum {
  /** Adds up. */
  @deprecated("old")
  def of(a: Int)(b: Int): Int = if (a > 0 && b > 0) a + b else 0
  private def hidden = 1
}
`);
  expect(symbols.find(({ name }) => name === "of")).toMatchObject({
    label: "CodeMethod",
    line: 5,
    signature: "def of(a: Int)(b: Int): Int",
    doc: "Adds up.",
    decorators: ['deprecated("old")'],
    complexity: 3,
    exported: true,
  });
  expect(symbols.find(({ name }) => name === "hidden")?.exported).toBe(false);
  expect(new Set(symbols.map(({ id }) => id)).size).toBe(4);
});
