import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("require leads to the table that a module returns", () =>
  check(`
//- lua/shop/cart.lua
local M = {}
local function round(n) return n end
function M.total(n) return round(n) end -- @calls round
M.clear = function() M.total(0) end -- @calls M.total
M = freeze(M)
return M
//- lua/shop/tax/init.lua
local function rate() end
return { rate = rate, of = function() end }
//- lua/shop/json.lua
return { decode = function() end }
//- lua/shop/log.lua
return function() end
//- lua/shop/main.lua
local cart = require("shop.cart") -- @imports lua/shop/cart.lua
local ok, tax = pcall(require, "shop.tax")
local json = require "json" -- @imports none
local function run(round)
  cart.clear() -- @calls M.clear
  tax.rate(tax.of()) -- @calls rate of
  require("shop.log")("x") -- @calls log
  pcall(cart.total, 1) -- @calls M.total
  table.sort({}, cart.total) -- @uses M.total
  round(json.decode()) -- @calls none
end
`));

test("metatables make classes", () =>
  check(`
//- animal.lua
local Animal = {}
Animal.__index = Animal
function Animal.new() return setmetatable({}, Animal) end
function Animal:speak() self:breathe() end -- @calls Animal.breathe
function Animal:breathe() end
function Animal:match() end
return Animal
//- dog.lua
local Animal = require("animal")
local Dog = setmetatable({}, { __index = Animal }) -- @inherits Animal
function Dog:speak() self:breathe() end -- @calls Animal.breathe @implements Animal.speak
local Cat = Animal:extend() -- @inherits Animal
function Cat:purr(text)
  Animal.new():speak() -- @calls Animal.new Animal.speak
  text:match("a") -- @calls none
  text.breathe() -- @calls none
end
`));

test("globals are shared, and locals hide them", () =>
  check(`
//- a.lua
Game = {}
function start() end
//- b.lua
function Game.draw() end
//- c.lua
local later
local function early() later() end -- @calls later
function later() start(Game.draw()) end -- @calls start Game.draw
for _, start in ipairs({}) do start() end -- @calls none
local start = start() -- @calls a.lua::start
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.lua
--- Adds up.
function sum(a, b)
  if a and b then return 1 end
end
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "function sum(a, b)", doc: "Adds up.", complexity: 3 },
  ]);
});
