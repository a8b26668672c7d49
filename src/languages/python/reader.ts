/** What is known while one Python file is read, and how Python's scopes find and bind names. */
import { definition, type Expr, Meaning, member, NOTHING, UNKNOWN, union } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Comment, SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { PRELUDE_NAMES } from "./standard-names.ts";

/** A variable of a function. */
export interface Local {
  /** Stands for all that is ever assigned, where the flow of control does not tell what has been. */
  anyValue: Def | undefined;
  readonly values: Expr[];
  declared: Expr | undefined;
}

export class Scope {
  readonly def: Def;
  readonly outer: Scope | undefined;
  /** A module's or class's variables follow the flow of control only in its own body, so they are kept apart. */
  readonly prefix: string;
  /** In a module or class: the latest definition of each name. */
  readonly defs = new Map<string, Def>();
  /** In a function. */
  readonly locals = new Map<string, Local>();
  /** In a class: what its methods assign to each attribute of `self`. */
  readonly fields = new Map<string, Expr[]>();
  /** The elements of each container that starts empty, by its variable's name. */
  readonly contents = new Map<string, Def>();
  readonly returns: Expr[] = [];
  readonly yields: Expr[] = [];
  declaredResult = UNKNOWN;
  globals: Set<string> | undefined;
  isEnum = false;

  constructor(def: Def, outer: Scope | undefined) {
    this.def = def;
    this.outer = outer;
    this.prefix = `${outer?.prefix ?? ""}/`;
  }

  get isFunction(): boolean {
    return this.def.kind === "function";
  }

  addField(name: string, value: Expr): void {
    const values = this.fields.get(name);
    if (values) values.push(value);
    else this.fields.set(name, [value]);
  }
}

const TYPE_COMMENT = /^#\s*type:(?!\s*ignore\b)/;

export class Reader {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  readonly module: Scope;
  readonly isStub: boolean;
  readonly isScript: boolean;
  readonly text: Expr;
  scope: Scope;
  /** `Flag.Secondary` while reading a fallback, such as an `except ImportError` block. */
  fallbackFlag = 0;
  /** Whether this is under `if TYPE_CHECKING`. */
  isForTypeChecker = false;
  /** The full name and the value of each imported name. */
  readonly imports = new Map<string, { readonly fullName: string; readonly value: Expr }>();
  readonly typeVariables = new Set<string>();
  /** The class, function or alias whose header is being read: it takes the type variables that are met. */
  genericOwner: Def | undefined;
  /** The span of each `# type:` comment's text, by line. */
  readonly typeComments = new Map<number, Comment>();
  /** Names that the module binds anywhere, and which therefore hide built-in ones. */
  private readonly boundInModule: ReadonlySet<string>;
  private readonly moduleNames = new Map<string, Expr>();
  /** Counts assignments, so that what was proved of `a.b` ends when `a` changes. */
  private readonly versions = new Map<string, number>();

