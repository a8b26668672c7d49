import { test } from "vitest";
import { expectRoutes } from "./support.ts";

test("Fastify: plugins take the prefixes that they are registered with", () =>
  expectRoutes(
    `
//- server.ts
import Fastify from "fastify";
import fp from "fastify-plugin";
import { hives } from "./hives";
import shared from "./shared";
const server = Fastify({ logger: true });
server.get("/health", { schema: {} }, health);
server.register(hives, { prefix: "/hives" });
server.register(import("./lazy.js"), { prefix: "/lazy" });
server.register(async (v1) => { v1.get("/one", health); }, { prefix: "/v1" });
server.register(async (v2) => { v2.get("/two", health); }, { prefix: "/v2" });
server.register(shared, { prefix: "/ignored" });
function health() {}
//- hives.ts
import type { FastifyInstance, FastifyPluginAsync } from "fastify";
export const hives: FastifyPluginAsync = async (f) => {
  f.route({ method: ["PUT", "PATCH"], url: "/:id", handler: save });
  f.register(frames, { prefix: "/:id/frames" });
};
async function frames(f: FastifyInstance) { f.post<{ Body: string }>("/", { handler: save }); }
function save() {}
//- lazy.js
export default async function lazy(instance, options) { instance.delete("/x", async () => {}); }
//- shared.js
import fp from "fastify-plugin";
export default fp(async (f) => { f.get("/shared", function serve() {}); });
`,
    [
      "GET /health <- health",
      "PUT /hives/:id <- save",
      "PATCH /hives/:id <- save",
      "POST /hives/:id/frames <- save",
      "DELETE /lazy/x <- lazy",
      "GET /v1/one <- health",
      "GET /v2/two <- health",
      "GET /shared <- serve",
    ],
  ));

test("Fastify: autoloaded folders are prefixes", () =>
  expectRoutes(
    `
//- src/app.js
const path = require("node:path");
const AutoLoad = require("@fastify/autoload");
module.exports = async function (fastify, opts) {
  fastify.register(AutoLoad, { dir: path.join(__dirname, "routes"), options: { prefix: "/api" } });
};
//- src/routes/hives/_id/index.js
module.exports = async function (fastify) { fastify.get("/", function show() {}); };
`,
    ["GET /api/hives/:id <- show"],
  ));

test("Hono: base paths, mounted apps and chains", () =>
  expectRoutes(
    `
//- index.ts
import { Hono } from "hono";
import hives from "./hives";
const app = new Hono<{ Bindings: {} }>().basePath("/api");
app.route("/hives", hives);
app.on(["PUT", "DELETE"], "/lid", (c) => c.get("user"));
//- hives.ts
import { Hono } from "hono";
const app = new Hono().get("/", list).post(add).get("/:id{[0-9]+}", list);
function list() {}
function add() {}
export default app;
`,
    [
      "GET /api/hives <- list",
      "POST /api/hives <- add",
      "GET /api/hives/:id <- list",
      "PUT /api/lid <- index.ts",
      "DELETE /api/lid <- index.ts",
    ],
  ));

test("NestJS: controllers, inherited actions and each application's global prefix", () =>
  expectRoutes(
    `
//- apps/a/src/main.ts
import { NestFactory } from "@nestjs/core";
async function start() { const app = await NestFactory.create(Object); app.setGlobalPrefix("api"); }
//- apps/a/src/base.ts
import { Delete } from "@nestjs/common";
export abstract class Crud { @Delete(":id") remove() {} }
//- apps/a/src/hives.ts
import { Controller, Get, Post as Create } from "@nestjs/common";
import { Put } from "other";
import { Crud } from "./base";
@Controller("hives")
export class Hives extends Crud {
  @Get() list() {}
  @Create([":id/a", "b"]) add() {}
  @Put("no") put() {}
}
//- apps/b/src/frames.ts
import { All, Controller } from "@nestjs/common";
@Controller({ path: "frames" })
export class Frames { @All("x") any() {} }
`,
    [
      "GET /api/hives <- list",
      "POST /api/hives/:id/a <- add",
      "POST /api/hives/b <- add",
      "DELETE /api/hives/:id <- remove",
      "ANY /frames/x <- any",
    ],
  ));

test("Next.js: folders give the paths", () =>
  expectRoutes(
    `
//- app/next.config.js
module.exports = {};
//- app/src/app/(shop)/api/jars/[id]/route.ts
export async function GET() {}
const save = () => {};
export { save as PUT };
export function helper() {}
//- app/src/app/docs/[...slug]/page.tsx
export default function Docs() { return null; }
//- app/src/app/_private/route.ts
export function GET() {}
//- app/src/pages/api/hives/index.ts
export default function hives() {}
//- app/src/pages/_app.tsx
export default function App() {}
//- app/src/pages/about.tsx
export default function About() {}
//- spa/src/pages/Home.tsx
export default function Home() {}
`,
    [
      "GET /api/jars/:id <- GET",
      "PUT /api/jars/:id <- save",
      "GET /docs/*slug <- Docs",
      "ANY /api/hives <- hives",
      "GET /about <- About",
    ],
  ));
