import { expect, test } from "vitest";
import { check, symbolsOf } from "../support/graph.ts";

const outlineOf = async (fixture) =>
  (await symbolsOf(fixture))
    .sort((a, b) => a.line - b.line)
    .map(({ label, qualifiedName, line, endLine }) => `${label} ${qualifiedName} ${line}-${endLine}`);

test("PostgreSQL's tables, views, functions and triggers refer to each other", () =>
  check(`
//- schema.sql
CREATE TYPE mood AS ENUM ('a;', 'b');
CREATE TABLE IF NOT EXISTS public."Users" (id int, state mood); -- @types mood
CREATE TABLE recent (id int);
CREATE TABLE orders (
  user_id int REFERENCES users (id), -- @uses Users
  owner int REFERENCES auth.recent (id) -- @uses none
);
COPY orders (id) FROM stdin;
it's CREATE TABLE orders (
\\.
ALTER TABLE ONLY recent ADD FOREIGN KEY (id) REFERENCES orders(id); -- @uses orders
//- logic.sql
CREATE OR REPLACE FUNCTION total(id int) RETURNS int AS $body$
BEGIN
  RAISE NOTICE 'FROM recent'; -- @uses none
  SELECT extract(day FROM recent) INTO x FROM orders o, users AS u; -- @uses orders Users
END;
$body$ LANGUAGE plpgsql;
CREATE VIEW report AS WITH recent AS (SELECT 1)
  SELECT TOTAL(1) FROM recent JOIN orders ON true; -- @calls total @uses orders
CREATE TABLE sales.lines (id int);
CREATE VIEW dumped AS SELECT 1 FROM ((lines l JOIN (SELECT 1 FROM orders) o ON (true))); -- @uses lines orders
ALTER FUNCTION total(id int) OWNER TO admin; -- @calls none @uses none
CREATE TRIGGER audit AFTER UPDATE ON orders EXECUTE FUNCTION total(); -- @uses orders @calls total
`));

test("routines of MySQL and SQL Server end where their bodies do", async () => {
  expect(
    await outlineOf(`
//- my.sql
DELIMITER $$
CREATE DEFINER=\`a\`@\`b\` PROCEDURE \`fill\`(n INT)
BEGIN
  IF n > 0 THEN SELECT CASE WHEN 1 THEN 'it\\'s' END; END IF;
END$$
DELIMITER ;
CREATE TABLE after_it (id INT);
//- ms.sql
${"\n".repeat(7)}CREATE PROCEDURE [dbo].[Load] @id INT AS
  SET NOCOUNT ON;
  SELECT 1;
GO
CREATE VIEW v AS SELECT 1
`),
  ).toEqual(["CodeFunction fill 2-5", "CodeResource after_it 7-7", "CodeFunction Load 8-10", "CodeResource v 12-12"]);
});

test("GraphQL operations call root fields, and use types and fragments", () =>
  check(`
//- schema.graphql
interface Node { id: ID! }
"""A type Decoy { }"""
type User implements Node { # @implements Node @types none
  type: [Role!]! # @types Role
}
enum Role { ADMIN }
union Result = User | Role # @types User Role
extend type Query {
  user(role: Role = ADMIN): User # @types Role User
  users: [User]
}
type Changes { user: User }
schema { mutation: Changes }
//- others.graphql
{ users } # @calls Query.users
mutation { user } # @calls Changes.user
//- parts.graphql
fragment Card on User { id } # @types User
//- load.gql
#import "./parts.graphql" @imports parts.graphql
query Load($role: Role) { # @types Role
  users: user(role: $role) { # @calls Query.user
    users ...Card # @calls none @uses Card
  }
}
`));

test("Protobuf names are found by scope, in imported files only", () =>
  check(`
//- proto/shop/item.proto
package shop.v1;
message Item { enum State { NEW = 0; } }
//- proto/other/item.proto
package shop.v1;
message Item {}
message Unseen {}
//- proto/shop/cart.proto
syntax = "proto3";
package shop.v1;
import "shop/item.proto"; // @imports proto/shop/item.proto
message Cart {
  message Line { Item.State state = 1 [(a) = { b: 1 }]; } // @types Item.State
  map<string, Line> lines = 1; // @types Cart.Line
  oneof pick { .shop.v1.Item item = 2; Unseen unseen = 3; } // @types proto/shop/item.proto::Item
}
service Carts {
  rpc Load(v1.Item) returns (stream Cart) { option (a) = 1; } // @types proto/shop/item.proto::Item Cart
}
`));

test("the labels of schema languages", async () => {
  expect(
    await outlineOf(`
//- a.proto
service Carts {
  rpc Load(A) returns (B);
}
//- a.graphql
${"\n".repeat(3)}scalar Date
"Asks."
type Query {
  now: Date
}
`),
  ).toEqual([
    "CodeResource Carts 1-3",
    "CodeMethod Carts.Load 2-2",
    "CodeType Date 4-4",
    "CodeClass Query 6-8",
    "CodeMethod Query.now 7-7",
  ]);
});
