/**
 * Indexes a fixture through the real pipeline. A fixture is text in which `//- path` starts each file.
 *
 * A marker at the end of a line gives all the targets of one kind of edge whose site is on that line:
 * `// @calls Cart.total save`, or `# @calls none`. A target is a qualified name, with `file::` before it or `:line`
 * after it where it is ambiguous. A constructor counts as its class, unless the marker names it.
 */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect } from "vitest";
import { exportRows } from "../../src/engines/export.ts";
import { createWorkspaces } from "../../src/workspace/workspaces.ts";

const scratch = mkdtempSync(path.join(tmpdir(), "lodegraph-fixtures-"));
const workspaces = createWorkspaces({ serving: false, home: path.join(scratch, "home"), env: {} });
afterAll(async () => {
  await workspaces.close();
  rmSync(scratch, { recursive: true, force: true });
});

export function filesOf(fixture) {
  const [, ...parts] = fixture.split(/^\/\/- (.+)\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 ? [] : [[part.trim(), parts[i + 1]]])));
}

async function index(fixture) {
  const root = mkdtempSync(path.join(scratch, "project-"));
  for (const [file, text] of Object.entries(filesOf(fixture))) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  return workspaces.open(root).read(({ graph }) => {
    const rows = [...exportRows(graph)];
    return {
      nodes: rows.filter((row) => row.kind === "node"),
      edges: rows.filter((row) => row.kind === "edge"),
      symbols: graph.inventory.files().flatMap((file) => graph.nodesIn(file).map((node) => graph.details(node.key))),
      unresolved: graph
        .allUnresolved()
        .map(({ source, name, line }) => ({ file: graph.node(source).file, name, line })),
      problems: graph.inventory.problems(),
    };
  });
}

/** `nodes` and `edges` as `export` prints them, with the open sites and the problems. */
export const graphOf = index;

/** The symbols with all their details. */
export async function symbolsOf(fixture) {
  return (await index(fixture)).symbols.filter((symbol) => symbol.label !== "CodeFile");
}

const EDGE_TYPES = {
  calls: ["CALLS", "ASYNC_CALLS"],
  awaits: ["ASYNC_CALLS"],
  uses: ["USAGE"],
  types: ["USES_TYPE"],
  imports: ["IMPORTS"],
  inherits: ["INHERITS"],
  implements: ["IMPLEMENTS"],
  decorators: ["DECORATES"],
};
const MARKER = new RegExp(`@(${Object.keys(EDGE_TYPES).join("|")}|unresolved) ([^@]*?)\\s*(?=@|\\*[/)]|-->|$)`, "g");

function markersOf(fixture) {
  return Object.entries(filesOf(fixture)).flatMap(([file, text]) =>
    text.split("\n").flatMap((source, i) =>
      [...source.matchAll(MARKER)].map(([, kind, list]) => ({
        file,
        line: i + 1,
        kind,
        wanted: list === "none" ? [] : list.split(/[\s,]+/),
      })),
    ),
  );
}

function symbolNamed(symbols, target) {
  const spellings = (symbol) => [symbol.qualifiedName, `${symbol.file}::${symbol.qualifiedName}`];
  const found = symbols.filter((symbol) =>
    spellings(symbol).some((name) => name === target || `${name}:${symbol.line}` === target),
  );
  if (found.length === 1) return found[0];
  const known = symbols.map((symbol) => `${symbol.file}::${symbol.qualifiedName}:${symbol.line}`).join("\n");
  throw new Error(`"${target}" names ${found.length} symbols of the fixture, which has:\n${known}`);
}

export async function check(fixture) {
  const { edges, symbols, unresolved, problems } = await index(fixture);
  expect(problems.filter((problem) => problem.kind === "error")).toEqual([]);
  const markers = markersOf(fixture);
  expect(markers, "the fixture has no marker").not.toEqual([]);
  const constructors = new Set(symbols.filter((symbol) => symbol.isConstructor).map((symbol) => symbol.id));

  const [got, want] = [{}, {}];
  for (const { file, line, kind, wanted } of markers) {
    const site = `${file}:${line} @${kind}`;
    if (kind === "unresolved") {
      got[site] = unresolved.filter((open) => open.file === file && open.line === line).map((open) => open.name);
      want[site] = wanted;
    } else {
      const [near, far] = kind === "decorators" ? ["to", "from"] : ["from", "to"];
      want[site] = wanted.map((target) => symbolNamed(symbols, target).id);
      const here = edges.filter((edge) => edge[near].file === file && edge.line === line);
      const targets = here.filter((edge) => EDGE_TYPES[kind].includes(edge.type)).map((edge) => edge[far]);
      const isFolded = (end, other) =>
        constructors.has(other.id) && (want[site].includes(other.id) ? end.label === "CodeClass" : end === other);
      const hasClass = targets.some((end) => end.label === "CodeClass");
      got[site] = targets
        .filter((end) => want[site].includes(end.id) || !hasClass || !targets.some((other) => isFolded(end, other)))
        .map((end) => end.id);
    }
    for (const side of [got, want]) side[site] = [...new Set(side[site])].sort();
  }
  expect(got).toEqual(want);
}
