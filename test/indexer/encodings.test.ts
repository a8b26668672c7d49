import { expect, test } from "vitest";
import { decodeText, isBinary } from "../../src/indexer/source-text.ts";
import { createProject, exportOf, problemsOf } from "../support/project.ts";

const FILES = {
  ".gitignore": "hidden.py\nhidden.ts\n",
  "hidden.py": "def hidden(): pass\n",
  "menü à/carte.py": "def café():\n    pass\n\ndef order():\n    café()\n",
  "tsconfig.json": '{\n  // é\n  "compilerOptions": { "paths": { "@/*": ["./lib/*"] } }\n}\n',
  "lib/size.ts": "/** Größe */\nexport function größe() {}\n",
  "main.ts": 'import { größe } from "@/size";\n\nfunction main() {\n  größe();\n}\n',
  "go.mod": "// é\nmodule example.com/m\n",
  "a/a.go": "package a\n\nfunc Été() {}\n",
  "main.go": 'package main\n\nimport "example.com/m/a"\n\nfunc main() {\n\ta.Été()\n}\n',
};

const FORMS = {
  "UTF-8 with a mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "lone CR": (text) => text.replaceAll("\n", "\r"),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 without a mark": (text) => Buffer.from(text, "utf16le"),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
};

test("sources and settings give the same graph however they are saved", async () => {
  const project = createProject(FILES);
  const workspace = project.open();
  const clean = await exportOf(workspace);
  const calls = clean.filter((row) => row.type === "CALLS");
  expect(calls.map((row) => row.to.name).sort()).toEqual(["café", "größe", "Été"]);
  for (const [form, save] of Object.entries(FORMS)) {
    project.write(Object.fromEntries(Object.entries(FILES).map(([file, text]) => [file, save(text)])));
    expect(await exportOf(workspace), form).toEqual(clean);
    expect(await problemsOf(workspace), form).toEqual({});
    expect(workspace.readSource("main.ts"), form).toBe(FILES["main.ts"]);
  }
});

test.each([
  ["a declared encoding", Buffer.from("# coding: koi8-r\n\xc4\xc1", "latin1"), "# coding: koi8-r\nда"],
  ["Windows-1252", Buffer.from("\x93c\x9cur\x94", "latin1"), "“cœur”"],
  ["UTF-8 with a bad byte", Buffer.concat([Buffer.from("é ü "), Buffer.from([0xff])]), "é ü \ufffd"],
  ["an unknown declaration", Buffer.from("# coding: nope\n\xe9", "latin1"), "# coding: nope\né"],
])("decodes %s", (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});

test("a NUL in a string does not make a file binary", () => {
  expect(isBinary('const separator = "\0";\n')).toBe(false);
});
