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
//- A.cs
using System;
class B { void Sharp() { Environment.GetEnvironmentVariable("CS_GET"); } }
`,
    [
      ...["PY_INDEX", "PY_GET", "PY_CONSTANT", "PY_BARE"].map((name) => `${name} -> py`),
      ...["GO_GET -> golang", "GO_LOOKUP -> golang", "JAVA_GET -> java", "C_GET -> c", "CPP_GET -> cpp"],
      ...["RUST_VAR -> rust", "RUST_CONSTANT -> rust", "CS_GET -> Sharp", "RUBY_INDEX -> ruby", "RUBY_FETCH -> ruby"],
    ],
  ));
