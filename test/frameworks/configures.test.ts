import { expect, test } from "vitest";
import { graphOf } from "../support/graph.ts";

async function expectReads(fixture, wanted, nameOf = (resource) => resource.name) {
  const graph = await graphOf(fixture);
  expect(graph.problems).toEqual([]);
  const reads = graph.edges.filter((edge) => edge.type === "CONFIGURES");
  expect(reads.map(({ from, to }) => `${nameOf(from)} -> ${to.name}`).sort()).toEqual(wanted.toSorted());
  return graph;
}

test("JavaScript reads a variable by member, index or pattern, and a .env file stays unread", async () => {
  const { nodes } = await expectReads(
    `
//- .env
PORT=hunter2
//- a.test.ts
function check() { return process.env.PORT; }
//- server.ts
import { env } from "node:process";
function port() { return process.env.PORT ?? process.env["HOST"]; }
function paths() { return process.env.PATHS.split(":"); }
function both() { const { USER, SHELL = "sh" } = process.env; }
function imported() { return env.LANG; }
function vite() { return import.meta.env.VITE_API; }
function deno() { return Deno.env.get("TOKEN"); }
function decoys(request, process) { request.env.NOT; process.env.NOR; globalThis.process.env.WRITTEN = "1"; }
`,
    [
      ...["PORT -> check", "PORT -> port", "HOST -> port", "PATHS -> paths", "USER -> both", "SHELL -> both"],
      ...["LANG -> imported", "VITE_API -> vite", "TOKEN -> deno"],
    ],
  );
  expect(nodes.filter(({ name }) => name === "PORT")).toMatchObject([{ id: "server.ts::PORT", label: "CodeResource" }]);
  expect(JSON.stringify(nodes)).not.toContain(".env");
});

test("each language's standard reader counts, and a namesake of the project does not", () =>
  expectReads(
    `
//- a.py
import os
from os import environ, getenv
KEY = "PY_CONSTANT"
def py(): return os.environ["PY_INDEX"], os.environ.get("PY_GET"), getenv(KEY), environ["PY_BARE"]
def wsgi(environ): return environ["NOT"], environ.get("NOT")
//- a.go
package a
import "os"
func golang() { os.Getenv("GO_GET"); os.LookupEnv("GO_LOOKUP") }
//- A.java
class A {
  void java() { System.getenv("JAVA_GET"); getenv("NOT"); }
  void getenv(String name) {}
}
//- a.c
void c(void) { getenv("C_GET"); }
//- a.cpp
namespace own { const char* getenv(const char* name) { return name; } }
void cpp() { std::getenv("CPP_GET"); own::getenv("NOT"); }
//- src/lib.rs
use std::env;
const KEY: &str = "RUST_CONSTANT";
fn var(name: &str) {}
fn rust() { env::var("RUST_VAR"); std::env::var_os(KEY); var("NOT"); }
//- a.rb
def ruby = [ENV["RUBY_INDEX"], ENV.fetch("RUBY_FETCH"), OTHER["NOT"]]
//- a.php
<?php
function php() { return [getenv('PHP_GET'), $_ENV['PHP_INDEX'], $other['NOT']]; }
//- A.cs
using System;
class B { void Sharp() { Environment.GetEnvironmentVariable("CS_GET"); } }
`,
    [
      ...["PY_INDEX", "PY_GET", "PY_CONSTANT", "PY_BARE"].map((name) => `${name} -> py`),
      ...["GO_GET -> golang", "GO_LOOKUP -> golang", "JAVA_GET -> java", "C_GET -> c", "CPP_GET -> cpp"],
      ...[
        "RUST_VAR -> rust",
        "RUST_CONSTANT -> rust",
        "CS_GET -> Sharp",
        "PHP_GET -> php",
        "PHP_INDEX -> php",
        "RUBY_INDEX -> ruby",
        "RUBY_FETCH -> ruby",
      ],
    ],
  ));

const idOf = (key) => key.id.replace(/\.$/, "");

test("config.get reads each profile, and an imported JSON file is read by its members", () =>
  expectReads(
    `
//- config/default.json
{ "db": { "host": "a", "port": 1 } }
//- config/production.yaml
db:
  host: b
//- other.json
{ "db": { "host": "c" }, "name": "x", "size": 1 }
//- src/db.js
const config = require("config");
const other = require("../other.json");
function connect() { return config.get("db.host"); }
function title() { return other.name.trim() + other.db.host; }
function decoys(cache) { cache.get("db.port"); config.get("port"); return cache.size; }
`,
    [
      "config/default.json::db.host -> connect",
      "config/production.yaml::db.host -> connect",
      "other.json::name -> title",
      "other.json::db.host -> title",
    ],
    idOf,
  ));

test("Viper, Spring and IConfiguration read the files that they load, by their own rules for names", () =>
  expectReads(
    `
//- go/shop.toml
[Server]
port = 1
//- go/config.toml
[server]
port = 2
//- go/load.go
package shop
import "github.com/spf13/viper"
func load() { viper.SetConfigName("shop"); viper.ReadInConfig() }
//- go/serve.go
package shop
import "github.com/spf13/viper"
func serve(v *viper.Viper) { v.GetInt("server.port") }
//- a/src/main/resources/application.yml
pool:
  max-size: 4
  name: x
//- b/src/main/resources/application.yml
pool:
  max-size: 8
//- a/src/main/java/Pool.java
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.env.Environment;
class Pool {
  @Value("\${pool.maxSize:2}") int size;
  String name(Environment env) { return env.getProperty("pool.name"); }
  String decoy() { return System.getProperty("pool.name"); }
}
//- appsettings.json
{ "Mail": { "Host": "a", "Port": 1 }, "ConnectionStrings": { "Main": "b" } }
//- Mailer.cs
using Microsoft.Extensions.Configuration;
class Mailer {
  private readonly IConfiguration config;
  string Host() => config["mail:host"];
  int Port() => config.GetSection("Mail").GetValue<int>("Port");
  string Db() => config.GetConnectionString("Main");
  string Decoy(System.Collections.Generic.Dictionary<string, string> map) => map["Mail:Host"];
}
`,
    [
      "go/shop.toml::Server.port -> serve",
      "a/src/main/resources/application.yml::pool.max-size -> Pool",
      "a/src/main/resources/application.yml::pool.name -> name",
      "appsettings.json::Mail.Host -> Host",
      "appsettings.json::Mail -> Port",
      "appsettings.json::Mail.Port -> Port",
      "appsettings.json::ConnectionStrings.Main -> Db",
    ],
    idOf,
  ));