  constructor(tree: SyntaxTree, facts: FactsBuilder, boundInModule: ReadonlySet<string>) {
    this.boundInModule = boundInModule;
    this.facts = facts;
    this.tree = tree;
    this.module = new Scope(facts.root, undefined);
    this.scope = this.module;
    this.isStub = /\.pyi$/i.test(facts.root.file.path);
    this.isScript = /^if __name__ ?== ?["']__main__["']/m.test(tree.text);
    this.text = facts.builtinValue("str");
    if (!tree.text.includes("type:")) return;
    for (const comment of tree.comments) {
      const marker = TYPE_COMMENT.exec(tree.text.slice(comment.start, comment.end));
      if (marker)
        this.typeComments.set(tree.lineAt(comment.start), { ...comment, start: comment.start + marker[0].length });
    }
  }

  /** Runs `body` in the scope of a class or function. */
  inScope<T>(scope: Scope, body: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const result = body();
    this.scope = outer;
    for (const { anyValue, values } of scope.locals.values()) if (anyValue) anyValue.type = knownUnion(values);
    return result;
  }

  /** The class whose body or method is being read. */
  get classScope(): Scope | undefined {
    let scope: Scope | undefined = this.scope;
    while (scope?.isFunction) scope = scope.outer;
    return scope === this.module ? undefined : scope;
  }

  lookUp(name: string): Expr {
    if (this.scope.globals?.has(name)) return this.moduleName(name);
    const value = this.facts.locals.lookUp(this.keyOf(name));
    if (value === undefined) return this.moduleName(name);
    if (value !== NOTHING) return value;
    // A name that is used while it seems to be None was set on an earlier turn of a loop, or by a closure.
    const local = this.localNamed(name);
    return local ? this.anyValueOf(name, local) : this.moduleName(name);
  }

  /** A name as the module has it. Class bodies are skipped, as they are from inside a method. */
  moduleName(name: string): Expr {
    let expr = this.moduleNames.get(name);
    if (!expr) {
      const preludeName = this.boundInModule.has(name) ? undefined : PRELUDE_NAMES.get(`builtins.${name}`);
      expr = preludeName ? this.facts.builtin(preludeName) : this.facts.outerName(name, Meaning.Any, this.facts.root);
      this.moduleNames.set(name, expr);
    }
    return expr;
  }

  /** The full name of what a name was imported as; `builtins.name` for a name that the file never binds. */
  fullNameOf(name: string): string | undefined {
    const imported = this.imports.get(name);
    const local = this.facts.locals.lookUp(name);
    if (local !== undefined && local !== imported?.value) return undefined;
    return imported ? imported.fullName : this.boundInModule.has(name) ? undefined : `builtins.${name}`;
  }

  fullNameOfNode(node: SyntaxNode | undefined): string | undefined {
    if (node?.type === "identifier") return this.fullNameOf(node.text);
    if (node?.type !== "attribute") return undefined;
    const owner = this.fullNameOfNode(node.children[0]);
    return owner && `${owner}.${node.children[1]?.text}`;
  }

  /** The prelude's stand-in for a standard name. */
  standIn(fullName: string | undefined): Expr | undefined {
    const preludeName = fullName && PRELUDE_NAMES.get(fullName);
    return preludeName ? this.facts.builtin(preludeName) : undefined;
  }

  lookUpPath(path: readonly string[]): Expr {
    return path.slice(1).reduce((owner, name) => member(owner, name), this.lookUp(path[0] as string));
  }

  /** The key under which `Locals` follows a name. */
  keyOf(name: string): string {
    return this.scope.isFunction || this.facts.locals.has(name) ? name : this.scope.prefix + name;
  }

  /** The key of a name or of a path such as `self.item` or `items[0]`, which a test can narrow. */
  keyOfNode(node: SyntaxNode | undefined): string | undefined {
    if (!node) return undefined;
    const [head, tail] = node.children;
    if (node.type === "identifier") return this.keyOf(node.text);
    if (node.type === "named_expression" || node.type === "parenthesized_expression") return this.keyOfNode(head);
    const isPath = node.type === "attribute" || (node.type === "subscript" && tail && tail.end - tail.start < 40);
    const owner = isPath ? this.keyOfNode(head) : undefined;
    return owner && `${owner}#${this.versions.get(owner) ?? 0}${node.type === "attribute" ? "." : "["}${tail?.text}`;
  }

  /** Announces a variable of the current function: Python's locals are local from the first line on. */
  declareLocal(name: string): Local {
    const local: Local = { anyValue: undefined, values: [], declared: undefined };
    this.scope.locals.set(name, local);
    this.facts.locals.hoist(name, () => this.anyValueOf(name, local));
    return local;
  }

  localNamed(name: string): Local | undefined {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.outer) {
      const local = scope.locals.get(name);
      if (local) return local;
    }
    return undefined;
  }

  private anyValueOf(name: string, local: Local): Expr {
    local.anyValue ??= this.facts.define("variable", name, Flag.Unlisted);
    return local.declared ?? definition(local.anyValue);
  }

  /** Whether binding the name here makes a member of a module or class. */
  bindsMember(name: string): boolean {
    return !this.scope.isFunction || this.scope.globals?.has(name) === true;
  }

  assignLocal(name: string, value: Expr): void {
    (this.localNamed(name) ?? this.declareLocal(name)).values.push(value);
    this.follow(name, value);
  }

  /** Makes `value` what the key stands for from here on. */
  follow(key: string, value: Expr): void {
    const { locals } = this.facts;
    if (locals.hasPaths) this.versions.set(key, (this.versions.get(key) ?? 0) + 1);
    if (!locals.assign(key, value)) locals.bind(key, value);
  }

  /** Defines a function, class, type alias or import under its name in the current scope. */
  declare(kind: Def["kind"], name: string, flags = 0): Def {
    const { scope, facts } = this;
    if (!this.bindsMember(name)) {
      const def = facts.define(kind, name, flags | Flag.Unlisted);
      this.assignLocal(name, definition(def));
      return def;
    }
    const owner = scope.isFunction ? this.module : scope;
    const earlier = owner.defs.get(name);
    // Two functions of one name are no overloads: the later replaces the earlier, unless it is only a fallback.
    const rival =
      kind === "function" && earlier?.kind === "function" && !earlier.has(Flag.Declaration) ? earlier : undefined;
    const yields = rival && this.fallbackFlag && !rival.has(Flag.Secondary);
    const def = facts.define(kind, name, flags | this.fallbackFlag | (yields ? Flag.Unlisted : 0), owner.def);
    if (def.has(Flag.Unlisted)) return def;
    if (rival) unlist(rival, owner.def);
    owner.defs.set(name, def);
    if (owner !== this.module) this.follow(owner.prefix + name, definition(def));
    else facts.locals.assign(owner.prefix + name, this.moduleName(name));
    return def;
  }
}

function unlist(def: Def, container: Def): void {
  def.flags |= Flag.Unlisted;
  (container.members as Def[]).splice(container.members.lastIndexOf(def), 1);
}

/** What is only ever seen to be None gets its real value somewhere else. */
export function knownUnion(values: readonly Expr[]): Expr {
  const value = union(values);
  return value === NOTHING ? UNKNOWN : value;
}
