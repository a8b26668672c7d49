import { test } from "vitest";
import { check } from "../support/graph.ts";

test("re-exports of every form", () =>
  check(`
//- kit/slug.ts
export default function makeSlug() {}
export function shorten() {}
//- kit/index.ts
export * from "./slug.js"; // @imports kit/slug.ts
export * as text from "./slug";
export { default as slug } from "./slug";
//- legacy.ts
function legacy() {}
export = legacy;
//- decoy.ts
export function slug() {}
//- main.ts
import nothing, { slug, shorten as cut, text } from "./kit"; // @imports kit/index.ts
import old = require("./legacy"); // @imports legacy.ts
slug(); // @calls makeSlug
cut(); // @calls shorten
text.default(); // @calls makeSlug
nothing(); // @calls none
old(); // @calls legacy
async function lazily() {
  const { shorten } = await import("./kit/slug"); // @imports kit/slug.ts
  shorten(); // @calls shorten
}
`));

test("paths come through bases in workspace packages, and through references", () =>
  check(`
//- config/package.json
{ "name": "@acme/config" }
//- config/strict.json
{ /* shared */ "compilerOptions": { "paths": { "~/*": ["\${configDir}/src/*"], }, }, }
//- api/tsconfig.json
{ "extends": ["@acme/config/strict"] }
//- api/src/db.ts
export {};
//- api/src/main.ts
import "~/db"; // @imports api/src/db.ts
//- web/tsconfig.json
{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }
//- web/tsconfig.node.json
{ "include": ["tools"], "compilerOptions": { "paths": { "@/*": ["./tools/*"] } } }
//- web/tsconfig.app.json
{ "extends": "./tsconfig.app.json", "include": ["src/**/*"], "compilerOptions": { "baseUrl": "src", "paths": { "@/*": ["*"] } } }
//- web/tools/db.ts
export {};
//- web/src/db.ts
export {};
//- web/src/main.ts
import "@/db"; // @imports web/src/db.ts
import "react"; // @imports none
//- web/src/other.ts
import "db"; // @imports web/src/db.ts
`));

test("packages resolve by name, and unbuilt entry points lead to their source", () =>
  check(`
//- geo/package.json
{
  "name": "@acme/geo",
  "exports": { ".": { "types": "./dist/main.d.ts", "import": "./dist/esm/main.mjs" }, "./u/*": "./dist/units/*.js", "./u/secret": null },
  "imports": { "#units/*": "./src/units/*.ts" }
}
//- geo/src/main.ts
import "#units/mile"; // @imports geo/src/units/mile.ts
//- geo/src/self.ts
import "@acme/geo"; // @imports geo/src/main.ts
//- geo/src/units/mile.ts
export {};
//- geo/src/units/secret.ts
export {};
//- odd/package.json
{ "name": "odd", "main": "compiled/start.js" }
//- odd/tsconfig.json
{ "compilerOptions": { "outDir": "compiled", "rootDir": "code" } }
//- odd/code/start.ts
export {};
//- test/fixtures/react/package.json
{ "name": "react" }
//- test/fixtures/react/index.js
exports.fake = 1;
//- main.ts
import "@acme/geo"; // @imports geo/src/main.ts
import "@acme/geo/u/mile"; // @imports geo/src/units/mile.ts
import "@acme/geo/u/secret"; // @imports none
import "odd"; // @imports odd/code/start.ts
import "react"; // @imports none
import "../outside"; // @imports none
`));

test("code comes from a JavaScript module, and types from the declarations beside it", () =>
  check(`
//- lib.js
export function start() {}
//- lib.d.ts
export function start(): void;
interface Options {}
//- main.ts
import { type Options, start } from "./lib.js"; // @imports lib.js lib.d.ts
start(); // @calls lib.js::start
let options: Options; // @types Options
`));
