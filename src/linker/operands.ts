/** Expressions and definitions as frameworks see them. */

import { definition, type Expr, instance, Meaning, makeExpr, member, NO_EXPRS } from "../model/expr.ts";
import type { Def, Reference } from "../model/facts.ts";
import { isPrelude } from "../model/paths.ts";
import { Composition } from "../model/texts.ts";
import type { Context } from "./context.ts";
import { nodeOf } from "./edge-list.ts";
import { evaluate, locate } from "./evaluate.ts";
import { lookUpExtension } from "./extension-functions.ts";
import type { Arguments, DeadEnd, Definition, Operand, Origin, Site } from "./framework.ts";
import { textsOf } from "./known-texts.ts";
import { concrete } from "./members.ts";
import { keyOfDefinition, type Link, originOf, parameterKey, resultKey } from "./origins.ts";
import { implementationOf } from "./overloads.ts";
import { elementsOf, SourceSearch } from "./sources.ts";
import { behindStub } from "./stubs.ts";
import { isKnown, isTyped, type Overload, optionsOf } from "./values.ts";
import { calledBy, lastNameOf } from "./written-names.ts";

/** Where a question is asked from. */
export interface Viewpoint {
  readonly cx: Context;
  readonly holder: Def;
  /** The references that declare or decorate a definition of the file. */
  readonly referencesTo: (def: Def, kind: "declares" | "decorator") => readonly Reference[];
}

export function siteOf(from: Viewpoint, { holder, target, line }: Reference, name: string): Site {
  return new CallSite({ cx: from.cx, holder, referencesTo: from.referencesTo }, target, name, line);
}

/** Most sites are dismissed at the first question, so the rest is made on demand. */
class CallSite implements Site {
  readonly name: string;
  readonly line: number;
  readonly callee: Operand;
  private readonly view: Viewpoint;
  private readonly target: Expr;
  private given: Arguments | undefined;

  constructor(view: Viewpoint, target: Expr, name = "", line = 0) {
    this.view = view;
    this.target = target;
    this.name = name;
    this.line = line;
    this.callee = new ExprOperand(view, calledBy(target));
  }

  get holder(): Definition {
    return definitionOf(this.view, this.view.holder);
  }

  get receiver(): Operand | undefined {
    const callee = calledBy(this.target);
    return callee.op === "member" ? new ExprOperand(this.view, callee.of as Expr) : undefined;
  }

  get extension(): Definition | undefined {
    const [found] = (this.receiver && lookUpExtension(this.view.cx, this.target)?.overloads) ?? [];
    return found && definitionOf(this.view, found.def);
  }

  get result(): Operand {
    return new ExprOperand(this.view, this.target);
  }

  get args(): readonly Operand[] {
    return this.arguments().args;
  }

  keyword(name: string): Operand | undefined {
    return this.arguments().keyword(name);
  }

  private arguments(): Arguments {
    this.given ??= argumentsOf(this.view, calledBy(this.target) === this.target ? NO_EXPRS : this.target.args);
    return this.given;
  }
}

function argumentsOf(view: Viewpoint, args: readonly Expr[]): Arguments {
  return {
    args: args.filter((arg) => arg.op !== "keyword").map((arg) => new ExprOperand(view, arg)),
    keyword(name) {
      const found = args.find((arg) => arg.op === "keyword" && arg.name === name);
      return found && new ExprOperand(view, found.of as Expr);
    },
  };
}

function originFrom(view: Viewpoint, { how, name, key, args, previous }: Link): Origin {
  return { how, name, key, ...argumentsOf(view, args), previous: previous && originFrom(view, previous) };
}

