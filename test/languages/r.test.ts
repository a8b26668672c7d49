import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("a package's files share one namespace", () =>
  check(`
//- pkg/DESCRIPTION
Package: shop
//- pkg/R/cart.R
total <- function(x) round2(x) |> tax() # @calls round2 tax
hide <- function(tax) tax(1) # @calls none
each <- function(x) lapply(x, tax) %or% 1 # @uses tax @calls %or%
again <- function(x) { tax <- x[1]; tax(2) } # @calls tax
area <- function(x) UseMethod("area")
//- pkg/R/util.R
round2 = function(x) stats::tax(x) # @calls none
tax <- function(x) x %>% round2 # @calls round2
\`%or%\` <- function(a, b) a
area.square <- function(x) 1 # @implements area
//- pkg/tests/testthat/test-cart.R
total(1) # @calls total
//- scripts/helpers.R
tidy <- function() 1
//- scripts/run.R
source("scripts/helpers.R") # @imports scripts/helpers.R
shop::total(tidy()) # @calls total tidy
tax(1) # @calls none
`));

test("R6 and S4 classes", () =>
  check(`
//- R/a.R
Base <- R6::R6Class("Base", public = list(run = function() 1), private = list(step = function() 1))
Job <- R6Class("Job", inherit = Base, public = list( # @inherits Base
  initialize = function() private$step(), # @calls Base.step
  run = function() super$run() # @calls Base.run @implements Base.run
))
go <- function() {
  job <- Job$new() # @calls Job
  job$run() # @calls Job.run
}
setClass("Shape")
setClass("Circle", contains = "Shape") # @inherits Shape
setGeneric("size", function(x) standardGeneric("size"))
setMethod("size", "Circle", function(x) go()) # @implements size:12 @types Circle @calls go
size(new("Circle")) # @calls size:12 Circle
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.R
#' Adds up.
sum2 <- function(a, b) {
  if (a && b) 1
}
`);
  expect(symbols.filter(({ name }) => name === "sum2")).toMatchObject([
    { name: "sum2", signature: "sum2 <- function(a, b)", doc: "Adds up.", complexity: 3 },
  ]);
});
