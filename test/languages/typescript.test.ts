import { describe, expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

/** Two classes with the same method, so that only a known receiver gives an edge. */
const PETS = `
//- pets.ts
export class Cat { run() {} }
export class Dog { run() {} }
//- main.tsx
import { Cat, Dog } from "./pets";`;

describe("receivers", () => {
  test("fields, parameter properties, getters and inferred results", () =>
    check(`${PETS}
class Home {
  dog = new Dog();
  constructor(private cat: Cat) {}
  get pet() { return this.cat; }
  set pet(cat) {}
  static make(): Home { return new this(new Cat()); }
  a() { this.cat.run(); } // @calls Cat.run
  b() { this.dog?.run(); } // @calls Dog.run
  c() { this.pet.run(); } // @calls Cat.run
  d() { return this.pet; } // @uses Home.pet:5
  e(cat: any) { this.pet = cat; } // @uses Home.pet:6
}
Home.make().dog!.run(); // @calls Home.make Dog.run
`));

  test("containers, loops, destructuring and await", () =>
    check(`${PETS}
async function f(cats: Cat[], byName: Map<string, Dog>, pair: [Cat, Dog], later: Promise<{ dog: Dog }>) {
  cats[0].run(); // @calls Cat.run
  for (const cat of cats.filter(Boolean)) cat.run(); // @calls Cat.run
  for (const [, dog] of byName) dog.run(); // @calls Dog.run
  const [, second] = pair;
  second.run(); // @calls Dog.run
  const { dog } = await later;
  dog.run(); // @calls Dog.run
  await dog.run(); // @awaits Dog.run
  later.then((found) => found.dog).then((found) => found.run()); // @calls Dog.run
  cats.map(() => dog).forEach((each) => each.run()); // @calls Dog.run
  [...new Set(cats)].pop()?.run(); // @calls Cat.run
  for await (const each of stream()) each.run(); // @calls stream Cat.run
}
async function* stream() { yield new Cat(); }
function g(table: Record<string, Dog>, key: string) {
  table[key].run(); // @calls Dog.run
  Object.values(table).map((dog) => dog.run()); // @calls Dog.run
}
async function h(cat: Promise<Cat>, dog: Promise<Dog>) {
  const [, second] = await Promise.all([cat, dog]);
  second.run(); // @calls Dog.run
  const all = await Promise.all([cat].map(async (one) => one));
  all[0].run(); // @calls Cat.run
}
`));

  test("computed and utility types", () =>
    check(`${PETS}
const dog = new Dog();
declare function adopt(cat: Cat): Dog;
interface Home { cat: Cat; dogs: Dog[] }
function a(x: typeof dog) { x.run(); } // @calls Dog.run
function b(x: Home["dogs"][number]) { x.run(); } // @calls Dog.run
function c(x: Partial<Omit<Home, "dogs">>) { x.cat?.run(); } // @calls Cat.run
function d(x: ReturnType<typeof adopt>) { x.run(); } // @calls Dog.run
function e(x: Parameters<typeof adopt>[0]) { x.run(); } // @calls Cat.run
function f(x: Awaited<Promise<InstanceType<typeof Cat>>>) { x.run(); } // @calls Cat.run
function g(x: Cat | Dog | null) { x?.run(); } // @calls Cat.run Dog.run
function h(x: { id: string } & Dog) { x.run(); } // @calls Dog.run
function i(x: { (): Cat; new (): Dog }) { x().run(); } // @calls Cat.run
function j(x: new () => Dog) { new x().run(); } // @calls Dog.run
function k<T extends Cat>(x: T) { x.run(); } // @calls Cat.run
`));

  test("narrowing ends with its branch, or at an assignment", () =>
    check(`${PETS}
declare function isDog(x: unknown): x is Dog;
declare function assertCat(x: unknown): asserts x is Cat;
function a(x: Cat | Dog, y: Cat | Dog, box: { pet: unknown }) {
  if (x instanceof Cat) x.run(); // @calls Cat.run
  x.run(); // @calls Cat.run Dog.run
  isDog(box.pet) && box.pet.run(); // @calls isDog Dog.run
  (x as Cat).run(); // @calls Cat.run
  if (!isDog(x)) return;
  x.run(); // @calls Dog.run
  x = y;
  x.run(); // @calls Cat.run Dog.run
  assertCat(y);
  y.run(); // @calls Cat.run
}
`));

  test("callbacks and object literals are typed by where they go", () =>
    check(`${PETS}
declare function on(event: "cat", use: (pet: Cat) => void): void;
declare function on(event: "dog", use: (pet: Dog) => void): void;
declare function watch(options: { seen(pet: Dog): void }): void;
type Visit = (pet: Cat) => void;
on("dog", (pet) => pet.run()); // @calls on Dog.run
watch({ seen(pet) { pet.run(); } }); // @calls watch Dog.run
const visit: Visit = (pet) => pet.run(); // @calls Cat.run
function make(): Visit { return (pet) => pet.run(); } // @calls Cat.run
function Row(props: { pick(pet: Dog): void }) { return null; }
const row = <Row pick={(pet) => pet.run()} />; // @calls Dog.run
`));

  test("this in a callback is what the callee declares, or what is bound", () =>
    check(`${PETS}
declare function later(work: (this: Dog) => void): void;
later(function () { this.run(); }); // @calls later Dog.run
class Kitten extends Cat {
  a() { [1].forEach(function () { this.run(); }, this); } // @calls Cat.run
  b() { return function () { this.run(); }.bind(this); } // @calls Cat.run
}
`));

  test("a typed object keeps the members that its type does not name", () =>
    check(`${PETS}
interface Api { get(): void }
const api: Api = { get() {} };
const handlers: Record<string, () => void> = { stop() {} };
type Kinds = { cat: Cat; id: number };
api.get(); // @calls Api.get
handlers.stop(); // @calls handlers.stop
function f<K extends keyof Kinds>(pet: Kinds[K]) { pet.run(); } // @calls Cat.run
`));

  test("locals shadow, and closures see what is declared or assigned later", () =>
    check(`${PETS}
function run() {}
function a(run: () => void) { run(); } // @calls none
function b() {
  const early = () => late.run(); // @calls Dog.run
  let kept;
  const use = () => kept.run(); // @calls Cat.run
  const late = new Dog();
  kept = new Cat();
  { const run = 1; }
  run(); // @calls main.tsx::run
}
`));
});

describe("declarations", () => {
  test("overloads are one node, and the matching signature gives the result", () =>
    check(`${PETS}
function get(kind: "cat"): Cat;
function get(kind: "dog"): Dog;
function get(kind: string): any {}
get("dog").run(); // @calls get:4 Dog.run
`));

  test("namespaces merge with classes, functions, interfaces and constants", () =>
    check(`
//- lib.ts
export class Box { open() {} }
export namespace Box { export function empty() {} }
export interface Box { seal(): void }
export function make() {}
export namespace make { export function again() {} }
export interface Shape {}
export namespace Shape { export interface Round { roll(): void } }
export const Tools = { saw() {} };
export declare namespace Tools { interface Kit { pack(): void } }
export namespace A.B { export function deep() {} }
export namespace A { export function other() { B.deep(); } } // @calls A.B.deep
//- main.ts
import { A, Box, make, Shape, Tools } from "./lib";
Box.empty(); // @calls Box.empty
function f(box: Box) { box.seal(); } // @calls Box.seal
make.again(); // @calls make.again
function g(round: Shape.Round) {} // @types Shape.Round
Tools.saw(); // @calls Tools.saw
function h(kit: Tools.Kit) {} // @types Tools.Kit
A.B.deep(); // @calls A.B.deep
`));

  test("globals and module augmentations", () =>
    check(`
//- script.ts
function everywhere() {}
//- module.ts
export class Host {}
function hidden() {}
declare global { function injected(): void; }
//- plugin.ts
import "./module";
declare module "./module" { interface Host { extra(): void } }
//- decoy.ts
export class Other { extra() {} }
//- main.ts
import { Host } from "./module";
everywhere(); // @calls everywhere
injected(); // @calls injected
hidden(); // @calls none
function f(host: Host) { host.extra(); } // @calls plugin.ts::"./module".Host.extra
`));

  test("inheritance, decorators, JSX and indirect calls", () =>
    check(`
//- main.tsx
function tag(name: string) { return (target: unknown) => {}; }
interface Runs { run(): void }
class Base { constructor() {} run() {} }
@tag("x") // @decorators tag
class Child extends Base {
  constructor() { super(); } // @calls Base
  run() { super.run(); } // @calls Base.run
}
class Other implements Runs { // @implements Runs
  run() {}
}
const Card = memo(() => <div />);
const page = <Card />; // @uses Card
tag.call(null, "a"); // @calls tag
tag.apply(null, ["a"]); // @calls tag
const bound = tag.bind(null); // @uses tag
bound("a"); // @calls tag
tag\`text\`; // @calls tag
`));

  test("what is a node, and what it says", async () => {
    const symbols = await symbolsOf(`
//- main.ts
/** Adds. */
export function add(a: number): number;
export function add(a: number, b = 0): number { return a && b ? a : b; }
const hidden = () => {};
const listed = function () {};
export { listed };
export const twice: { (a: number): number; (a: string): string } = dual(2, (a) => a);
export const Row = memo(function Row() {});
export const doubled = [1].map((n) => n * 2);
export class Cart { private secret() {} total = () => 1; }
export default function () {}
`);
    const byName = Object.fromEntries(symbols.map((symbol) => [symbol.qualifiedName, symbol]));
    const names = symbols.filter(({ label }) => label !== "CodeFile").map(({ qualifiedName }) => qualifiedName);
    expect(names.sort()).toEqual("Cart Cart.secret Cart.total Row add default hidden listed twice".split(" "));
    expect(names.filter((name) => !byName[name].exported)).toEqual(["Cart.secret", "hidden"]);
    expect(byName.add).toMatchObject({
      signature: "export function add(a: number, b = 0): number",
      doc: "Adds.",
      returnType: "number",
      complexity: 3,
      line: 3,
    });
  });
});
