import { expect, test } from "vitest";
import { check, graphOf, symbolsOf } from "../support/graph.ts";

test("a template of <script setup> uses components, calls handlers and types its loops", () =>
  check(`
//- package.json
{}
//- src/cart.ts
export class Item { price() {} }
export class Decoy { price() {} }
export function items(): Item[] { return []; }
export function format(value) {}
//- src/parts/ResetLink.vue
<template><a /></template>
//- src/parts/Lazy.vue
<template><a /></template>
//- src/components/form/Field.vue
<template><input></template>
//- src/components/Button.vue
<template><b /></template>
//- src/Shop.vue
<template>
  <button @click.stop="buy">{{ 1 < 2 ? format(1) : "<b>" }}</button> <!-- @calls buy format -->
  <reset-link /> <!-- @uses ResetLink -->
  <Lazy /> <!-- @uses Lazy -->
  <FormField /> <!-- @uses Field -->
  <Button /> <!-- @uses none -->
  <li
    :title="item.price()" v-for="(item, i) in all" :key="items()"></li> <!-- @calls Item.price items -->
  <List #row="{ buy }"><a @click="buy()" /></List> <!-- @calls none -->
  <a @click="buy(); format(2)" /> <!-- @calls buy format -->
  <pre v-pre>{{ buy() }}</pre> <!-- @calls none -->
</template>
<script setup lang="ts">
import { Button } from "some-library";
import { format, items } from "@/cart"; // @imports src/cart.ts
import ResetLink from "./parts/ResetLink.vue"; // @imports src/parts/ResetLink.vue
const all = items();
const Lazy = defineAsyncComponent(() => import("./parts/Lazy.vue"));
function buy(): void { format(3); } // @calls format
</script>
<docs><script>function buy() {}</script></docs>
`));

test("the options API gives the component its members", () =>
  check(`
//- api.js
export class Api { load() {} }
export class Decoy { load() {} save() {} $emit() {} }
export function save() {}
export const paging = { methods: { next() {} } };
//- Row.vue
<script>export default {};</script>
//- Late.vue
<template><p /></template>
//- Table.vue
<template>
  <Late /> <!-- @uses Late -->
  <my-row @click="save" /> <!-- @calls Table.save -->
  <p>{{ total }} {{ api.load() }}</p> <!-- @uses Table.total @calls Api.load -->
</template>
<script>
import { Api, paging, save } from "./api";
import Row from "./Row";
export default defineComponent({
  components: { MyRow: Row, Late: () => import("./Late.vue") }, // @uses Row
  mixins: [paging],
  data() { return { api: new Api() }; },
  computed: { total() { return this.save(); } }, // @calls Table.save
  watch: { total: { handler() { this.save(); } } }, // @calls Table.save
  mounted() { this.api.load(); this.next(); }, // @calls Api.load paging.methods.next
  methods: {
    save() { save(); this.$emit("saved"); }, // @calls api.js::save @unresolved none
  },
});
</script>
//- main.js
import Table from "./Table.vue";
mount(Table); // @uses Table
`));

test("a class component is its own node", () =>
  check(`
//- Counter.vue
<template><a @click="add" /></template> <!-- @calls Counter.add -->
<script lang="ts">
export default class Counter extends Vue { add() {} }
</script>
`));

test("a broken template expression costs only itself, and is reported", async () => {
  const { edges, problems } = await graphOf(`
//- A.vue
<template>
  <a :b="1 +" />
  <a v-for="a b in x" @click="go" />
</template>
<script setup>function go() {}</script>
`);
  expect(problems).toMatchObject([
    { kind: "warning", line: 2 },
    { kind: "warning", line: 3 },
  ]);
  expect(edges.filter((edge) => edge.type === "CALLS").map((edge) => edge.to.name)).toEqual(["go"]);
});

test("a component spans its file, and its functions keep their lines", async () => {
  const symbols = await symbolsOf(`
//- user-card/index.vue
<template><p /></template>

<script setup>
function show() {}
</script>
`);
  expect(symbols.map(({ name, label, line, endLine }) => [name, label, line, endLine]).sort()).toEqual([
    ["UserCard", "CodeClass", 1, 5],
    ["show", "CodeFunction", 4, 4],
  ]);
});

test("Svelte's blocks, directives and runes", () =>
  check(`
//- package.json
{}
//- src/lib/cart.ts
export class Item { price() {} }
export class Cart { items: Item[] = []; async load() {} }
export class Decoy { price() {} load() {} }
export function tooltip() {}
//- src/lib/Row.svelte
<script module>export function reset() {}</script>
//- src/routes/Page.svelte
<script lang="ts">
  import { Cart, tooltip } from "$lib/cart"; // @imports src/lib/cart.ts
  import Row, { reset } from "$lib/Row.svelte";
  let cart = $state(new Cart());
  function buy() { reset(); } // @calls reset
</script>
<button on:click|once={buy} use:tooltip title="a {"}"} b">x</button> <!-- @calls buy tooltip -->
<button onclick={() => { if (1 > 0) buy(); }} {...rest} /> <!-- @calls buy -->
{#each cart.items as item, i (item.id)}
  <Row cost={item.price()}/> <!-- @uses Row @calls Item.price -->
{:else}
  {@const text = \`\${buy()} }\`} <!-- @calls buy -->
{/each}
{#await cart.load() then buy} <!-- @awaits Cart.load -->
  {buy()} <!-- @calls none -->
{/await}
{#if cart}{:else if buy()}{/if} <!-- @calls buy -->
<style>a { color: red }</style>
`));

test("a page links files, and its scripts and handlers call theirs", () =>
  check(`
//- site/js/app.js
function start() {}
//- site/src/main.ts
export {};
//- site/index.html
<SCRIPT src="js/app.js?v=2"></SCRIPT> <!-- @imports site/js/app.js -->
<script type="module" src="/src/main.ts"></script> <!-- @imports site/src/main.ts -->
<script src="https://example.com/js/app.js"></script> <!-- @imports none -->
<script type="text/template">start()</script> <!-- @calls none -->
<button onclick="go(); return false">Go</button> <!-- @calls go -->
<script>
  const user = {{ user|json }};
  {% if user %}
  function go() { start(); } // @calls start
  {% endif %}
</script>
`));
