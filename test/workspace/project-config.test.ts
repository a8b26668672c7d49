import { expect, test } from "vitest";
import { globMatcher } from "../../src/engines/globs.ts";
import { CONFIG_FILE } from "../../src/workspace/locations.ts";
import { readConfig } from "../../src/workspace/project-config.ts";
import { createProject } from "../support/project.ts";

const read = (contents, section = "architecture") =>
  readConfig(createProject(contents === undefined ? {} : { [CONFIG_FILE]: contents }).open(), section);

const LAYERS = `{
  // Comments and trailing commas are fine.
  "architecture": {
    "layers": [
      { "id": "core", "paths": ["src/core/**"], },
    ],
  },
}`;

test.each([
  ["as written", LAYERS],
  ["with a BOM and CRLF", `\uFEFF${LAYERS.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\uFEFF${LAYERS}`, "utf16le")],
])("settings are read %s", async (_, contents) => {
  const { value, warnings } = await read(contents);
  expect(value).toEqual({ layers: [{ id: "core", paths: ["src/core/**"], cannotImport: [] }], rules: [] });
  expect(warnings).toEqual([]);
});

test.each([undefined, "", "{}"])("no settings give the defaults (%j)", async (contents) => {
  expect((await read(contents)).value).toEqual({ layers: [], rules: [] });
});

test.each([
  [LAYERS.replace('["src/core/**"]', '"src"'), ":5: architecture.layers[0].paths: Invalid input: expected array"],
  [LAYERS.replace('"id": "core",', ""), ":5: architecture.layers[0].id:"],
  [LAYERS.replace('"layers":', '"layers"'), ":4: not JSON (ColonExpected)"],
  ["\n[]", ":2: must hold one JSON object"],
  ["[".repeat(50_000), ":1: nested deeper than 100 levels"],
])("a mistake is named by key and line (%#)", async (contents, message) => {
  await expect(read(contents)).rejects.toThrow(CONFIG_FILE + message);
});

test("an unknown key is a warning, and a mistake stops only its own section", async () => {
  const contents = LAYERS.replace('"id"', '"canImprot": [], "id"').replace("{", '{ "tseting": 1, "testing": 7,');
  const { warnings, mistake } = await read(contents);
  expect(warnings).toEqual([
    `${CONFIG_FILE}:1: tseting: unknown key, ignored`,
    `${CONFIG_FILE}:5: architecture.layers[0].canImprot: unknown key, ignored`,
  ]);
  expect(mistake(["layers", 0, "id"], "is taken").message).toBe(
    `${CONFIG_FILE}:5: architecture.layers[0].id: is taken.`,
  );
  await expect(read(contents, "testing")).rejects.toThrow(":1: testing:");
});

test("globs start at the root, and take braces, folders and exceptions", () => {
  const paths = ["src/a.ts", "src/.b/c.tsx", "src/a.test.ts", "x/src/a.ts", "lib/é d/e.py", "library/f.py"];
  expect(paths.filter(globMatcher(["./src/**/*.{ts,tsx}", "lib/", "!**/*.test.ts"]))).toEqual([
    "src/a.ts",
    "src/.b/c.tsx",
    "lib/é d/e.py",
  ]);
  expect(paths.filter(globMatcher([]))).toEqual([]);
});
