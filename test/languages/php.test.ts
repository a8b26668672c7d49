import { describe, expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

/** Two classes with the same methods, so that no call below can be settled by name. */
const TOOLS = `
//- tools.php
<?php
class Pen { function use() {} function cup(): Cup {} }
class Cup { function use() {} function cup(): Cup {} }
`;

describe("names", () => {
  test("use in all its forms, and the global fallback for functions", () =>
    check(String.raw`
//- bank.php
<?php namespace Bank;
class Till { static function open() {} }
function pay() {} function lend() {}
//- shop.php
<?php
namespace Shop { class Till { static function open() {} } function sell() {} }
namespace Shop\Back { class Safe { static function lock() {} } }
namespace { function sell() {} function pay() {} if (!function_exists('help')) { function help() {} } }
//- main.php
<?php namespace Shop;
use Bank\{Till as Teller, function pay}; // @imports bank.php
use Shop\Back as Room, Vendor\Safe;
Till::open(); // @calls Shop.Till.open
Teller::open(); // @calls Bank.Till.open
Back\Safe::lock(); // @calls Shop\Back.Safe.lock
Room\Safe::lock(); // @calls Shop\Back.Safe.lock
Safe::lock(); // @calls none @unresolved none
sell(); // @calls Shop.sell
\sell(); // @calls sell
namespace\sell(); // @calls Shop.sell
pay(); // @calls Bank.pay
help(); // @calls help
lend(); // @calls none
`));

  test("includes, and code between HTML", () =>
    check(`${TOOLS}
//- lib/a.php
<?php function title() {}
//- lib/b.php
<?php
//- lib/c.php
<?php
//- pages/home.php
<html><?php
require_once __DIR__ . '/../tools.php'; // @imports tools.php
include dirname(__DIR__) . "/lib/a.php"; // @imports lib/a.php
require(ROOT . 'lib/b.php'); // @imports lib/b.php
require "lib/$name.php"; // @imports none
/** @var Pen[] $pens */
foreach ($pens as $pen): ?>
  <b>title()</b><?= $pen->use() /* @calls Pen.use */ ?>
<?php endforeach ?></html>
`));
});

describe("classes", () => {
  test("self, static, parent, traits and interfaces", () =>
    check(`
//- main.php
<?php
interface Runs { function run(); }
trait Loud { function say() {} function shout() {} }
trait Quiet { function say() {} }
class Base {
  function __construct() {}
  static function make(): static { return new static(); } // @calls Base
  function say() {}
  function run() {}
}
class Child extends Base implements Runs { // @inherits Base @implements Runs
  use Loud, Quiet { Quiet::say insteadof Loud; shout as yell; } // @inherits Loud Quiet
  function run() { // @implements Base.run Runs.run
    parent::__construct(); // @calls Base.__construct
    parent::say(); // @calls Base.say
    $this->say(); // @calls Quiet.say
    $this->yell(); // @calls Loud.shout
    self::make()->run(); // @calls Base.make Child.run
    Base::make()->run(); // @calls Base.make Base.run
  }
}
`));

  test("properties: typed, promoted, documented and assigned", () =>
    check(`${TOOLS}
//- main.php
<?php
/** @property Cup $magic */
class Desk {
  private ?Pen $typed;
  /** @var Cup */
  private $documented;
  private $assigned;
  private array $all = [];
  static Cup $shared;
  function run() {
    $this->typed?->use(); // @calls Pen.use
    $this->documented->use(); // @calls Cup.use
    $this->promoted->use(); // @calls Cup.use
    $this->assigned->use(); // @calls Pen.use
    $this->all[0]->use(); // @calls Pen.use
    $this->magic->use(); // @calls Cup.use
    self::$shared->use(); // @calls Cup.use
  }
  function __construct(private readonly Cup $promoted, Pen $pen) { // @types Cup Pen
    $this->assigned = $pen;
    $this->all[] = $pen;
  }
}
`));

  test("enums, anonymous classes and attributes", () =>
    check(`${TOOLS}
//- main.php
<?php
class Route {}
enum Suit: string { case Hearts = 'h'; function use() {} }
#[Route('/a', methods: ['GET'])] // @decorators Route
function run() {
  Suit::Hearts->use(); // @calls Suit.use @uses Suit
  Suit::from('h')->use(); // @calls Suit.use
  $odd = new class extends Pen { function own() { $this->use(); } }; // @calls Pen.use
  $odd->own(); // @calls run.own
}
`));
});

describe("values", () => {
  test("PHPDoc arrays, shapes, templates and inherited comments", () =>
    check(`${TOOLS}
//- main.php
<?php
/** @template T */
abstract class Store {
  /** @return T|null */
  function find() {}
  /** @param list<Cup> $cups */
  abstract function fill(array $cups);
  /**
   * @template U of object
   * @param class-string<U> $class
   * @return U
   */
  function make(string $class) {}
}
/**
 * @extends Store<Pen>
 * @phpstan-implements IteratorAggregate<int, Cup>
 */
class Pens extends Store implements IteratorAggregate {
  function getIterator(): Traversable {}
  function fill(array $cups) { $cups[0]->use(); } // @calls Cup.use
}
/**
 * @param array<string, Pen> $byName
 * @param array{pen: Pen, cup: Cup} $kit
 * @param array{Pen, Cup} $pair
 */
function run(Pens $pens, array $byName, $kit, $pair, $any) {
  $pens->find()->use(); // @calls Store.find Pen.use
  $pens->make(Cup::class)->use(); // @calls Store.make Cup.use
  foreach ($pens as $cup) $cup->use(); // @calls Cup.use
  foreach ($byName as $name => $pen) $pen->use(); // @calls Pen.use
  $kit['cup']->use(); // @calls Cup.use
  [, $second] = $pair;
  $second->use(); // @calls Cup.use
  /** @var Pen $found */
  $found = $any->get();
  $found->use(); // @calls Pen.use
}
`));

  test("closures, arrow functions, callables and generators", () =>
    check(`${TOOLS}
//- main.php
<?php
function pens() { yield new Pen(); }
class Job { function __invoke() {} }
/** @param Pen[] $pens */
function run(array $pens, Cup $cup, Job $job) {
  $cups = array_map(fn ($pen) => $pen->cup(), $pens); // @calls Pen.cup
  end($cups)->use(); // @calls Cup.use
  $seen = function () use ($cup) { $cup->use(); }; // @calls Cup.use
  $unseen = function () { $cup->use(); }; // @calls none @unresolved use
  $later = $cup->use(...); // @calls none @uses Cup.use
  $later(); // @calls Cup.use
  register([Pen::class, 'cup']); // @uses Pen.cup
  $job(); // @calls Job.__invoke
  foreach (pens() as $pen) $pen->use(); // @calls pens Pen.use
}
`));

  test("instanceof narrows until the ways meet again", () =>
    check(`${TOOLS}
//- main.php
<?php
function run($a, $b, $c, $d) {
  if ($a instanceof Pen) $a->use(); // @calls Pen.use
  elseif ($a instanceof Cup && $a->use()) {} // @calls Cup.use
  $a->use(); // @calls none
  if (!$b instanceof Cup || $b->cup()) return; // @calls Cup.cup
  $b->use(); // @calls Cup.use
  assert($c->item instanceof Pen);
  $c->item->use(); // @calls Pen.use
  $d instanceof Cup ? $d->use() : null; // @calls Cup.use
  match (true) { $d instanceof Pen => $d->use(), default => 0 }; // @calls Pen.use
  try { $e = new Pen(); } catch (Cup $e) { $e->use(); throw $e; } // @calls Pen Cup.use
  $e->use(); // @calls Pen.use
}
`));

  test("break and continue carry what was assigned", () =>
    check(`${TOOLS}
//- main.php
<?php
function run($keys) {
  $found = null;
  $kept = [];
  foreach ($keys as $key) {
    if ($key) { $kept[] = new Cup(); continue; }
    if (!$key) { $found = new Pen(); break; }
  }
  $found->use(); // @calls Pen.use
  $kept[0]->use(); // @calls Cup.use
}
`));

  test("a value from outside gives no edge, and broken code is read on", () =>
    check(`
//- main.php
<?php
class Own { function only() {} }
function broken() { $a = ; }
function run(\\Vendor\\Client $client, Own $own) {
  $client->only(); // @calls none @unresolved none
  $own->only(); // @calls Own.only
}
`));
});

test("a symbol has its signature, doc, attributes and complexity", async () => {
  const symbols = await symbolsOf(`
//- till.php
<?php
class Till {
  /** Adds. */
  #[Pure]
  public function add(int $a): int { return $a > 1 && $a < 9 ? $a : 0; }
  private function hidden() {}
}
`);
  expect(symbols.find(({ name }) => name === "add")).toMatchObject({
    line: 5,
    signature: "public function add(int $a): int",
    doc: "Adds.",
    returnType: "int",
    decorators: ["Pure"],
    complexity: 3,
    exported: true,
  });
  expect(symbols.find(({ name }) => name === "hidden").exported).toBe(false);
});
