import { expect, test } from "vitest";
import { idByFileName, idByFileNamePrefix, idByShebang } from "../../src/languages/detection.ts";
import { symbolsOf } from "../support/graph.ts";

test("a language is found by extension in any case, by file name, by shebang and by a header's content", async () => {
  const symbols = await symbolsOf(`
//- UPPER.PY
def upper(): pass
//- SConstruct
def build(): pass
//- bin/serve
#!/usr/bin/env -S PYTHONUTF8=1 python3.12 -u
def serve(): pass
//- bin/deploy
#!/usr/bin/env tsx
function deploy(target: string) {}
//- bin/other
#!/usr/bin/perl
def other(): pass
//- NOTES
def notes(): pass
//- plain.h
static int plain(void) { return 0; }
//- widget.h
class Widget {};
`);
  expect(Object.fromEntries(symbols.map(({ name, language }) => [name, language]))).toEqual({
    upper: "python",
    build: "python",
    serve: "python",
    deploy: "typescript",
    plain: "c",
    Widget: "cpp",
  });
});

test("names and shebangs of other languages", () => {
  expect(["Gemfile", "Rakefile", "CMakeLists.txt", "dockerfile", "Gemfile.bak"].map(idByFileName)).toEqual([
    "ruby",
    "ruby",
    "cmake",
    "dockerfile",
    undefined,
  ]);
  expect(["Dockerfile.dev", "Dockerfile.dockerignore"].map(idByFileNamePrefix)).toEqual(["dockerfile", undefined]);
  expect(["#!/bin/sh -e\n", "#! /usr/bin/env ruby", "#!/usr/bin/fish", "#!"].map(idByShebang)).toEqual([
    "bash",
    "ruby",
    undefined,
    undefined,
  ]);
});
