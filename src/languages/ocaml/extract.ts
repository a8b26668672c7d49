/** Reads one OCaml file: its expressions. */
import { construct, EXTERNAL, type Expr, instance, keyword, member, NO_EXPRS, UNKNOWN } from "../../model/expr.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Extractor } from "../../model/language.ts";
import { extensionOf } from "../../model/paths.ts";
import { type Handler, outlineExtractor, tableOf } from "../outline/walker.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import {
  fill,
  readAbstraction,
  readClasses,
  readLet,
  readModules,
  readModuleType,
  readObject,
  readSignatureInclude,
  readSpecification,
  readStructure,
  readTypes,
} from "./items.ts";
import { OcamlFile } from "./ocaml-file.ts";

/** Its definitions are locals, and end with it. */
const readLocalScope: Handler<OcamlFile> = (w, node) =>
  w.inside(w.facts.container, false, () => readAbstraction(w, node));

const readLocalOpen: Handler<OcamlFile> = (w, node) =>
  w.scope(() => {
    w.open(w.visit(node.children[0]));
    return w.visitAll(node.children.slice(1));
  });

const readFirst: Handler<OcamlFile> = (w, node) => w.values(node.children)[0];
const readPrefix: Handler<OcamlFile> = (w, node) => node.children.length > 1 && w.visit(node.children[0]);

const TABLE = tableOf<OcamlFile>({
  branches: "if_expression match_case for_expression while_expression",
  inert: "number character boolean unit attribute item_attribute floating_attribute",
  wrappers: "parenthesized_expression parenthesized_module_expression parenthesized_module_type module_type_of",
  handlers: {
    string: (w, node) => w.string(node.text.slice(1, -1)),
    value_path: (w, node) => w.mention("use", w.path("value", node), node),
    type_constructor_path: (w, node) => w.mention("type", w.path("type", node), node),
    module_path: (w, node) => w.path("module", node),
    extended_module_path: (w, node) => w.path("module", node),
    module_type_path: (w, node) => instance(w.path("type", node)),
    constructor_path: readPrefix,
    field_path: readPrefix,
    module_type_constraint: (w, node) => w.visit(node.children[0]),
    module_application: readFirst,
    typed_module_expression: readFirst,
    module_parameter: (w, node) => {
      const type = w.mention("type", w.visit(node.field("module_type")), node);
      w.bind("module", node.child("module_name")?.text ?? "", type === UNKNOWN ? EXTERNAL : type);
    },
    packed_module: (w, node) => {
      w.visitRest(node);
      return EXTERNAL;
    },
    value_definition: readLet,
    value_specification: readSpecification,
    external: readSpecification,
    type_definition: readTypes,
    module_definition: readModules,
    module_type_definition: readModuleType,
    class_definition: readClasses,
    object_expression: readObject,
    structure: readStructure,
    signature: readStructure,
    functor: readStructure,
    open_module: (w, node) => w.open(w.visit(node.field("module"))),
    include_module: (w, node) => fill(w, w.facts.container, node.children[0]),
    include_module_type: readSignatureInclude,
    let_expression: readLocalScope,
    let_open_expression: readLocalScope,
    let_module_expression: readLocalScope,
    fun_expression: readLocalScope,
    for_expression: readLocalScope,
    match_case: readLocalScope,
    local_open_expression: readLocalOpen,
    application_expression: (w, node) => apply(w, node, NO_EXPRS),
    method_invocation: (w, node) => apply(w, node, NO_EXPRS),
    infix_expression: readInfix,
    labeled_argument: (w, node) => {
      const [label, value] = [node.child("label_name")?.text ?? "", node.field("expression")];
      return keyword(label, value ? w.visit(value) : w.mention("use", w.lookUp("value", label, node), node));
    },
    new_expression: (w, node) => {
      const made = construct(w.path("type", node.children[0] ?? node));
      w.facts.refer("call", made, node.line);
      return made;
    },
  },
});

function read(tree: SyntaxTree, facts: FactsBuilder): void {
  const w = new OcamlFile(tree, facts, TABLE);
  w.visitAll(tree.root.children);
  w.dropHiddenMembers();
}

export async function loadExtractor(): Promise<Extractor> {
  return async (text, facts) => {
    const grammar = extensionOf(facts.root.file.path) === "mli" ? "ocaml_interface" : "ocaml";
    await (await outlineExtractor(grammar, read))(text, facts);
  };
}

/** Reads an expression that is applied to `args`. */
function apply(w: OcamlFile, node: SyntaxNode | undefined, args: readonly Expr[]): Expr {
  switch (node?.type) {
    case "value_path":
      w.call(w.path("value", node), node, args);
      return UNKNOWN;
    case "application_expression":
      return apply(w, node.children[0], [...w.values(node.children.slice(1)), ...args]);
    case "method_invocation": {
      const name = node.field("method") ?? node;
      w.call(member(w.visit(node.field("object")), name.text), name, args);
      return UNKNOWN;
    }
    default: {
      const value = w.visit(node);
      return value.op === "new" ? value : UNKNOWN;
    }
  }
}

function readInfix(w: OcamlFile, node: SyntaxNode): Expr {
  const [left, sign, right] = [node.field("left"), node.field("operator"), node.field("right")];
  const operator = sign?.text ?? "";
  if (operator === "|>") return apply(w, right, [w.visit(left)]);
  if (operator === "@@") return apply(w, left, [w.visit(right)]);
  if (operator === "&&" || operator === "||") w.facts.countBranch();
  const operands = [w.visit(left), w.visit(right)];
  w.call(w.lookUp("value", operator, node), sign ?? node, operands);
  return UNKNOWN;
}
