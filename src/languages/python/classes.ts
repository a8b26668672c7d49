/** Class definitions. */
import { definition, type Expr, instance } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { NodeDetails } from "../../model/symbol-nodes.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import {
  formOf,
  readingHeaderOf,
  readTypeParameters,
  readTypes,
  syntaxOf,
  typeNamed,
  typeParameterNamed,
} from "./annotations.ts";
import { type Decorator, markDefinition } from "./decorators.ts";
import { readExpression } from "./expressions.ts";
import { knownUnion, type Reader, Scope } from "./reader.ts";
import { specialForm } from "./standard-names.ts";
import { readBlock } from "./statements.ts";

/** These add no members, and must not make a class look as if it had unknown ones. */
const MARKER_BASES = new Set(["object", "ABC", "Generic", "Protocol"]);
const ENUM_BASE = /^enum\.(?:Int|Str|Repr)?(?:Enum|Flag)$/;

export function readClass(reader: Reader, node: SyntaxNode, decorators: readonly Decorator[]): void {
  const name = node.field("name")?.text;
  if (!name) return;
  const { facts } = reader;
  const earlier = reader.scope.defs.get(name);
  const replaced =
    earlier?.kind === "alias" ? earlier.type : reader.scope === reader.module ? undefined : reader.lookUp(name);
  const def = reader.declare("class", name, reader.isStub ? Flag.Declaration : 0);
  const details = markDefinition(reader, def, node, decorators);
  const scope = new Scope(def, reader.scope);
  facts.within(def, () => {
    readTypeParameters(reader, def, node.field("type_parameters"));
    readingHeaderOf(reader, def, () =>
      readBases(reader, def, node.field("superclasses")?.children ?? [], details, replaced),
    );
    scope.isEnum = details.label === "CodeEnum";
    const { fallbackFlag } = reader;
    reader.fallbackFlag = 0;
    reader.inScope(scope, () => readBlock(reader, node.field("body")));
    reader.fallbackFlag = fallbackFlag;
  });
  if (node.field("superclasses")?.children.some((base) => specialForm(reader.fullNameOfNode(base)) === "NamedTuple")) {
    const fields = def.members.filter((field) => field.has(Flag.Declared));
    for (const [index, field] of fields.entries()) facts.defineAs("alias", String(index), definition(field), 0, def);
  }
  for (const [field, values] of scope.fields) {
    // Assigning to a property or over a method makes no new member.
    if (!scope.defs.has(field)) facts.defineAs("variable", field, knownUnion(values), 0, def);
  }
}

/** `replaced` is what the class's own name meant before it, as in `class Model(Model)`. */
function readBases(
  reader: Reader,
  def: Def,
  nodes: readonly SyntaxNode[],
  details: NodeDetails,
  replaced: Expr | undefined,
): void {
  const bases = nodes.map((node) => ({ node, syntax: syntaxOf(reader, node) }));
  // `Generic[...]` fixes the order of the type parameters, wherever it stands.
  for (const { syntax } of bases) {
    const form = formOf(reader, syntax);
    if (form === "Protocol") details.label = "CodeInterface";
    if (!MARKER_BASES.has(form)) continue;
    for (const { path } of syntax.parts) if (path[0]) typeParameterNamed(reader, path[0], true);
  }
  for (const { node, syntax } of bases) {
    if (node.type === "keyword_argument" || node.type === "dictionary_splat") readExpression(reader, node);
    else if (syntax.kind !== "name") def.bases = [...def.bases, instance(readExpression(reader, node))];
    else if (!MARKER_BASES.has(formOf(reader, syntax))) {
      if (ENUM_BASE.test(reader.fullNameOfNode(node) ?? "")) details.label = "CodeEnum";
      const type = (node.text === def.name && replaced) || typeNamed(reader, syntax);
      reader.facts.addBase(def, instance(type, readTypes(reader, syntax.parts)), node.line);
    }
  }
}
