import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("calls follow aliases, imports and arity", () =>
  check(`
//- lib/cart.ex
defmodule Shop.Cart do
  def total([]), do: 0
  def total([_ | rest]), do: total(rest, 0) # @calls Shop.Cart.total:4
  def total(_, n, m \\\\ 1), do: hidden(n) # @calls Shop.Cart.hidden
  defp hidden(n), do: n
  defmodule Line do
    def new, do: hidden(1) # @calls none
  end
  def line, do: Line.new() # @calls Shop.Cart.Line.new
end
//- lib/util.ex
defmodule Shop.Util do
  def tidy(x), do: x
  def skip(x), do: x
end
//- src/clock.erl
-module(clock).
-export([now/0]).
now() -> 1.
//- lib/main.ex
defmodule Shop.Main do
  alias Shop.{Cart, Util} # @imports lib/cart.ex lib/util.ex
  import Util, except: [skip: 1]
  defdelegate sum(x), to: Cart, as: :total # @calls Shop.Cart.total:2
  def run(x) do
    x |> Cart.total(1) |> tidy # @calls Shop.Cart.total:4 Shop.Util.tidy
    Enum.map(x, &Cart.total/1) # @uses Shop.Cart.total:2 @calls none
    skip(x.tidy) # @calls none
    :clock.now() # @calls clock.now
    Task.async(Util, :skip, [1]) # @awaits Shop.Util.skip
  end
  def only(x) do
    import Cart, only: [line: 0]
    total(line()) # @calls Shop.Cart.line
  end
end
`));

test("behaviours, protocols and use", () =>
  check(`
//- a.ex
defmodule Store do
  @type key :: atom
  @callback get(key) :: term # @types Store.key
  defmacro __using__(_) do
    quote do
      import Store
      def ping, do: 1
    end
  end
  def helper, do: 1
end
defprotocol Size do
  def size(x)
end
//- b.ex
defmodule Disk do
  use Store # @calls Store.__using__
  @behaviour Store # @implements Store
  def get(k), do: helper() # @implements Store.get @calls Store.helper
  def all, do: Size.size(Disk.ping()) # @calls Size.size Store.__using__.ping
  defimpl Size do # @implements Size
    def size(_), do: 0 # @implements Size.size
  end
end
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.ex
defmodule A do
  @doc "Adds up."
  def sum(0), do: 0
  def sum(a) do
    if a, do: 1
  end
end
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "def sum(0)", doc: "Adds up.", complexity: 3, endLine: 6 },
  ]);
});
