/** The functions that a file hands to Node or the JVM. Macros hide much of that from the parser, so text is read. */
import { definition, type Expr, member } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import { jniMangled, offer, offerJniSymbol } from "../../model/foreign.ts";
import type { CFile } from "./c-file.ts";

/** In a pattern, `NAME` is a string, `FN` a function, `SKIP` any one argument, and a space any white space. */
function pattern(source: string): RegExp {
  const parts: Readonly<Record<string, string>> = {
    NAME: '"(?<name>[\\w$]+)"',
    FN: "(?:\\([\\w *]+\\)|\\w+_cast<[\\w *]+> \\()? &? (?<fn>\\w+(?:::\\w+)*)",
    SKIP: "(?:[^,;()]|\\([^;()]*\\))+",
  };
  return new RegExp(
    source.replace(/\b(?:NAME|FN|SKIP)\b/g, (part) => parts[part] as string).replaceAll(" ", "\\s*"),
    "g",
  );
}

const NAPI_STRING = "(?:(?:Napi::)?String::New\\( SKIP, )?NAME \\)?";
const NAPI_FUNCTION = "(?:Napi::)?Function::New(?:<|\\( SKIP,) FN";
const NODE_FUNCTIONS = [
  `\\bSet\\( ${NAPI_STRING} , ${NAPI_FUNCTION}`,
  `\\[ NAME \\] = ${NAPI_FUNCTION}`,
  "\\bNAPI_EXPORT_FUNCTION\\( (?<name>(?<fn>\\w+))",
].map(pattern);
const CREATED_FUNCTION = pattern(
  "\\bnapi_create_function\\( SKIP, SKIP, SKIP, FN , SKIP, & (?<value>\\w+)|\\bnapi_set_named_property\\( SKIP, SKIP, NAME , (?<set>\\w+)",
);
const DESCRIPTOR_TABLE = pattern("\\bnapi_property_descriptor\\s+(?<table>\\w+)[^;=(),]*=(?<entries>[^;]*)");
const DESCRIPTORS = ["\\{ NAME , \\w+ , FN", "\\b[A-Z_]*(?:METHOD|PROPERTY|FUNCTION)\\( NAME , FN"].map(pattern);
const DEFINED_CLASS = pattern("\\bnapi_define_class\\( SKIP, NAME , SKIP, FN , SKIP, SKIP, &?(?<table>\\w+)");
const WRAPPER = pattern("\\bDefine(?:Addon\\(|Class\\( SKIP, NAME)(?<entries>[^;]*)");
const WRAPPED_METHODS = ["(?:Instance|Static)Method\\( NAME , FN", "(?:Instance|Static)Method< FN >\\( NAME"].map(
  pattern,
);
const MODULE_INIT = /\b(?:NAPI|NODE_API)_MODULE\(\s*\w+\s*,\s*(\w+)/;
const RETURNED = pattern(`\\breturn\\s+(?:${NAPI_FUNCTION}|(?<value>\\w+) ;)`);
const JAVA_CLASS = /"(\w+(?:\/[\w$]+)+)"/g;
const MAX_JAVA_CLASSES = 16;
const NATIVE_METHOD = pattern('\\{ NAME , "\\((?<parameters>[^")]*)\\)[^"]*" , FN');

type Groups = Readonly<Record<string, string | undefined>>;

function matchesOf(text: string, ...patterns: RegExp[]): Groups[] {
  return patterns.flatMap((each) => [...text.matchAll(each)].map(({ groups }) => groups ?? {}));
}

export function offerFunctions(file: CFile): void {
  const { facts, text } = file;
  const mayOfferToJvm = text.includes("JNI") || text.includes("Java_");
  const mayOfferToNode = /napi_|Napi\b|NAPI_/.test(text);
  if (!mayOfferToJvm && !mayOfferToNode) return;
  const functions = functionsIn(facts.root);
  const registry = new Registry(file, functions);
  if (mayOfferToNode) registry.offerToNode();
  if (!mayOfferToJvm) return;
  for (const def of functions) offerJniSymbol(facts, def.name, definition(def));
  if (text.includes("JNINativeMethod")) registry.offerToJvm();
}

function functionsIn(container: Def): Def[] {
  return container.members.flatMap((def) => {
    if (def.kind !== "function") return functionsIn(def);
    return def.has(Flag.Declaration) ? [] : [def];
  });
}

class Registry {
  private readonly file: CFile;
  /** The text without its comments. */
  private readonly code: string;
  private readonly functions = new Map<string, Def>();

  constructor(file: CFile, functions: readonly Def[]) {
    this.file = file;
    const { comments } = file.source;
    const pieces = comments.map(({ start }, i) => file.text.slice(comments[i - 1]?.end ?? 0, start));
    this.code = [...pieces, file.text.slice(comments.at(-1)?.end ?? 0)].join(" ");
    for (const def of [...functions, ...file.macroFunctions]) {
      this.functions.set(`${def.container?.name}::${def.name}`, def);
      if (!this.functions.has(def.name) || def.container?.kind === "module") this.functions.set(def.name, def);
    }
  }

  offerToNode(): void {
    const { code } = this;
    this.offerMembers("", matchesOf(code, ...NODE_FUNCTIONS));
    const created = new Map<string | undefined, string | undefined>();
    for (const { fn, value, name, set } of matchesOf(code, CREATED_FUNCTION)) {
      if (fn) created.set(value, fn);
      else this.offerMembers("", [{ name, fn: created.get(set) }]);
    }
    this.offerWholeAddon();
    const classes = matchesOf(code, DEFINED_CLASS);
    for (const { name = "", fn = "" } of classes) offer(this.file.facts, "node", name, this.target(fn), name);
    for (const { table, entries = "" } of matchesOf(code, DESCRIPTOR_TABLE)) {
      const at = classes.findIndex((each) => each.table === table);
      this.offerMembers(
        (at < 0 ? undefined : classes.splice(at, 1)[0]?.name) ?? "",
        matchesOf(entries, ...DESCRIPTORS),
      );
    }
    for (const { name = "", entries = "" } of matchesOf(code, WRAPPER)) {
      const methods = matchesOf(entries, ...WRAPPED_METHODS);
      this.offerMembers(name, methods);
      const owner = methods[0]?.fn?.split("::").at(-2);
      if (name && owner) offer(this.file.facts, "node", name, this.target(`${owner}::${owner}`), name);
    }
  }

  /** `RegisterNatives` takes its class from a string somewhere in the file. */
  offerToJvm(): void {
    const classes = new Set([...this.code.matchAll(JAVA_CLASS)].map(([, name = ""]) => name));
    const own = [...classes].filter((name) => !/^javax?\//.test(name)).slice(0, MAX_JAVA_CLASSES);
    for (const { name, parameters = "", fn = "" } of matchesOf(this.code, NATIVE_METHOD)) {
      for (const owner of own)
        offer(this.file.facts, "jvm", jniMangled(`${owner}/${name}`), this.target(fn), `__${jniMangled(parameters)}`);
    }
  }

  /** The function that the module's initialiser returns in place of its exports has an empty name. */
  private offerWholeAddon(): void {
    const { facts, text } = this.file;
    const init = this.functions.get(MODULE_INIT.exec(this.code)?.[1] ?? "");
    const lines = init && facts.detailsOf(init);
    const body = lines
      ? text
          .split("\n")
          .slice(lines.startLine - 1, lines.endLine)
          .join("\n")
      : "";
    for (const { fn, value } of matchesOf(body, RETURNED)) {
      const returned = fn ?? matchesOf(body, CREATED_FUNCTION).find((made) => made.value === value)?.fn;
      if (returned) offer(facts, "node", "", this.target(returned));
    }
  }

  private offerMembers(owner: string, members: readonly Groups[]): void {
    for (const { name, fn } of members)
      if (name && fn) offer(this.file.facts, "node", owner ? `${owner}.${name}` : name, this.target(fn));
  }

  private target(written: string): Expr {
    const parts = written.split("::");
    const def = this.functions.get(parts.slice(-2).join("::"));
    const name = parts.pop() as string;
    return def ? definition(def) : member(this.file.facts.space(parts.join("::")), name);
  }
}
