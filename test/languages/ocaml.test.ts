import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("files are modules, which can be opened, included and renamed", () =>
  check(`
//- lib/dune
(library (public_name shop))
//- lib/tax.mli
val rate : int -> int
//- lib/tax.ml
type t = { n : int }
let rate x = x
module Eu = struct let vat x = rate x end (* @calls lib/tax.ml::rate *)
//- lib/list.ml
let map x = x
//- lib/cart.ml
include Tax (* @imports lib/tax.ml *)
let total (x : t) = x |> Eu.vat (* @calls Eu.vat @types t *)
//- bin/dune
(executable (name main))
//- bin/main.ml
let rate x = x
let a () = Shop.Cart.total 1 (* @calls total *)
open Shop
module E = Tax.Eu
let b () = E.vat @@ rate 1 (* @calls Eu.vat bin/main.ml::rate *)
let c () = Cart.(rate 1) (* @calls lib/tax.ml::rate *)
let d () = rate 1 (* @calls bin/main.ml::rate *)
let e () = Stdlib.List.map Cart.total [] (* @calls none @uses total *)
//- other/dune
(executable (name other))
//- other/other.ml
let () = List.map (Tax.rate 1) (* @calls none *)
`));

test("a name means its latest binding", () =>
  check(`
//- a.ml
let f x = x
let f x = f x (* @calls f:1 *)
let rec even n = odd n (* @calls odd *)
and odd n = even n (* @calls even *)
let g f { odd } = f (odd 1) (* @calls none *)
let h x = match x with Some f -> f 1 | None -> even 1 (* @calls even *)
let k () = let f y = f y in f 1 (* @calls f:2 k.f *)
//- b.ml
let () = A.f 1 (* @calls f:2 *)
`));

test("functors and classes", () =>
  check(`
//- a.ml
module type S = sig val show : int -> string end
module Make (X : S) = struct let print x = X.show x end (* @calls S.show *)
module P = Make (struct let show _ = "" end)
let () = P.print 1 (* @calls Make.print *)
class base = object method run = 1 end
class job = object (self)
  inherit base (* @inherits base *)
  method go = self#run (* @calls base.run *)
end
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.ml
(** Adds up. *)
let sum a : int =
  if a && a then 1 else 2
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "let sum a : int", doc: "Adds up.", complexity: 3, returnType: "int" },
  ]);
});
