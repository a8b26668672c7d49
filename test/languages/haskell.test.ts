import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("imports and exports decide what a name means", () =>
  check(`
//- src/Shop/Tax.hs
module Shop.Tax (rate, skip, (<+>)) where
rate x = secret x -- @calls secret
secret x = x
skip x = x
a <+> b = a
//- src/Shop.hs
module Shop (module Shop.Tax, total) where
import Shop.Tax -- @imports src/Shop/Tax.hs
total [] = 0
total (x:xs) = rate x <+> total xs -- @calls rate <+> total
//- src/My/Data/List.hs
module My.Data.List where
sort x = x
//- app/Main.hs
import Shop hiding (skip)
import qualified Shop.Tax as T
import Data.List (sort) -- @imports none
main = do
  print $ rate 1 -- @calls rate
  print (secret (skip (sort []))) -- @calls none
  mapM_ T.skip [] -- @uses skip @calls none
  total <- other -- @calls other
  total 1 -- @calls none
other = go . total -- @calls other.go total
  where go rate = rate 1 -- @calls none
third x = let rate = 1 in case x of { Just total -> total rate } -- @calls none @uses none
`));

test("classes and instances", () =>
  check(`
//- Shape.hs
module Shape (Shape(..), Named) where
class Named a
class Named a => Shape a where -- @inherits Named
  area :: a -> Int
//- Box.hs
module Box where
import Shape (Shape(..))
data Box = Box { side :: Int }
instance Shape Box where -- @implements Shape
  area b = side b -- @implements Shape.area
twice :: Box -> Int -- @types Box
twice b = area b -- @calls Shape.area
unit = Box 1 -- @uses Box @calls none
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- A.hs
module A where
-- | Adds up.
sum2 :: Int -> Int
sum2 0 = 0
sum2 a = if a then 1 else 2
`);
  expect(symbols.filter(({ name }) => name === "sum2")).toMatchObject([
    { name: "sum2", signature: "sum2 :: Int -> Int", doc: "Adds up.", complexity: 3, endLine: 5, returnType: "Int" },
  ]);
});
