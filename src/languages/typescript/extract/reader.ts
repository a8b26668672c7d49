/** The state of reading one file, which every visitor is handed. */
import type * as ast from "oxc-parser";
import { type Expr, instance, Meaning, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import type { FactsBuilder } from "../../../model/facts-builder.ts";
import type { Locals } from "../../../model/locals.ts";
import { lineFinder } from "../../syntax/lines.ts";
import { EXPORTS } from "../names.ts";
import type { Dialect } from "../oxc.ts";

export interface Source {
  readonly text: string;
  readonly body: readonly ast.Statement[];
  readonly comments: readonly ast.Span[];
  readonly dialect: Dialect;
}

/** What `this` and `super` mean. */
export interface Receiver {
  readonly value: Expr;
  /** The class, object or constructor function whose member is being read. */
  readonly owner?: Def | undefined;
  readonly isStatic?: boolean;
}
export const NO_RECEIVER: Receiver = { value: UNKNOWN };

/** The function being read. */
export interface Frame {
  readonly receiver: Receiver;
  readonly returns: Expr[];
  readonly yields: Expr[];
  /** The type that returned values should have. */
  readonly resultContext: Expr | undefined;
}

/** Types and values have separate names, and `Locals` has one namespace. */
export function localTypeName(name: string): string {
  return `:${name}`;
}

export class Reader {
  readonly facts: FactsBuilder;
  readonly locals: Locals;
  readonly text: string;
  readonly comments: readonly ast.Span[];
  readonly isJavaScript: boolean;
  readonly hasVars: boolean;
  readonly exports: Def;
  readonly string: Expr;
  readonly number: Expr;
  readonly boolean: Expr;
  frame: Frame = { receiver: NO_RECEIVER, returns: [], yields: [], resultContext: undefined };
  /** The file or namespace being read. */
  module: Def;
  /** Whether declarations are visible outside their namespace with no `export`. */
  isAmbient: boolean;
  /** Whether the file imports or exports anything, so that its top level is not global. */
  isModule = false;
  /** Set while reading a type from a comment, whose offsets are not the file's. */
  commentLine: number | undefined;
  /** The name of the constant whose wrapper call is being read, as in `const Row = memo(function Row() {})`. */
  wrapperName: string | undefined;
  /** Whether a path such as `this.item` was ever narrowed. */
  hasNarrowedPaths = false;

  /** Definitions made ahead of their declarations, by syntax node. */
  readonly hoisted = new Map<ast.Span, Def>();
  /** The node that stands for each overload signature. */
  readonly overloadNodes = new Map<Def, Def>();
  /** Variables whose value is the union of all that is assigned to them. */
  readonly openVariables = new Set<Def>();
  /** Locals announced by their block, with the definition made if one was used before its declaration. */
  readonly earlyLocals = new Map<ast.Span, Map<string, Def>>();
  /** What each narrowed value was before its test. */
  readonly widened = new Map<Expr, Expr>();
  /** JSDoc comments, by the offset of the code after them. */
  readonly jsdocAt = new Map<number, ast.Span>();
  /** Every name declared at the top of the file. */
  readonly topNames = new Set<string>();
  /** The members added to each imported constructor, by its import. */
  readonly extensions = new Map<Def, Def>();
  readonly nodes: Def[] = [];
  readonly exportedDefs = new Set<Def>();
  readonly exportedNames = new Set<string>();
  readonly privateDefs = new Set<Def>();

  private readonly outerValues = new Map<string, Expr>();
  private readonly outerTypes = new Map<string, Expr>();
  private readonly instances = new Map<Expr, Expr>();
  private readonly findLine: (offset: number) => number;
  private readonly listed = new Map<Def, { readonly byName: Map<string, Def[]>; count: number }>();

  constructor(source: Source, facts: FactsBuilder) {
    this.facts = facts;
    this.locals = facts.locals;
    this.text = source.text;
    this.comments = source.comments;
    this.isJavaScript = source.dialect === "js";
    this.isAmbient = source.dialect === "dts";
    this.hasVars = source.text.includes("var ");
    this.findLine = lineFinder(source.text);
    this.module = facts.root;
    this.exports = facts.define("module", EXPORTS);
    this.string = facts.builtinValue("String");
    this.number = facts.builtinValue("Number");
    this.boolean = facts.builtinValue("Boolean");
  }

  line(offset: number): number {
    return this.commentLine ?? this.findLine(offset);
  }

  source(span: ast.Span): string {
    return this.text.slice(span.start, span.end);
  }

  valueNamed(name: string): Expr {
    return this.locals.lookUp(name) ?? this.outerName(name, Meaning.Value);
  }

  typeNamed(name: string): Expr {
    return this.locals.lookUp(localTypeName(name)) ?? this.outerName(name, Meaning.Type);
  }

  /** All uses of a name share one expression, which spares the encoder most of its work. */
  private outerName(name: string, meaning: Meaning): Expr {
    const known = meaning === Meaning.Type ? this.outerTypes : this.outerValues;
    let expr = known.get(name);
    if (expr?.def !== this.module) {
      expr = this.facts.outerName(name, meaning, this.module);
      known.set(name, expr);
    }
    return expr;
  }

  /** A value of a type that has no arguments, shared in the same way. */
  plainInstance(type: Expr): Expr {
    let value = this.instances.get(type);
    if (!value) {
      value = instance(type);
      this.instances.set(type, value);
    }
    return value;
  }

  /** The members of that name that a definition of this file has so far. */
  membersNamed(container: Def, name: string): readonly Def[] {
    let index = this.listed.get(container);
    if (!index) {
      index = { byName: new Map(), count: 0 };
      this.listed.set(container, index);
    }
    for (; index.count < container.members.length; index.count++) {
      const def = container.members[index.count] as Def;
      const namesakes = index.byName.get(def.name);
      if (namesakes) namesakes.push(def);
      else index.byName.set(def.name, [def]);
    }
    return index.byName.get(name) ?? [];
  }

  /** A definition that holds no name in its container. */
  unlisted(kind: Def["kind"], name = "", container = this.facts.container): Def {
    return this.facts.define(kind, name, Flag.Unlisted, container);
  }

  /** Runs `body` with another meaning of `this`, outside any function. */
  withReceiver<T>(receiver: Receiver, body: () => T): T {
    const outer = this.frame;
    this.frame = { receiver, returns: [], yields: [], resultContext: undefined };
    const result = body();
    this.frame = outer;
    return result;
  }
}
