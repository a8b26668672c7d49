/** Modules that a file loads with no import statement. */

import { Manner } from "../../model/dependencies.ts";
import { first } from "../../model/expr.ts";
import { isTestFile } from "../../model/test-files.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Reader } from "./reader.ts";
import { writeSpecifier } from "./specifier.ts";
import { stringContent } from "./strings.ts";

const DOTTED_PATH = /^([A-Za-z_]\w+(?:\.[A-Za-z_]\w*){1,8}|[A-Za-z_]\w+(?=:))(?::[A-Za-z_][\w.]*)?$/;
const LOADERS = new Set(["import_module", "__import__", "importorskip", "run_module", "import_string"]);
const RUNNERS = /^(?:subprocess\.|os\.system$|pexpect\.|asyncio\.create_subprocess_|runpy\.run_path$)/;
const MAX_PATH_LENGTH = 200;

function noteModule(reader: Reader, dotted: string, line: number): void {
  const parts = dotted.split(".");
  // The longest start that is a module: the rest may name a class and its method.
  const modules = [0, 1, 2]
    .filter((cut) => cut < parts.length)
    .map((cut) => parts.slice(0, parts.length - cut).join("."))
    .map((module) => reader.facts.module(writeSpecifier({ module, wanted: "", fromScript: false })));
  reader.facts.referToModule("load", first(...modules), line);
}

/** As in `patch("shop.cart.total")`, `pytest_plugins` and lists of classes in settings. */
export function noteDottedPath(reader: Reader, string: SyntaxNode): void {
  if (string.type !== "string" || string.end - string.start > MAX_PATH_LENGTH) return;
  const dotted = DOTTED_PATH.exec(stringContent(string))?.[1];
  if (dotted) noteModule(reader, dotted, string.line);
}

/** A child process that a test starts may run any of the project's programs. */
export function noteLoader(reader: Reader, name: string, argument: SyntaxNode | undefined): void {
  const runs = RUNNERS.test(name) && isTestFile(reader.facts.root.file.path);
  if (!argument || !(runs || LOADERS.has(name.slice(name.lastIndexOf(".") + 1)))) return;
  const text = !runs && argument.type === "string" && !argument.child("interpolation") ? stringContent(argument) : "";
  if (/^\w[\w.]*$/.test(text)) noteModule(reader, text, argument.line);
  else reader.facts.referToModule("load", reader.facts.module(""), argument.line, Manner.Computed);
}
