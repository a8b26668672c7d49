/** Method definitions, their parameters, and the block that they yield to. */
import { definition, type Expr, instance, member, NOTHING, self, UNKNOWN, union } from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignTo } from "./assignments.ts";
import { visit } from "./expressions.ts";
import { type Method, type RubyFile, TOP_SPACE } from "./ruby-file.ts";
import { type Tag, tagsOf, yardType } from "./yard.ts";

/** A block is passed as the named argument of this name. */
export const BLOCK = "&";

export function methodKey(name: string, isStatic: boolean): string {
  return isStatic ? `.${name}` : name;
}

/** Defines a method of the current body as a node. `node` spans it, and `commented` is what its doc stands above. */
export function declareMethod(
  file: RubyFile,
  name: string,
  flags: number,
  node: SyntaxNode,
  signature: string,
  commented = node,
): Def {
  const { facts, place } = file;
  const { owner, mode, isSingleton } = place.body;
  const def = facts.define("function", name, flags, owner);
  const isStatic = def.has(Flag.Static);
  if (name === "initialize" && !isStatic && owner.isType) def.flags |= Flag.Constructor;
  // One that is defined in a block, as in a spec, is for that file alone.
  if (owner === facts.root && !place.inBlock && !def.has(Flag.Unlisted)) def.space = TOP_SPACE;
  const followsMode = isStatic === isSingleton;
  facts.markNode(def, {
    line: node.line,
    startLine: node.line,
    endLine: node.endLine,
    signature,
    exported: !(followsMode && mode === "private"),
    doc: file.docAbove(commented),
  });
  file.methods.set(owner, (file.methods.get(owner) ?? new Map()).set(methodKey(name, isStatic), def));
  if (followsMode && mode === "module_function") shareWithModule(file, name);
  return def;
}

/** `module_function`: the module itself answers to one of its instance methods. */
export function shareWithModule(file: RubyFile, name: string): void {
  const { owner } = file.place.body;
  file.facts.defineAs("alias", name, member(self(owner), name), Flag.Static, owner);
}

export function visitMethod(file: RubyFile, node: SyntaxNode, commented = node): Def {
  const { owner } = file.place.body;
  const [object, name, parameters] = [node.field("object"), node.field("name"), node.field("parameters")];
  const isOwn = !object || object.type === "self" || object.text === owner.name;
  const flags = !isOwn ? Flag.Unlisted : object ? Flag.Static : file.sideFlag;
  const signature = file.tree.text.slice(node.start, (parameters ?? name ?? node).end);
  const receiver = isOwn ? file.selfOn(flags === Flag.Static) : visit(file, object);
  const def = declareMethod(file, name?.text ?? "", flags, node, signature, commented);
  readMethod(file, def, receiver, parameters, node.field("body"));
  return def;
}

/** `localPrefix` is given where the body is a block, which sees the locals around it. */
export function readMethod(
  file: RubyFile,
  def: Def,
  receiver: Expr | undefined,
  parameters: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  closure: { localPrefix?: string } = {},
): void {
  const { facts } = file;
  const method: Method = { def, returns: [], block: undefined, blockName: undefined };
  file.inside(def, { self: receiver, method, returns: method.returns, ...closure }, () => {
    const tags = tagsOf(facts.detailsOf(def)?.doc ?? "");
    for (const { tag, name } of tags) if (tag === "generic") facts.defineTypeParameter(def, name, `<${name}>`);
    const declared = (name: string): Expr | undefined =>
      typeIn(
        file,
        tags.find((each) => each.tag === "param" && each.name === name),
        def,
      );
    const written = readParameters(file, parameters, declared);
    method.blockName = parameters?.child("block_parameter")?.field("name")?.text;
    const yields = tags.filter(({ tag }) => tag === "yieldparam").map((tag) => typeIn(file, tag, def) ?? UNKNOWN);
    if (yields.length > 0) yieldTo(file, yields);
    const blockResult = typeIn(
      file,
      tags.find(({ tag }) => tag === "yieldreturn"),
      def,
    );
    if (blockResult) blockOf(file, method).type = blockResult;

    const last = visit(file, body);
    const result = declaredResult(file, def, tags);
    // An empty or raising body is there to be overridden.
    const inferred = union([last, ...method.returns]);
    def.type = result ?? (inferred === NOTHING ? UNKNOWN : inferred);
    // As `keywords`, it takes no position, and lets named arguments pass for a trailing hash.
    def.parameters = [
      ...written,
      { name: BLOCK, type: method.block ? definition(method.block) : UNKNOWN, kind: "keywords" },
    ];
  });
}

