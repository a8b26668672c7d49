import { expect, test } from "vitest";
import { clusteringOf } from "../../src/engines/graph/clustering.ts";
import { mapOf } from "../../src/engines/map/map.ts";
import { mapRequest, mapView } from "../../src/engines/map/types.ts";
import { createProject } from "../support/project.ts";

const range = (count) => Array.from({ length: count }, (_, i) => i);

/** `src/big` has too many files to open unasked. */
const FILES = {
  "src/db/store.ts": "export function save() { flush(); }\nfunction flush() {}\nexport class Disk { spinUp() {} }",
  "src/db/limits.ts": "export const LIMIT = 3;",
  "src/api/orders.ts": `import { save } from "../db/store"; import { LIMIT } from "../db/limits";
    export function order(disk) { save();
      save(); disk.spinUp(); return LIMIT; }`,
  "test/orders.test.ts": 'import { order } from "../src/api/orders";\nexport function check() { order(); }',
  ...Object.fromEntries(
    range(60).map((i) => [
      `src/big/f${i}.ts`,
      `import { save } from "../db/store";\nexport function f${i}() { save(); }`,
    ]),
  ),
};

function mapper(files = FILES) {
  const project = createProject(files);
  const workspace = project.open();
  const map = (asked = {}) =>
    workspace.read(({ graph }) => {
      const request = mapRequest.parse(asked);
      const clustering = request.grouping === "communities" ? clusteringOf(graph, "file") : undefined;
      return mapView.parse(mapOf(graph, request, project.root, clustering));
    });
  return { project, map };
}

const idsOf = ({ nodes }) => nodes.map(({ id }) => id).sort();
const edgesOf = ({ edges }) =>
  edges.map(({ from, to, sites, guesses }) => `${from} > ${to} ${sites}/${guesses}`).sort();
const membersOf = ({ nodes }, id) => nodes.filter(({ parent }) => parent === id);

test("the map opens below a lone folder, without tests, and sums edges with their guesses", async () => {
  const { map } = mapper();
  const view = await map();
  expect(idsOf(view)).toEqual(["src/api/orders.ts", "src/big", "src/db/limits.ts", "src/db/store.ts"]);
  expect(edgesOf(view)).toEqual([
    "src/api/orders.ts > src/db/limits.ts 1/0",
    "src/api/orders.ts > src/db/store.ts 3/1",
    "src/big > src/db/store.ts 60/0",
  ]);
  expect(view.hiddenFiles).toBe(1);
  expect(edgesOf(await map({ everything: true }))).toContain("test/orders.test.ts > src/api/orders.ts 1/0");
});

test("a large group opens by pages, and loses no edge", async () => {
  const { map } = mapper();
  const expanded = ["src/big"];
  for (const left of ["36 more", "12 more", undefined]) {
    const view = await map({ expanded });
    const more = membersOf(view, "src/big").find(({ kind }) => kind === "more");
    expect(more?.name).toBe(left);
    const leaving = view.edges.filter(({ from }) => from.startsWith("src/big"));
    expect(leaving.reduce((sum, { sites }) => sum + sites, 0)).toBe(60);
    expanded.push(more?.opens);
  }
});

test("an open file hands its edges to its symbols", async () => {
  expect(edgesOf(await mapper().map({ expanded: ["src/db/store.ts"] }))).toEqual([
    "src/api/orders.ts > src/db/limits.ts 1/0",
    "src/api/orders.ts > src/db/store.ts::Disk#spinUp() 1/1",
    "src/api/orders.ts > src/db/store.ts::save() 2/0",
    "src/big > src/db/store.ts::save() 60/0",
    "src/db/store.ts::save() > src/db/store.ts::flush() 1/0",
  ]);
});

test("a selected symbol comes with its neighbours, and what is left out is said", async () => {
  const { map } = mapper();
  const view = await map({ selected: "save" });
  expect(view.shownAs).toEqual([["save", ["src/db/store.ts::save()"]]]);
  expect(edgesOf(view)).toContain("src/api/orders.ts::order() > src/db/store.ts::save() 2/0");
  expect(edgesOf(view)).toContain("src/big//more > src/db/store.ts::save() 51/0");
  expect(view.notes).toEqual(["10 of 61 callers and users drawn singly."]);
  expect((await map({ selected: "order" })).notes).toEqual([
    "0 of 1 callers and users drawn singly; 1 hidden with tests and docs.",
  ]);
  expect(idsOf(await map({ selected: "check" }))).toContain("test/orders.test.ts::check()");
  expect(idsOf(await map({ selected: "order", everything: true }))).toContain("test/orders.test.ts::check()");
  expect((await map({ selected: "nothing" })).notes).toEqual(["nothing is not on this map."]);
});

test("highlights past the limit are shown by the node that holds them", async () => {
  const highlighted = range(25).map((i) => `src/big/f${i}.ts::f${i}()`);
  const { shownAs, notes } = await mapper().map({ highlighted });
  expect(shownAs.map(([, [id]]) => id)).toEqual([...highlighted.slice(0, 20), ...range(5).map(() => "src/big//more")]);
  expect(notes).toEqual(["20 of 25 highlighted nodes drawn singly."]);
});

test("communities hold each file once", async () => {
  const { nodes } = await mapper().map({ grouping: "communities" });
  expect(nodes.some(({ kind }) => kind === "community")).toBe(true);
  expect(nodes.filter(({ state }) => state === "closed").reduce((sum, { files }) => sum + files, 0)).toBe(63);
});

test("after edits, the map is that of a cold index", async () => {
  const { project, map } = mapper();
  const before = await map();
  const edit = { "src/db/store.ts": "export function renamed() {}\nexport class Disk { spinUp() {} }" };
  project.write(edit);
  project.remove("src/db/limits.ts");
  const { "src/db/limits.ts": _, ...left } = FILES;
  const after = await map();
  expect(after).not.toEqual(before);
  expect(after).toEqual(await mapper({ ...left, ...edit }).map());
});