function definitionOf(view: Viewpoint, def: Def): Definition {
  const { cx } = view;
  let around = cx.project.touch(def);
  while (nodeOf(around) === undefined) around = cx.project.touch(around.container as Def);
  return {
    kind: def.kind === "function" ? "function" : def.isType ? "class" : "other",
    name: def.name,
    file: def.file.path,
    key: keyOfDefinition(def),
    resultKey: resultKey(def),
    parameterTypes: def.parameterTypes,
    node: nodeOf(around) as number,
    value: new ExprOperand(view, definition(def)),
    get line() {
      return view.referencesTo(def, "declares")[0]?.line;
    },
    get parameterNames() {
      return def.parameters.map(({ name }) => name);
    },
    get container() {
      return def.container && definitionOf(view, def.container);
    },
    get bases() {
      return def.bases.map((base) => new ExprOperand(view, base));
    },
    get decorators() {
      return view
        .referencesTo(def, "decorator")
        .map((reference) => siteOf(view, reference, lastNameOf(reference.target)));
    },
    parameterKey(position) {
      const parameter = def.parameters[position];
      return parameter && parameterKey(def, parameter.type);
    },
  };
}

export class ExprOperand implements Operand {
  private readonly view: Viewpoint;
  private readonly expr: Expr;
  /** Null until it is asked for. */
  private traced: Origin | undefined | null = null;

  constructor(view: Viewpoint, expr: Expr) {
    this.view = view;
    this.expr = expr;
  }

  get name(): string {
    return this.expr.op === "name" || this.expr.op === "member" ? this.expr.name : "";
  }

  origin(): Origin | undefined {
    if (this.traced === null) {
      const link = originOf(new SourceSearch(this.view.cx), this.expr, this.view.holder);
      this.traced = link && originFrom(this.view, link);
    }
    return this.traced;
  }

  texts(): readonly string[] {
    return textsOf(new SourceSearch(this.view.cx), this.expr);
  }

  definition(): Definition | undefined {
    const { cx, holder } = this.view;
    for (const value of optionsOf(concrete(cx, evaluate(cx, this.expr)))) {
      let def = isTyped(value) ? value.def : undefined;
      if (value.kind === "function")
        def = implementationOf(cx, (value.overloads[0] as Overload).def, value.overloads, holder);
      if (def && !isPrelude(def.file.path)) return definitionOf(this.view, behindStub(cx, def));
    }
    return undefined;
  }

  member(name: string): Operand | undefined {
    const { cx } = this.view;
    for (const owner of [this.expr, ...this.sources()]) {
      const found = member(owner, name);
      const kind = evaluate(cx, owner).kind;
      const isOwn = kind === "instance" || kind === "type" || kind === "module";
      const value = isOwn ? locate(cx, found) : undefined;
      if (!value) continue;
      const isDefined = value.kind !== "external" || new SourceSearch(cx).sourcesOf(found)[0]?.expr !== found;
      if (isDefined) return new ExprOperand(this.view, found);
    }
    return undefined;
  }

  instance(): Operand {
    return new ExprOperand(this.view, instance(this.expr));
  }

  items(): readonly Operand[] {
    const items = this.sources().flatMap((source) => {
      if (source.op === "tuple" || (source.op === "composed" && source.index === Composition.Listed))
        return source.args;
      return elementsOf(source).flatMap((element) => (element.op === "union" ? element.args : [element]));
    });
    return items.length > 0 ? items.map((item) => new ExprOperand(this.view, item)) : [this];
  }

  call(): ReturnType<Operand["call"]> {
    const call = [this.expr, ...this.sources()].find(({ op }) => op === "call" || op === "new");
    return call && new CallSite(this.view, call);
  }

  modulePath(): string | undefined {
    const value = evaluate(this.view.cx, this.expr);
    return value.kind === "module" ? (value.target?.files.at(-1) ?? value.defs[0]?.file.path) : undefined;
  }

  deadEnd(): DeadEnd | undefined {
    const end = this.sources().find(({ op }) => op === "name" || op === "member");
    const found = end && this.definition();
    if (!end || (found && found.node !== found.container?.node)) return undefined;
    return {
      name: end.name,
      owner: end.of && new ExprOperand(this.view, end.of),
      hasBeside: (name) => {
        const value = locate(this.view.cx, makeExpr(end.op, end.of, NO_EXPRS, name, Meaning.Any, end.def));
        return value !== undefined && isKnown(value) && value.kind !== "external";
      },
    };
  }

  private sources(): Expr[] {
    return new SourceSearch(this.view.cx).sourcesOf(this.expr).map(({ expr }) => expr);
  }
}
