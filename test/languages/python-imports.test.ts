import { expect, test } from "vitest";
import { check, graphOf } from "../support/graph.ts";

test("relative imports reach modules, packages and submodules", () =>
  check(`
//- shop/__init__.py
from . import tax # @imports shop/tax.py
from .cart import total as cart_total
//- shop/tax.py
def rate(): ...
//- shop/cart.py
def total(): ...
//- shop/web/total.py
def rate(): ...
//- shop/web/view.py
from .. import tax, cart_total
from ..cart import total # @imports shop/cart.py
from .... import nowhere # @imports none
def show():
    tax.rate() # @calls shop/tax.py::rate
    cart_total() # @calls total
`));

test("a dotted import binds its first name, also through namespace packages in two roots", () =>
  check(`
//- one/pyproject.toml
//- one/src/acme/cloud/disk.py
def mount(): ...
//- two/pyproject.toml
//- two/src/acme/cloud/net.py
def dial(): ...
//- app/main.py
import acme.cloud.disk # @imports one/src/acme/cloud/disk.py
from acme.cloud import net # @imports two/src/acme/cloud/net.py
import acme.cloud.net as network
acme.cloud.disk.mount() # @calls mount
network.dial() # @calls dial
net.dial() # @calls dial
`));

test("a module in a package hides neither the standard library nor an installed one", () =>
  check(`
//- pkg/__init__.py
//- pkg/json.py
import json # @imports none
def loads(text): ...
//- pkg/redis.py
def connect(): ...
//- pkg/user.py
import json, redis # @imports none
json.loads("") # @calls none
redis.connect() # @calls none
//- spaced/csv.py
def reader(): ...
//- spaced/user.py
import csv # @imports none
//- tests/fixtures/requests/__init__.py
//- main.py
import requests # @imports none
`));

test("scripts import their siblings", () =>
  check(`
//- tools/helpers.py
def go(): ...
//- tools/calendar.py
//- other/helpers.py
def go(): ...
//- tools/run.py
import calendar # @imports tools/calendar.py
from helpers import go
if __name__ == "__main__":
    go() # @calls tools/helpers.py::go
`));

test("each project of a monorepo prefers its own packages, and sees the roots that others declare", () =>
  check(`
//- a/pyproject.toml
[tool.setuptools.package-dir]
"" = "code"
//- a/code/single.py
//- a/code/common/__init__.py
//- b/setup.cfg
[options]
package_dir =
    = modules
//- b/modules/common/__init__.py
//- b/modules/lone.py
//- b/tests/test_it.py
import common # @imports b/modules/common/__init__.py
import single # @imports a/code/single.py
import lone # @imports b/modules/lone.py
`));

test("a broken pyproject.toml is reported with its line", async () => {
  const { problems } = await graphOf("//- pyproject.toml\n[project]\nname = \n//- a.py\n");
  expect(JSON.stringify(problems)).toMatch(/pyproject\.toml.*line 2/);
});

test("a workspace that is itself a package is imported by its own name only", () =>
  check(`
//- __init__.py
from mill.stones import grind
//- stones.py
def grind(): ...
//- errors.py
//- wheel.py
from mill import grind
from requests.errors import Timeout # @imports none
grind() # @calls grind
`));

test("a root package with an empty __init__.py is known by its modules", () =>
  check(`
//- __init__.py
//- stones.py
def grind(): ...
//- wheel.py
from mill.stones import grind # @imports stones.py
from numpy import array # @imports none
`));

test("wildcard imports respect __all__ and leading underscores", () =>
  check(`
//- listed.py
__all__ = ["shown"]
__all__ += ["_odd"]
__all__.append("late")
def shown(): ...
def _odd(): ...
def late(): ...
def hidden(): ...
//- plain.py
from listed import *
def public(): ...
def _private(): ...
//- main.py
from plain import * # @imports plain.py
shown(); late(); public() # @calls shown late public
hidden(); _private() # @calls none
//- direct.py
from listed import *
_odd() # @calls _odd
`));

test("imports in functions and under try and if", () =>
  check(`
//- fast.py
def parse(): ...
class Tree:
    def walk(self): ...
//- main.py
from typing import TYPE_CHECKING
try:
    from fast import parse # @imports fast.py
except ImportError:
    parse = None
if TYPE_CHECKING:
    from fast import Tree
def walk(): ...
def run(tree: "Tree"):
    from fast import parse as walk
    walk() # @calls parse
    parse() # @calls parse
    tree.walk() # @calls Tree.walk
def other():
    walk() # @calls main.py::walk
`));

test("a stub stands in for a missing module, and yields to one that exists", () =>
  check(`
//- native.pyi
class Handle:
    def close(self) -> None: ...
def attach() -> Handle: ...
//- both.pyi
def work() -> int: ...
//- both.py
def work(): return 1
//- main.py
from native import attach # @imports native.pyi
from both import work
attach().close() # @calls attach Handle.close
work() # @calls both.py::work
`));

test("a stub gives the types, and its implementation takes the edges", () =>
  check(`
//- m.py
def make(): return registry[0]
class Box:
    def open(self): ...
class Door:
    def open(self): ...
def undeclared(): ...
//- m.pyi
def make() -> Box: ...
class Box:
    def open(self) -> None: ...
//- main.py
from m import make, undeclared, Box # @imports m.py
make().open() # @calls m.py::make m.py::Box.open
undeclared() # @calls undeclared
class Crate(Box): ... # @inherits m.py::Box
`));

test("an import comes before the fallback that stands in for it", () =>
  check(`
//- fast.py
def parse(): ...
//- main.py
try:
    from fast import parse
except ImportError:
    def parse(): ...
parse() # @calls fast.py::parse
`));
