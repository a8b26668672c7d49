import { test } from "vitest";
import { expectRoutes } from "./support.ts";

test("prefixes are composed across files, through constants and re-exports", () =>
  expectRoutes(
    `
//- paths.ts
export const API: string = "/api";
export enum Name { Bees = "bees" }
export const paths = { bees: "/" + Name.Bees };
//- app.ts
import express from "express";
import { API } from "./paths";
import { v1 } from "./routers";
const app = express();
app.use(express.json());
app.use(\`\${API}/v1\`, guard, v1);
app.get("/health", (req, res) => res.end());
function guard() {}
//- routers/index.ts
export * from "./v1";
//- routers/v1.ts
import { Router as Make, type Router } from "express";
import { paths } from "../paths";
export const v1: Router = Make();
v1.use([paths.bees, "/drones"], require("./bees"));
//- routers/bees.js
const router = require("express").Router();
const controller = require("./controller");
const wrap = require("express-async-handler");
router.get("/", controller.list).post("/", check, wrap(controller.add));
router.route("/:id(\\\\d+)").put(controller.add).all(check);
function check() {}
module.exports = router;
//- routers/controller.js
exports.list = function () {};
exports.add = async () => {};
`,
    [
      "GET /health <- app.ts",
      ...["bees", "drones"].flatMap((name) => [
        `GET /api/v1/${name} <- list`,
        `POST /api/v1/${name} <- add`,
        `PUT /api/v1/${name}/:id <- add`,
        `ANY /api/v1/${name}/:id <- check`,
      ]),
    ],
  ));

test("routers that are made alike stay apart, in locals, factories and fields", () =>
  expectRoutes(
    `
//- app.ts
import express, { Router } from "express";
function hives() { const router = Router(); router.get("/h", () => {}); return router; }
function queens(): Router { const router = Router(); router.get("/q", () => {}); return router; }
class Combs {
  router = Router();
  constructor() { this.router.get("/c", this.show.bind(this)); }
  show() {}
}
function main() {
  const app = express();
  const a = Router();
  const b = Router();
  a.get("/x", hives);
  b.get("/y", queens);
  app.use("/a", a).use("/b", b);
  app.use("/hives", hives());
  app.use("/queens", queens());
  app.use("/combs", new Combs().router);
}
`,
    [
      "GET /a/x <- hives",
      "GET /b/y <- queens",
      "GET /hives/h <- hives",
      "GET /queens/q <- queens",
      "GET /combs/c <- show",
    ],
  ));

test("routers that start chains stay apart", () =>
  expectRoutes(
    `
//- routes.ts
import { Router } from "express";
const hives = Router().get("/hives", function list() {});
const api = Router().use(hives);
export default Router().use("/api", api);
`,
    ["GET /api/hives <- list"],
  ));

test("a loop over a table mounts each router at its own path", () =>
  expectRoutes(
    `
//- routes.js
const { Router } = require("express");
const hives = Router().get("/h", function h() {});
const jars = Router().get("/j", function j() {});
const all = Router();
[{ path: "/hives", router: hives }, { path: "/jars", router: jars }].forEach((row) => all.use(row.path, row.router));
`,
    ["GET /hives/h <- h", "GET /jars/j <- j"],
  ));

test("a router that is passed to a function takes its prefix along", () =>
  expectRoutes(
    `
//- app.js
const express = require("express");
const app = express();
const api = express.Router();
app.use("/api", api);
require("./plain")(api);
require("./typed").add(1, api);
//- plain.js
module.exports = function plain(r) { r.get("/plain", () => {}); };
//- typed.ts
import type { Router } from "express";
export function add(n: number, r: Router) { r.delete("/typed", () => {}); }
//- loaded-by-name.js
module.exports = function loaded(app) { app.get("/loaded", () => {}); };
`,
    ["GET /api/plain <- plain", "DELETE /api/typed <- add", "GET /loaded <- loaded ?"],
  ));

test("look-alikes are no routes", () =>
  expectRoutes(
    `
//- app.js
import express from "express";
import other from "other";
import { Router } from "./own";
function f() {}
new Map().get("/map", f);
other().get("/other", f);
other.Router().get("/other-router", f);
Router().get("/own", f);
function cached(cache) { cache.get("/cache", f); }
const app = express();
app.get("view engine");
app.get("/real", f);
//- own.js
export function Router() { return { get(path, handler) {} }; }
`,
    ["GET /real <- f"],
  ));

test("mounts in a circle end, and a test's own mount does not count", () =>
  expectRoutes(
    `
//- loop.js
import express from "express";
const app = express();
export const a = express.Router();
const b = express.Router();
app.use("/a", a);
a.use("/b", b);
b.use("/again", a);
a.get("/x", function x() {});
b.get("/y", function y() {});
//- loop.test.js
import express from "express";
import { a } from "./loop";
express().use(a);
`,
    ["GET /a/x <- x", "GET /a/b/y <- y"],
  ));