/** What the `@return` tags of a method or attribute say. */
export function declaredResult(file: RubyFile, def: Def, tags: readonly Tag[]): Expr | undefined {
  const returns = tags.filter(({ tag, type }) => tag === "return" && type);
  const details = file.facts.detailsOf(def);
  if (returns.length === 0 || !details) return undefined;
  details.returnType = returns.map(({ type }) => type).join(", ");
  const type = union(returns.map((tag) => typeIn(file, tag, def) ?? UNKNOWN));
  return type === UNKNOWN || type === NOTHING ? undefined : type;
}

function typeIn(file: RubyFile, tag: Tag | undefined, holder: Def): Expr | undefined {
  return tag?.type ? yardType(file, tag.type, holder) : undefined;
}

/** Binds the parameters of a method or block. `typeOf` gives what is known of one, by its name and position. */
export function readParameters(
  file: RubyFile,
  list: SyntaxNode | undefined,
  typeOf: (name: string, index: number) => Expr | undefined,
): Parameter[] {
  const { facts } = file;
  const parameters: Parameter[] = [];
  for (const [i, node] of (list?.children ?? []).entries()) {
    const name = (node.type === "identifier" ? node : node.field("name"))?.text ?? "";
    const add = (kind: Parameter["kind"] | undefined, value: Expr, type = value): void => {
      if (name) file.bind(name, value);
      if (kind) parameters.push({ name, type, kind });
    };
    if (node.fieldName === "locals") add(undefined, NOTHING);
    else if (node.type === "splat_parameter" || node.type === "forward_parameter")
      add("rest", typeOf(name, -1) ?? file.emptyArray, UNKNOWN);
    else if (node.type === "hash_splat_parameter") add("keywords", facts.builtinValue("Hash"), UNKNOWN);
    else if (node.type === "block_parameter") add(undefined, facts.builtinValue("Proc"));
    else if (node.type === "destructured_parameter") {
      assignTo(file, node, typeOf("", i) ?? UNKNOWN, true);
      add("required", UNKNOWN);
    } else if (name) {
      const fallback = node.field("value");
      const byDefault = visit(file, fallback);
      const known = typeOf(name, node.type === "keyword_parameter" ? -1 : i);
      add(fallback ? "optional" : "required", known ?? union([UNKNOWN, byDefault]), known ?? UNKNOWN);
    }
  }
  return parameters;
}

function blockOf({ facts }: RubyFile, method: Method): Def {
  if (!method.block) {
    method.block = facts.define("function", "", Flag.Unlisted, method.def);
    // A method that returns what it yields to has the result of each caller's block.
    method.block.type = instance(definition(facts.defineTypeParameter(method.def, BLOCK)));
  }
  return method.block;
}

/** Notes what the current method passes to its block, and gives the block's result. */
export function yieldTo(file: RubyFile, values: readonly Expr[]): Expr {
  const { method } = file.place;
  if (!method) return UNKNOWN;
  const block = blockOf(file, method);
  const count = Math.max(values.length, block.parameters.length);
  block.parameters = Array.from({ length: count }, (_, i) => ({
    name: "",
    type: union([block.parameters[i]?.type ?? NOTHING, values[i] ?? NOTHING]),
    kind: "optional",
  }));
  return block.type as Expr;
}
