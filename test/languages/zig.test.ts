import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

test("calls follow imports and declared types", () =>
  check(`
//- src/Cart.zig
const Self = @This();
const item = @import("item.zig"); // @imports src/item.zig
items: []const item.Item,
item: ?*item.Item,
pub fn init() !Self { return .{}; }
pub fn total(self: *Self) void {
    for (self.items) |each| each.price(); // @calls Item.price
    if (self.item) |one| one.price(); // @calls Item.price
    self.items[0].price(); // @calls Item.price
}
//- src/item.zig
pub const Item = struct {
    pub fn price(self: Item) void { helper(self); } // @calls helper
};
pub const Other = struct { pub fn price(self: Other) void {} pub fn append(self: Other) void {} };
fn helper(it: Item) void {} // @types Item
pub fn List(comptime T: type) type {
    return struct { pub fn push(self: *@This(), x: T) void {} };
}
//- src/main.zig
const std = @import("std"); // @imports none
const Cart = @import("Cart.zig");
const List = @import("item.zig").List;
fn main(gpa: std.mem.Allocator, list: std.ArrayList(u8)) !void {
    var cart = try Cart.init(); // @calls Cart.init
    cart.total(); // @calls Cart.total
    const other: Cart = try .init(); // @calls Cart.init
    var numbers = List(u8){}; // @calls List
    numbers.push(1); // @calls List.push
    const made = try gpa.create(Cart);
    made.total(); // @calls Cart.total
    list.append(); // @calls none
    std.sort(later); // @uses later
}
fn later() void {}
test "runs" { later(); } // @calls later
`));

test("a function is one node, with its details", async () => {
  const symbols = await symbolsOf(`
//- a.zig
/// Adds up.
pub fn sum(a: bool) u8 {
  if (a and a) return 1;
}
`);
  expect(symbols.filter(({ name }) => name === "sum")).toMatchObject([
    { name: "sum", signature: "pub fn sum(a: bool) u8", doc: "Adds up.", complexity: 3, returnType: "u8" },
  ]);
});
