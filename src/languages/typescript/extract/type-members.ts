/** The members of interfaces and object types. */
import type * as ast from "oxc-parser";
import { self, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { CALL_SIGNATURE, CONSTRUCT_SIGNATURE, INDEXED } from "../names.ts";
import { readFunction } from "./functions.ts";
import { markOverloads, type Overload, type Signature } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { keyName } from "./syntax.ts";
import { readAnnotation } from "./types.ts";

/** A required property of function type is a method in all but syntax. */
function methodSignature(node: ast.TSMethodSignature | ast.TSPropertySignature): Signature | undefined {
  if (node.type === "TSMethodSignature") return node;
  const type = node.typeAnnotation?.typeAnnotation;
  return type?.type === "TSFunctionType" && !node.optional ? type : undefined;
}

/** `isNamed` says whether the type has a name of its own, which makes its methods nodes. */
export function readTypeMembers(cx: Reader, members: readonly ast.TSSignature[], owner: Def, isNamed: boolean): void {
  const { facts } = cx;
  const methods: Overload[] = [];
  const define = (name: string, flags = 0): Def => facts.define("function", name, Flag.Declaration | flags, owner);
  const read = (): void => {
    for (const node of members) {
      if (node.type === "TSIndexSignature") readIndexSignature(cx, node, owner);
      else if (node.type === "TSCallSignatureDeclaration") readFunction(cx, node, define(CALL_SIGNATURE));
      else if (node.type === "TSConstructSignatureDeclaration") readFunction(cx, node, define(CONSTRUCT_SIGNATURE));
      else {
        const name = keyName(node.key, node.computed);
        const kind = node.type === "TSMethodSignature" ? node.kind : "method";
        const signature = methodSignature(node);
        if (name === undefined || kind === "set") continue;
        if (signature) {
          const def = define(name, kind === "get" ? Flag.Getter : 0);
          methods.push({ def, site: { span: node, name: node.key }, signature });
        } else if (node.type === "TSPropertySignature") {
          facts.defineAs("variable", name, readAnnotation(cx, node.typeAnnotation) ?? UNKNOWN, Flag.Declared, owner);
        }
      }
    }
    if (isNamed && cx.commentLine === undefined) markOverloads(cx, methods);
    for (const { def, signature } of methods) readFunction(cx, signature, def);
  };
  if (isNamed) cx.withReceiver({ value: self(owner), owner }, read);
  else read();
}

export function readIndexSignature(cx: Reader, node: ast.TSIndexSignature, owner: Def): void {
  cx.facts.defineAs("variable", INDEXED, readAnnotation(cx, node.typeAnnotation) ?? UNKNOWN, Flag.Declared, owner);
}
