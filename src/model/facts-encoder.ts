/**
 * Flattens facts into two sections. The surface holds all that can be reached from the file's root definition, which
 * is all that other files can observe; the body holds the references and whatever only they reach. The surface has
 * no lines, so moving code changes no digest. `facts-decoder.ts` is the mirror of this file.
 */
import { type Expr, OPS } from "./expr.ts";
import { DEF_KINDS, type Def, type FileFacts, PARAMETER_KINDS, REFERENCE_KINDS, type Reference } from "./facts.ts";
import { hashText, mix } from "./hash.ts";
import { type Digests, fileNameKey, folderKey, keyOf, memberListKey, publishedKeysOf } from "./lookup-keys.ts";
import { fileNameOf, folderOf } from "./paths.ts";
import { VarintWriter } from "./varints.ts";

export interface EncodedFacts {
  readonly surface: Uint8Array;
  readonly body: Uint8Array;
  readonly digests: Digests;
  /** The keys under which the index must find this file. Each is also among the digests. */
  readonly published: Int32Array;
}

const OP_CODES = new Map(OPS.map((op, code) => [op, code]));

export function encodeFacts(facts: FileFacts, family: string): EncodedFacts {
  const encoder = new Encoder();
  const surface = encoder.section(facts.root, []);
  const { digests, published } = encoder.digestSurface(family);
  return { surface, body: encoder.section(facts.root, facts.references), digests, published };
}

class Encoder {
  /** Numbers run on from the surface into the body, and start at 1 so that 0 can mean "none". */
  private readonly defs: Def[] = [];
  private readonly ordinals: number[] = [];
  private readonly namesakes = new Map<number, number>();
  private readonly exprs: Expr[] = [];
  private readonly exprHashes: number[] = [0];
  private readonly exprsByHash = new Map<number, number>();
  private readonly strings: string[] = [];
  private readonly stringNumbers = new Map<string, number>();

  section(root: Def, references: readonly Reference[]): Uint8Array {
    const [firstDef, firstExpr, firstString] = [this.defs.length, this.exprs.length, this.strings.length];
    this.def(root);
    for (const { holder, target } of references) {
      this.def(holder);
      this.expr(target);
    }
    // Reaching one definition's parts can queue more definitions.
    for (let i = firstDef; i < this.defs.length; i++) this.reachParts(this.defs[i] as Def);

    const out = new VarintWriter();
    const defs = this.defs.slice(firstDef);
    out.write(defs.length);
    for (const [i, def] of defs.entries()) {
      out.write(DEF_KINDS.indexOf(def.kind));
      out.write(this.string(def.name));
      out.write(this.def(def.container));
      out.write(this.ordinals[firstDef + i] as number);
    }
    out.write(this.exprs.length - firstExpr);
    for (let i = firstExpr; i < this.exprs.length; i++) this.writeExpr(this.exprs[i] as Expr, out);
    for (const def of defs) this.writeDef(def, out);
    out.write(references.length);
    for (const { kind, holder, target, line, manner } of references) {
      out.write(REFERENCE_KINDS.indexOf(kind));
      out.write(this.def(holder));
      out.write(this.expr(target));
      out.write(line);
      if (kind === "import" || kind === "load") out.write(manner);
    }
    return out.finish(this.strings.slice(firstString));
  }

  /** Must run between the two sections, while `defs` is exactly the surface. */
  digestSurface(family: string): { digests: Digests; published: Int32Array } {
    const digests = new Map<number, number>();
    const fold = (key: number, hash: number): void => void digests.set(key, mix(digests.get(key) ?? 0, hash));
    const { path } = (this.defs[0] as Def).file;
    const published = new Set([folderKey(folderOf(path)), fileNameKey(fileNameOf(path))]);
    for (const key of published) fold(key, 0);
    for (const def of this.defs) {
      fold(keyOf(def), this.hashDef(def));
      for (const member of def.members) {
        fold(memberListKey(def), hashText(member.kind, mix(member.identity, member.flags)));
        fold(keyOf(member), member.identity);
      }
      for (const key of publishedKeysOf(def, family)) {
        published.add(key);
        fold(key, def.identity);
      }
    }
    const pairs = new Int32Array(digests.size * 2);
    let at = 0;
    for (const [key, digest] of digests) {
      pairs[at++] = key;
      pairs[at++] = digest;
    }
    return { digests: pairs, published: Int32Array.from(published) };
  }

