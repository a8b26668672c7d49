import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("calls go by module, name and arity", () =>
  check(`
//- include/shop.hrl
-record(item, {price}).
-define(LOG(X), log:write(X)).
//- src/log.erl
-module(log).
-export([write/1, write/2]).
-type level() :: atom().
-callback format(level()) -> ok. % @types log.level
write(X) -> write(X, 1). % @calls log.write:6
write(_, _) -> ok.
//- src/cart.erl
-module(cart).
-behaviour(log). % @implements log
-export([format/1]).
-import(log, [write/2]).
-include("shop.hrl"). % @imports include/shop.hrl
format(#item{}) -> write(1, 2); % @implements log.format @types item @calls log.write:6
format(M) ->
    log:write(1), % @calls log.write:5
    ?LOG(1), % @calls LOG
    ?MODULE:format(1), % @calls cart.format
    spawn(log, write, [1]), % @awaits log.write:5
    lists:map(fun log:write/2, []), % @uses log.write:6
    io:format("a"), % @calls none
    M:write(1). % @calls none @unresolved write
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.erl
-module(a).
%% Adds up.
-spec sum(t) -> ok.
sum(0) -> 0;
sum(A) -> A andalso A.
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "sum(0)", doc: "Adds up.", complexity: 3, endLine: 5, exported: false },
  ]);
});
