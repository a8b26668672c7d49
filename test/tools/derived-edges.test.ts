import { expect, test } from "vitest";
import { isTestFile } from "../../src/model/test-files.ts";
import { graphOf } from "../support/graph.ts";

async function edgesOf(fixture, type) {
  const { edges } = await graphOf(fixture);
  const rows = edges.filter((edge) => edge.type === type);
  return rows.map(({ from, to, arg_to_param }) => `${from.name} -> ${to.name} ${arg_to_param ?? ""}`.trim()).sort();
}

test("a test file is known by each language's paths and names", () => {
  const tests = `a_test.go a.spec.ts a.cy.js test_a.py conftest.py CartTest.java CartIT.kt Shop.Tests/A.cs CartTests.swift
    app/src/androidTest/A.kt a_spec.rb CartSpec.scala db_unittest.cc cart_SUITE.erl a_test.exs test-cart.R a-tests.el`;
  expect(tests.split(/\s+/).filter((path) => !isTestFile(path))).toEqual([]);
  const others = "latest.go contest/a.py TypeSpec.java Contest.java GIT.java attestation.ts src/testing.rs";
  expect(others.split(" ").filter(isTestFile)).toEqual([]);
});

test("TESTS runs from a case, or else its suite, to code outside the tests", async () => {
  const fixture = `
//- cart.py
def total(): return tax()
def tax(): pass
def clear(): pass
def test_connection(): tax()
//- tests/conftest.py
from cart import tax
def fixture(): tax()
//- tests/test_cart.py
from cart import total, clear
def helper(): clear()
class TestCart:
    def test_total(self):
        def inner(): total()
        helper(); inner(); total()
//- view.jsx
export function View() {}
//- view.test.jsx
import { View } from "./view";
it("renders", () => render(<View />));
//- src/lib.rs
pub fn parse() {}
pub fn reset() { parse(); }
#[cfg(test)]
mod tests {
    use super::*;
    fn set_up() { reset(); }
    #[tokio::test]
    async fn parses() { set_up(); parse(); }
}
//- Box.java
class Box { static void open() {} }
//- BoxTest.java
class BoxTest { @Test void opens() { Box.open(); } }
`;
  expect(await edgesOf(fixture, "TESTS")).toEqual([
    "opens -> open",
    "parses -> parse",
    "test_cart.py -> clear",
    "test_total -> total",
    "tests -> reset",
    "view.test.jsx -> View",
  ]);
});

test("DATA_FLOWS runs from the producer of each argument to the function that receives it", async () => {
  const fixture = `
//- lib.py
def load(): pass
def save(rows, name, *more): pass
class Cart:
    def __init__(self, rows): pass
    def add(self, item): pass
//- main.py
from lib import load, Cart, save as store
def nested(): Cart(load())
def through_local():
    rows = load()
    store(rows, "a", 1, 2)
def named(cart): store(name=load(), rows=cart)
def explicit(cart): Cart.add(cart, 1)
def none(): load()
//- a.ts
async function read() {}
function write(text: unknown) {}
async function copy() { write(await read()); }
//- a.c
int make(void) { return 1; }
void take(int size) {}
void run(void) { take(make()); }
`;
  expect(await edgesOf(fixture, "DATA_FLOWS")).toEqual([
    "explicit -> add 0:item",
    "load -> __init__ 0:rows",
    "load -> save 0:rows",
    "load -> save name",
    "make -> take 0:size",
    "named -> save rows",
    "read -> write 0:text",
    "through_local -> save 1:name, 2:more, 3:more",
  ]);
});