  private hashDef(def: Def): number {
    let hash = mix(mix(hashText(def.kind, def.identity), def.flags), def.slot);
    hash = mix(mix(hash, this.hashOf(def.type)), this.hashOf(def.implied));
    hash = hashText(def.opens ?? "\0", hashText(def.space ?? "\0", hashText(def.parameterTypes, hash)));
    for (const { name, type, kind } of def.parameters)
      hash = hashText(kind, hashText(name, mix(hash, this.hashOf(type))));
    for (const typeParameter of def.typeParameters) hash = mix(hash, typeParameter.identity);
    for (const base of def.bases) hash = mix(hash, this.hashOf(base));
    return hash;
  }

  private hashOf(expr: Expr | undefined): number {
    return this.exprHashes[this.expr(expr)] as number;
  }

  private reachParts(def: Def): void {
    for (const member of def.members) this.def(member);
    for (const typeParameter of def.typeParameters) this.def(typeParameter);
    for (const parameter of def.parameters) this.expr(parameter.type);
    for (const base of def.bases) this.expr(base);
    this.expr(def.type);
    this.expr(def.implied);
  }

  private def(def: Def | undefined): number {
    if (!def) return 0;
    if (def.number) return def.number;
    this.def(def.container);
    const key = keyOf(def);
    const ordinal = this.namesakes.get(key) ?? 0;
    this.namesakes.set(key, ordinal + 1);
    this.ordinals.push(ordinal);
    def.identity = mix(key, ordinal);
    def.number = this.defs.push(def);
    return def.number;
  }

  /** Equal expressions get one number, so the linker evaluates them once. */
  private expr(expr: Expr | undefined): number {
    if (!expr) return 0;
    if (expr.number && this.exprs[expr.number - 1] === expr.memo) return expr.number;
    this.def(expr.def);
    let hash = mix(mix(OP_CODES.get(expr.op) as number, expr.index), expr.def ? expr.def.identity : 0);
    hash = mix(expr.name ? hashText(expr.name, hash) : hash, this.hashOf(expr.of));
    for (const arg of expr.args) hash = mix(hash, this.hashOf(arg));

    let number = this.exprsByHash.get(hash);
    if (!number || !this.areEqual(expr, this.exprs[number - 1] as Expr)) {
      number = this.exprs.push(expr);
      this.exprHashes.push(hash);
      this.exprsByHash.set(hash, number);
    }
    // Constants outlive a file, so a number counts only if it leads to the same expression in this one.
    expr.number = number;
    expr.memo = this.exprs[number - 1];
    return number;
  }

  private areEqual(a: Expr, b: Expr): boolean {
    if (a.op !== b.op || a.name !== b.name || a.index !== b.index || a.def !== b.def) return false;
    if (a.args.length !== b.args.length || this.expr(a.of) !== this.expr(b.of)) return false;
    for (let i = 0; i < a.args.length; i++) if (this.expr(a.args[i]) !== this.expr(b.args[i])) return false;
    return true;
  }

  /** 0 is none, and 1 the empty string. */
  private string(text: string | undefined): number {
    if (!text) return text === undefined ? 0 : 1;
    let number = this.stringNumbers.get(text);
    if (!number) {
      number = this.strings.push(text) + 1;
      this.stringNumbers.set(text, number);
    }
    return number;
  }

  private writeExpr(expr: Expr, out: VarintWriter): void {
    out.write(OP_CODES.get(expr.op) as number);
    out.write(this.expr(expr.of));
    this.writeExprs(expr.args, out);
    out.write(this.string(expr.name));
    out.write(expr.index);
    out.write(this.def(expr.def));
  }

  private writeExprs(exprs: readonly Expr[], out: VarintWriter): void {
    out.write(exprs.length);
    for (const expr of exprs) out.write(this.expr(expr));
  }

  private writeDef(def: Def, out: VarintWriter): void {
    out.write(def.flags);
    out.write(def.slot + 1);
    out.write(this.expr(def.type));
    out.write(this.expr(def.implied));
    out.write(this.string(def.parameterTypes));
    out.write(this.string(def.space));
    out.write(this.string(def.opens));
    this.writeExprs(def.bases, out);
    for (const defs of [def.typeParameters, def.members]) {
      out.write(defs.length);
      for (const inner of defs) out.write(this.def(inner));
    }
    out.write(def.parameters.length);
    for (const { name, type, kind } of def.parameters) {
      out.write(this.string(name));
      out.write(this.expr(type));
      out.write(PARAMETER_KINDS.indexOf(kind));
    }
  }
}
