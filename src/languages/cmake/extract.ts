/** CMake's targets, options, functions and macros, and the files and targets that they name. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { Outline } from "../scanning/outline.ts";
import { Tokens, tokenPattern, unquoted } from "../scanning/tokens.ts";

const PATTERN = tokenPattern(
  [String.raw`#\[(?<note>=*)\[[\s\S]*?(?:\]\k<note>\]|$)`, "#.*"],
  [
    String.raw`\[(?<text>=*)\[[\s\S]*?(?:\]\k<text>\]|$)`,
    String.raw`"[^"\\]*(?:\\[\s\S][^"\\]*)*"?`,
    String.raw`(?:[^\s()#"\\]|\\.)+`,
  ],
);
const BRANCHES = new Set(["if", "elseif", "foreach", "while"]);
const MAKES_TARGET =
  /^(?:add_(?:library|executable|custom_target)|(?:pybind11|nanobind)_add_module|qt\d?_add_(?:executable|library))$/;
const NAMES_TARGETS = /^(?:target_\w+|add_dependencies|set_target_properties|install|add_test)$/;
const OWN_FOLDER = /^\$\{CMAKE_CURRENT_(?:SOURCE|LIST)_DIR\}/;
const TOP_FOLDER = /^\$\{\w+_SOURCE_DIR\}/;

interface Argument {
  readonly text: string;
  readonly start: number;
}

export const extract: Extractor = (text, facts) => {
  const outline = new Outline(facts, text, "");
  const tokens = outline.adopt(new Tokens(text, PATTERN));
  const functions: Def[] = [];
  const targets = new Map<string, Def>();
  let project: string | undefined;

  const link = ({ text: path, start }: Argument, suffix = ""): void => {
    const specifier = path.startsWith("$") ? path.replace(OWN_FOLDER, ".").replace(TOP_FOLDER, "") : `./${path}`;
    if (!specifier.includes("$")) outline.link(specifier + suffix, start);
  };

  for (let at = 0; at < tokens.length; at++) {
    if (tokens.text(at + 1) !== "(") continue;
    const command = tokens.text(at).toLowerCase();
    const close = tokens.last(at + 1);
    const [start, end] = [tokens.start(at), tokens.end(close)];
    const args = tokens.texts.slice(at + 2, close).map((token, i) => ({
      text: unquoted(token).replace(/\$\{(?:CMAKE_)?PROJECT_NAME\}/g, (variable) => project ?? variable),
      start: tokens.start(at + 2 + i),
    }));
    at = close;
    const [subject] = args;
    const name = subject?.text ?? "";
    const caller = functions.at(-1);
    const entry = { name, start, end, signature: text.slice(start, end) };
    if (command === "endfunction" || command === "endmacro") {
      const details = caller && facts.detailsOf(functions.pop() as Def);
      if (details) details.endLine = outline.lineAt(start);
    } else if (subject && (command === "function" || command === "macro")) {
      functions.push(
        outline.add({ ...entry, kind: "function", keys: [`command ${name.toLowerCase()}`] }, subject.start),
      );
    } else if (BRANCHES.has(command)) {
      if (caller) facts.within(caller, () => facts.countBranch());
    } else outline.mention("call", [`command ${command}`], start, caller);
    if (!subject) continue;

    if (command === "project") project = name.includes("$") ? project : name;
    else if (command === "option") outline.add({ ...entry, kind: "resource", doc: args[1]?.text }, subject.start);
    else if (command === "add_subdirectory") link(subject, "/CMakeLists.txt");
    else if (command === "find_package") outline.link(`Find${name}.cmake`, start);
    else if (command === "include") {
      if (/[./]/.test(name)) link(subject);
      else outline.link(`${name}.cmake`, start);
    } else if (MAKES_TARGET.test(command) || NAMES_TARGETS.test(command)) {
      if (MAKES_TARGET.test(command) && !name.includes("$")) {
        const signature = `${command}(${name})`;
        targets.set(
          name,
          outline.add({ ...entry, kind: "resource", signature, keys: [`target ${name}`] }, subject.start),
        );
      }
      const hasSources = MAKES_TARGET.test(command) || command === "target_sources";
      const namesTargets = !hasSources || args[1]?.text === "ALIAS";
      const namesOthers = !command.startsWith("target_") || command === "target_link_libraries";
      for (const argument of args) {
        if (argument !== subject && hasSources && /\.\w+$/.test(argument.text)) link(argument);
        else if (namesTargets && (argument === subject || namesOthers) && !argument.text.includes("$")) {
          outline.mention("use", [`target ${argument.text}`], argument.start, targets.get(name) ?? caller);
        }
      }
    }
  }
  outline.finish();
};
