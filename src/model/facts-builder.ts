/** The one way in which extractors write facts. It owns containers and scopes. */
import { definition, type Expr, instance, Meaning, makeExpr, NO_EXPRS } from "./expr.ts";
import { Def, type DefKind, type FileFacts, Flag, type Problem, type Reference, type ReferenceKind } from "./facts.ts";
import { hashText } from "./hash.ts";
import { Locals } from "./locals.ts";
import { boundedDoc, describeNodes, type MarkedNode, type NodeDetails } from "./symbol-nodes.ts";

const MAX_PROBLEMS = 3;
/** Longer strings are prose or data, not keys, paths or routes. */
const MAX_LITERAL_LENGTH = 100;

export class FactsBuilder {
  readonly root: Def;
  readonly locals = new Locals((name, value) => this.markResult(name, value));
  /** Receives new definitions. */
  container: Def;
  /** The file's own doc comment. */
  doc = "";
  private holder: Def;
  private readonly marked = new Map<Def, MarkedNode>();
  private readonly references: Reference[] = [];
  private readonly problems: Problem[] = [];
  private readonly builtins = new Map<string, Expr>();

  constructor(path: string, language: string) {
    this.root = new Def("module", "", { path, language, id: 0 }, undefined);
    this.container = this.root;
    this.holder = this.root;
  }

  /** Adds a definition that is found by name in its container, unless it is `Unlisted`. */
  define(kind: DefKind, name: string, flags = 0, container = this.container): Def {
    const def = new Def(kind, name, this.root.file, container);
    def.flags = flags;
    if (def.has(Flag.Unlisted)) return def;
    if (container.members.length === 0) container.members = [def];
    else (container.members as Def[]).push(def);
    return def;
  }

  /** An alias or variable in one step. */
  defineAs(kind: "alias" | "variable", name: string, value: Expr, flags = 0, container = this.container): Def {
    const def = this.define(kind, name, flags, container);
    def.type = value;
    this.markResult(name, value);
    return def;
  }

  /** Equal expressions become one, yet `a = Router()` and `b = Router()` make two objects: their variables tell which. */
  private markResult(name: string, result: Expr): void {
    // A chain such as `Router().use(a)` hands back the object that it starts with.
    let value = result;
    while (
      value.op === "call" &&
      value.of?.op === "member" &&
      (value.of.of?.op === "call" || value.of.of?.op === "new")
    )
      value = value.of.of;
    if ((value.op !== "call" && value.op !== "new") || value.index !== 0) return;
    const callee = value.of as Expr;
    if (callee.height > 2 || value.args.some((arg) => arg.op !== "keyword" && arg.op !== "definition")) return;
    (value as { index: number }).index = (hashText(name, hashText(this.holder.name)) >>> 11) + 1;
  }

  /** Adds a type parameter to `owner`, and binds it in the current scope under `localName`. */
  defineTypeParameter(owner: Def, name: string, localName = name): Def {
    const def = this.define("typeParameter", name, Flag.Unlisted, owner);
    owner.typeParameters = [...owner.typeParameters, def];
    this.locals.bind(localName, definition(def));
    return def;
  }

  /** Makes a definition a node of the graph. Do so before `within`, so that it holds the references inside it. */
  markNode(def: Def, details: NodeDetails): void {
    if (!this.marked.has(def)) this.marked.set(def, { details, branches: 0 });
  }

  /** The details of a node, which may still be changed. */
  detailsOf(def: Def): NodeDetails | undefined {
    return this.marked.get(def)?.details;
  }

  /** Runs `body` with `def` as the container, in a new scope. `holder` takes the references, if it is a node. */
  within<T>(def: Def, body: () => T, holder = def): T {
    const outerContainer = this.container;
    const outerHolder = this.holder;
    this.container = def;
    if (this.marked.has(holder)) this.holder = holder;
    const result = this.locals.scope(body);
    this.container = outerContainer;
    this.holder = outerHolder;
    return result;
  }

  /** What a name stands for here: a local's value, else whatever the linker finds from the container outwards. */
  name(name: string, meaning: Meaning = Meaning.Any): Expr {
    return this.locals.lookUp(name) ?? this.outerName(name, meaning);
  }

  /** A name that is no local. */
  outerName(name: string, meaning: Meaning = Meaning.Any, from = this.container): Expr {
    let scope = from;
    // Functions hold only locals, and skipping them lets all uses of a name share one lookup.
    while (scope.kind === "function" && scope.container) scope = scope.container;
    return makeExpr("name", undefined, NO_EXPRS, name, meaning, scope);
  }

  /** The module that the language's `resolveModule` finds for a specifier. */
  module(specifier: string): Expr {
    return makeExpr("module", undefined, NO_EXPRS, specifier, 0, this.root);
  }

  /** A namespace that files share, as a module. */
  space(name: string): Expr {
    return makeExpr("space", undefined, NO_EXPRS, name, 0, this.root);
  }

  /** A definition of the language's prelude, whatever the file calls by that name. */
  builtin(name: string): Expr {
    let expr = this.builtins.get(name);
    if (!expr) {
      expr = makeExpr("builtin", undefined, NO_EXPRS, name, 0, this.root);
      this.builtins.set(name, expr);
    }
    return expr;
  }

  /** A value of a prelude type. */
  builtinValue(typeName: string, typeArguments = NO_EXPRS): Expr {
    return instance(this.builtin(typeName), typeArguments);
  }

  /** A string literal of a prelude type. Short ones keep their text. */
  literal(typeName: string, text: string): Expr {
    const value = this.builtinValue(typeName);
    return text.length > MAX_LITERAL_LENGTH ? value : makeExpr("literal", value, NO_EXPRS, text);
  }

  refer(kind: ReferenceKind, target: Expr, line: number, holder = this.holder): void {
    if (target.op === "unknown" || target.op === "nothing" || target.op === "external") return;
    this.references.push({ kind, holder: kind === "import" ? this.root : holder, target, line, manner: 0 });
  }

  referToModule(kind: "import" | "load", target: Expr, line: number, manner = 0): void {
    this.references.push({ kind, holder: this.root, target, line, manner });
  }

  /** Adds a supertype, given as an instance, and the reference that becomes its edge. */
  addBase(def: Def, base: Expr, line: number, kind: "inherits" | "implements" = "inherits"): void {
    def.bases = [...def.bases, base];
    if (def.kind === "extension" || this.marked.has(def)) this.refer(kind, base, line, def);
  }

  /** Counts a decision point (`if`, loop, `case`, `catch`, `?:`, `&&`, `||`) toward cyclomatic complexity. */
  countBranch(): void {
    const node = this.marked.get(this.holder);
    if (node) node.branches++;
  }

  /** Notes something that could not be read. Only the first few are kept. */
  report(message: string, line: number): void {
    if (this.problems.length < MAX_PROBLEMS) this.problems.push({ message, line });
  }

  finish(): FileFacts {
    const nodes = describeNodes(this.marked);
    for (const [def, { details }] of this.marked) this.refer("declares", definition(def), details.line, def);
    return { root: this.root, references: this.references, nodes, doc: boundedDoc(this.doc), problems: this.problems };
  }
}
