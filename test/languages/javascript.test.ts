import { test } from "vitest";
import { check } from "../support/graph.ts";

const PETS = `
//- pets.js
class Cat { run() {} }
class Dog { run() {} }
module.exports = { Cat, Dog };`;

test("CommonJS in its several forms", () =>
  check(`
//- whole.js
exports = module.exports = create;
function create() {}
exports.extra = function () {};
//- parts.js
exports.one = exports.two = void 0;
exports.one = () => {};
module.exports.two = function () { exports.one(); }; // @calls one
//- object.js
module.exports = { ...require("./parts"), three() {}, four() { this.three(); } }; // @calls three
//- barrel.js
const parts = require("./parts");
Object.defineProperty(exports, "renamed", { get: function () { return parts.two; } });
//- main.js
const make = require("./whole"); // @imports whole.js
const { one: first, three } = require("./object");
make(); // @calls create
make.extra(); // @calls extra
first(); // @calls one
three(); // @calls three
function late() { require("./barrel").renamed(); } // @calls two
if (late) return;
//- modern.mjs
import parts, { two } from "./parts.js";
parts.one(); // @calls one
two(); // @calls two
`));

test("prototypes", () =>
  check(`${PETS}
//- main.js
const { Cat, Dog } = require("./pets");
function Base() { this.pet = new Dog(); }
Base.prototype.walk = function () { this.pet.run(); }; // @calls Dog.run
Base.create = function () { return new Base(); };
function Child() { Base.call(this); } // @calls Base
Child.prototype = Object.create(Base.prototype); // @inherits Base
Object.assign(Child.prototype, { play() { this.walk(); } }); // @calls Base.walk
function Other() {}
Other.prototype = { walk() {}, play() { var self = this; later(function () { self.walk(); }); } }; // @calls Other.walk
function Third() {}
require("util").inherits(Third, Other); // @inherits Other
Cat.prototype.walk = function () { this.run(); }; // @calls Cat.run
new Child().play(); // @calls Child Child.play
Base.create().walk(); // @calls Base.create Base.walk
new Third().walk(); // @calls Third Other.walk
new Cat().walk(); // @calls Cat Cat.walk
`));

test("prototypes built by Object.assign, through a variable, or on a created object", () =>
  check(`${PETS}
//- main.js
const { Dog } = require("./pets");
function Base() { this.pet = new Dog(); }
var proto = Base.prototype;
proto.walk = function () { this.pet.run(); }; // @calls Dog.run
function Child() {}
Child.prototype = Object.assign(Object.create(Base.prototype), { // @inherits Base
  play: function () { Base.prototype.walk.call(this); }, // @calls Base.walk
  rest: function () { this.pet.run(); }, // @calls Dog.run
});
var derived = Object.create(Child.prototype);
derived.walk = function () { this.play(); }; // @calls Child.play
derived.walk(); // @calls walk:11
`));

test("fields come from assignments, and objects grow", () =>
  check(`${PETS}
//- main.js
const { Cat, Dog } = require("./pets");
class Home {
  pet;
  constructor() { this.pet = null; this.feed = this.feed.bind(this); }
  adopt() { this.pet = new Cat(); }
  feed() { this.pet.run(); } // @calls Cat.run
}
new Home().feed(); // @calls Home Home.feed
const app = { tools: {} };
app.tools.run = function () {};
app.tools.run(); // @calls app.tools.run
function scoped(flag) {
  if (flag) { var pet = new Dog(); }
  pet.run(); // @calls Dog.run
}
`));

test("JSDoc types", () =>
  check(`${PETS}
//- main.js
/** @import { Dog } from "./pets" */
/** @typedef {import("./pets").Cat} Kitten */
/**
 * @typedef {Object} Home
 * @property {Array.<Dog>} dogs
 */
/**
 * @callback Visit
 * @param {Kitten} cat
 */
/**
 * @param {?Kitten} cat
 * @param {Home} [home]
 * @param {Object} options
 * @param {!Dog} options.guard
 * @param {function(Dog, *): void} use
 * @param {Visit=} visit
 * @returns {Promise<Dog>}
 */
export async function f(cat, home, { guard }, use, visit) {
  cat.run(); // @calls Cat.run
  home.dogs[0].run(); // @calls Dog.run
  guard.run(); // @calls Dog.run
  /** @type {Map<string, Kitten>} */
  const cats = new Map();
  cats.get("a").run(); // @calls Cat.run
  /** @type {Dog} */ (use()).run(); // @calls Dog.run
}
f(0, 0, 0, (dog) => dog.run()); // @calls f Dog.run
f(0, 0, 0, 0, (cat) => cat.run()); // @calls f Cat.run
/**
 * @template T
 * @param {T[]} items
 * @returns {T}
 */
function head(items) {}
/** @param {Cat[]} cats is not imported, as is usual */
function g(cats) { head(cats).run(); } // @calls head Cat.run
`));

test("scripts share their top level with each other, and not with modules", () =>
  check(`
//- a.js
function shared() {}
//- b.js
shared(); // @calls shared
//- c.mjs
shared(); // @calls none
`));
