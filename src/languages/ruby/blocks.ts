/** Blocks and lambdas: their parameters, their result, and what `self` is inside them. */
import {
  call,
  definition,
  type Expr,
  intersection,
  item,
  member,
  parameter,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visit } from "./expressions.ts";
import { nameIn } from "./literals.ts";
import { readParameters, yieldTo } from "./methods.ts";
import type { Place, RubyFile } from "./ruby-file.ts";

/** These yield several values, so that `|a, b|` does not take the first one apart. */
const YIELDS_SEVERAL = /with_(?:index|object)$|^(?:inject|reduce|sort|min|max)$/;

/** A block in a class body is mostly a callback or a test, which runs on an instance. */
function selfInCallback(file: RubyFile): Expr | undefined {
  const { self, method } = file.place;
  const instance = file.selfOn(false);
  return !method && self?.op === "classOf" && instance ? intersection([instance, self]) : self;
}

/** `context` is the type of block that the method of that name expects. `receiver` is set if one is written. */
export function visitBlock(
  file: RubyFile,
  block: SyntaxNode,
  context: Expr,
  name: string,
  receiver: Expr | undefined,
): Expr {
  const list = block.field("parameters");
  const takesApart = (list?.children.length ?? 0) > 1 && !YIELDS_SEVERAL.test(name);
  const typeAt = (i: number): Expr =>
    takesApart ? item(parameter(context, 0), i, parameter(context, i)) : parameter(context, i);
  const isEval = name === "instance_eval" || name === "instance_exec";
  const self = !receiver ? selfInCallback(file) : isEval ? receiver : file.place.self;
  const def = file.facts.define("function", "", Flag.Unlisted);
  def.type = readClosure(file, { self }, () => {
    if (!list) {
      file.bind("_1", typeAt(0));
      file.bind("_2", typeAt(1));
      // `it "works" do` has arguments, so it never reads this local.
      if (!file.local("it")) file.bind("it", typeAt(0));
    }
    readParameters(file, list, (_, i) => (i < 0 ? undefined : typeAt(i)));
    return visit(file, block.field("body"));
  });
  return definition(def);
}

export function visitLambda(file: RubyFile, list: SyntaxNode | undefined, block: SyntaxNode | undefined): Expr {
  const returns: Expr[] = [];
  const last = readClosure(file, { self: selfInCallback(file), returns }, () => {
    readParameters(file, list, () => undefined);
    return visit(file, block?.field("body"));
  });
  return file.facts.builtinValue("Proc", [union([last, ...returns])]);
}

function readClosure(file: RubyFile, changes: Partial<Place>, read: () => Expr): Expr {
  const { locals } = file.facts;
  let result = UNKNOWN;
  const run = (): undefined => {
    result = file.at({ ...changes, inBlock: true }, () => locals.scope(read));
  };
  locals.branch([run, () => true]);
  return result;
}

/** `&:name`, or `&block`. */
export function visitBlockArgument(file: RubyFile, node: SyntaxNode, context: Expr): Expr {
  const { facts } = file;
  const [value] = node.children;
  const def = facts.define("function", "", Flag.Unlisted);
  const name = nameIn(value);
  if (name !== undefined) {
    def.type = call(member(parameter(context, 0), name));
    facts.refer("call", def.type, node.line);
  } else if (!value || (value.type === "identifier" && value.text === file.place.method?.blockName)) {
    // The method's own block is handed on, and gets what the callee yields.
    def.type = yieldTo(file, [parameter(context, 0), parameter(context, 1)]);
  } else def.type = call(member(visit(file, value), "call"));
  return definition(def);
}
