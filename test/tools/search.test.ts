import { expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { SHOP, toolsOn } from "./shop.ts";

const FILES = {
  "src/http.ts": `export function parseHTTPHeader() {}
export function parse() {}
/** Will parse a header, somewhere. */
function other() {}
export function a() {}
export function $() {}
export function größe() {}
export class Near { not() {} }
`,
  "a/http.test.ts": "export function parse() {}\n",
  "lib/parse.py": "def parse_header():\n    pass\n",
};

function searcher(call) {
  return async (query, filters = {}) => {
    const { data, summary } = await call("code_search_symbol", { query, ...filters });
    expect(data, summary).toBeDefined();
    return data.map(({ file, name }) => `${file} ${name}`);
  };
}

test("exact names come first, tests after source, and docs last", async () => {
  const search = searcher(toolsOn(FILES).call);
  expect((await search("parse")).slice(0, 2)).toEqual(["src/http.ts parse", "a/http.test.ts parse"]);
  expect(await search("parse a header")).toEqual([
    "lib/parse.py parse_header",
    "src/http.ts parseHTTPHeader",
    "src/http.ts other",
  ]);
  expect(await search("parsehttp")).toEqual(["src/http.ts parseHTTPHeader"]);
  expect(await search("$")).toEqual(["src/http.ts $"]);
  expect(await search("größe")).toEqual(["src/http.ts größe"]);

  expect(await search("header", { language: "Python" })).toEqual(["lib/parse.py parse_header"]);
  expect(await search("header", { is_exported: false })).toEqual(["src/http.ts other"]);
  expect(await search("parse", { file_pattern: "*.test.ts" })).toEqual(["a/http.test.ts parse"]);
  expect(await search("parse", { file_pattern: "lib/", label: "file" })).toEqual(["lib/parse.py parse.py"]);
});

test("operators are plain text, and a poor match says so", async () => {
  const { call } = toolsOn(FILES);
  const search = searcher(call);
  expect(await search("Near NOT")).toEqual(["src/http.ts not"]);
  for (const query of ['"parse header', "(parse) AND ^header*", "-parse + header:"]) {
    expect((await search(query))[0]).toBe("lib/parse.py parse_header");
  }
  expect(await search("*?!")).toEqual([]);
  expect((await search("word ".repeat(800))).length).toBe(0);

  const hintFor = async (input) => (await call("code_search_symbol", input)).hint;
  expect((await call("code_search_symbol", { query: "parse zebra" })).summary).toContain("only some of the words");
  expect(await hintFor({ query: "otehr" })).toBe("Did you mean other?");
  expect(await hintFor({ query: "other", label: "CodeClass" })).toBe("Without the filters it has 1 match.");
  expect(await hintFor({ query: "other", language: "cobol" })).toContain("Its languages: typescript, python");
});

test("with no project named, the others follow the session's", async () => {
  const { project, call } = toolsOn(SHOP);
  await call("code_index", { repo_path: project.path("tools"), project_name: "reports" });
  const projectsOf = async (input) =>
    (await call("code_search_symbol", { query: "send", ...input })).data.map((row) => [row.project, row.file]);
  expect(await projectsOf({})).toEqual([
    [undefined, "tools/report.py"],
    ["reports", "report.py"],
  ]);
  await call("code_index", { repo_path: createProject({ "far.py": "def send_mail(): pass\n" }).root, project: "mail" });
  expect(await projectsOf({ query: "sendMail", limit: 1 })).toEqual([["mail", "far.py"]]);
  expect(await projectsOf({ projectName: "reports" })).toEqual([[undefined, "report.py"]]);
  expect(await call("code_search_symbol", { query: "send", project: "reprots" })).toMatchObject({
    errorCode: "PROJECT_NOT_FOUND",
    hint: expect.stringContaining("Did you mean reports?"),
  });
});
